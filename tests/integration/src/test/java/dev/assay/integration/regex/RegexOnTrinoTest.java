package dev.assay.integration.regex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.addon.JdbcStatements;
import dev.assay.integration.trino.TrinoCluster;
import dev.assay.integration.trino.TrinoSchema;
import dev.assay.regex.Regex;
import dev.assay.sql.Expr;
import dev.assay.sql.Syntax;
import dev.assay.trino.TrinoDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.Example;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Tag;

/** Generated patterns on Joni, Trino's engine. For a long run, set {@code assay.trino.patterns}. */
@Tag("trino")
class RegexOnTrinoTest {
  private static final int PATTERNS = Integer.getInteger("assay.trino.patterns", 40);

  @Example
  void generatedPatternsFindWhatJavaFindsOrAreRejected() throws SQLException {
    assumeTrue(TrinoCluster.isAvailable(), "no Trino cluster");
    Syntax syntax = new TrinoDialect().syntax();
    Random dice = new Random(9);
    RandomGenerator<String> patterns = Patterns.patterns().generator(1);
    RandomGenerator<List<String>> someTexts = Patterns.texts().generator(1);
    int compared = 0;
    try (TrinoSchema schema = new TrinoSchema("patterns");
        Connection connection = schema.dataSource().getConnection()) {
      for (int i = 0; i < PATTERNS; i++) {
        String pattern = patterns.next(dice).value();
        List<String> texts = someTexts.next(dice).value();
        boolean ignoreCase = dice.nextBoolean();
        List<String> found;
        try {
          String sql =
              "SELECT s FROM UNNEST(ARRAY[%s]) AS t (s) WHERE %s"
                  .formatted(
                      texts.stream().map(syntax.lexicon()::text).collect(Collectors.joining(", ")),
                      new Expr.Matches(Expr.name("s"), Regex.parse(pattern, ignoreCase))
                          .sql(syntax));
          found = new JdbcStatements(connection).rows(sql, row -> row.getString(1));
        } catch (IllegalArgumentException | SQLException refused) {
          assertThat(refused)
              .as(pattern)
              .hasMessageMatching(
                  "(?s).*(varying length|obvious maximum length|may be empty|look-behind).*");
          continue;
        }
        assertThat(found)
            .as("%s, ignoring case: %s", pattern, ignoreCase)
            .containsExactlyInAnyOrderElementsOf(
                texts.stream()
                    .filter(Patterns.reference(pattern, ignoreCase).asPredicate())
                    .toList());
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(PATTERNS / 2);
  }
}
