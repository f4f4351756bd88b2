package dev.assay.integration.catalogue;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Format;
import dev.assay.RowExpectation;
import dev.assay.Status;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import dev.assay.testkit.internal.contract.FixtureTable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Texts that are nearly right, judged by each database and by a real parser. */
class ConversionsTest {
  private static final int TEXTS = 1_500;

  private final Random dice = new Random(4);

  @ParameterizedTest
  @EnumSource
  void datesAreThoseThatJavaParses(Engine engine) throws SQLException {
    DateTimeFormatter strict =
        DateTimeFormatter.ofPattern("uuuu-MM-dd").withResolverStyle(ResolverStyle.STRICT);
    List<String> texts = new ArrayList<>();
    for (int day = 0; day < 14 * 33; day++) {
      texts.add(String.format(Locale.ROOT, "2023-%02d-%02d", day / 33, day % 33));
    }
    for (int year = 1; year <= 2_400; year++) {
      texts.add(String.format(Locale.ROOT, "%04d-02-29", year));
    }
    compare(
        engine,
        column("v").parsesAsDate("yyyy-MM-dd"),
        texts,
        text -> LocalDate.parse(text, strict));
  }

  @ParameterizedTest
  @EnumSource
  void timestampsAreThoseThatJavaParses(Engine engine) throws SQLException {
    String pattern = "d MMM uuuu h:mm[:ss.SS] a XX";
    DateTimeFormatter strict =
        DateTimeFormatter.ofPattern(pattern, Locale.US).withResolverStyle(ResolverStyle.STRICT);
    List<String> texts =
        Stream.generate(
                () ->
                    String.format(
                        Locale.ROOT,
                        "%s %s 202%d %d:%s %s %s",
                        oneOf("0 1 01 28 29 30 31 32"),
                        oneOf("Jan Feb Apr Sep feb"),
                        dice.nextInt(5),
                        dice.nextInt(14),
                        oneOf("00 59 60 5 30:59.99 30:60.00 30:00.1"),
                        oneOf("AM PM PM pm"),
                        oneOf("Z +0000 -1800 +1801 +0545 +05:45")))
            .limit(TEXTS)
            .toList();
    compare(
        engine,
        column("v").parsesAsTimestamp(pattern),
        texts,
        text -> OffsetDateTime.parse(text, strict));
  }

  @ParameterizedTest
  @EnumSource
  void numbersAreThoseThatFitTheirType(Engine engine) throws SQLException {
    compare(
        engine,
        column("v").parsesAsInteger(),
        damaged("9223372036854775807 -9223372036854775808 +001", "0123456789+-. "),
        Long::parseLong);
    compare(
        engine,
        column("v").parsesAsDecimal(5, 2),
        damaged("999.99 -0.50 +.1 7", "0019+-. "),
        text -> {
          if (new BigDecimal(text).setScale(2, RoundingMode.UNNECESSARY).precision() > 5) {
            throw new ArithmeticException("overflow");
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void jsonIsWhatPostgresParses(Engine engine) throws SQLException {
    List<String> texts =
        damaged(
            "{\"a\":[1,{\"b\":null},[]],\"c\":{}} [[[],[0]],{\"\":\"\"}] \"a\\\\\\n\\u00e9#\" -10.5e+3 [true,false]",
            "[]{}[]{},:\"\"\\0 1.e-#\n");
    try (TestDatabase postgres = Engine.POSTGRES.create();
        Connection connection = postgres.connect();
        PreparedStatement cast = connection.prepareStatement("SELECT CAST(? AS json)")) {
      compare(
          engine,
          column("v").hasFormat(Format.JSON),
          texts,
          text -> {
            cast.setString(1, text);
            cast.execute();
          });
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRES"})
  void jsonMayBeNestedToAnyDepth(Engine engine) throws SQLException {
    String deep = "[{\"a\":".repeat(30_000) + "1" + "}]".repeat(30_000);
    assertThat(failing(engine, column("v").hasFormat(Format.JSON), List.of(deep, deep + "]")))
        .containsExactly(1);
  }

  private interface Parser {
    void parse(String text) throws SQLException;
  }

  private static void compare(Engine engine, RowExpectation rule, List<String> texts, Parser parser)
      throws SQLException {
    Set<String> refused = new HashSet<>();
    for (String text : texts) {
      try {
        parser.parse(text);
      } catch (SQLException | DateTimeException | ArithmeticException | NumberFormatException bad) {
        refused.add(text);
      }
    }
    assertThat(refused.size()).isBetween(50, Set.copyOf(texts).size() - 50);
    assertThat(failing(engine, rule, texts).stream().map(texts::get)).hasSameElementsAs(refused);
  }

  private static List<Integer> failing(Engine engine, RowExpectation rule, List<String> texts)
      throws SQLException {
    try (TestDatabase database = engine.create();
        Connection connection = database.connect()) {
      FixtureTable.named("t")
          .with("id", "integer", IntStream.range(0, texts.size()).boxed().toList())
          .with("v", "varchar", texts)
          .create(connection, UnaryOperator.identity());
      ExpectationResult result =
          Validator.on(connection).validate(table("t").expect(rule)).results().get(0);
      assertThat(result.status()).as("%s", result).isEqualTo(Status.FAILED);
      return new JdbcStatements(connection)
          .query(
              result.violationsSql().orElseThrow(),
              0,
              rows -> {
                List<Integer> ids = new ArrayList<>();
                while (rows.next()) {
                  ids.add(rows.getInt(1));
                }
                return ids;
              });
    }
  }

  /** The originals, each with up to two characters inserted, replaced or removed. */
  private List<String> damaged(String originals, String alphabet) {
    List<String> texts = new ArrayList<>();
    while (texts.size() < TEXTS) {
      StringBuilder text = new StringBuilder(oneOf(originals));
      for (int edits = 1 + dice.nextInt(2); edits > 0; edits--) {
        int at = dice.nextInt(text.length() + 1);
        int letter = dice.nextInt(alphabet.length());
        text.replace(
            at, at + dice.nextInt(2), alphabet.substring(letter, letter + dice.nextInt(2)));
      }
      texts.add(text.toString());
    }
    return texts;
  }

  private String oneOf(String choices) {
    List<String> all = List.of(choices.split(" "));
    return all.get(dice.nextInt(all.size()));
  }
}
