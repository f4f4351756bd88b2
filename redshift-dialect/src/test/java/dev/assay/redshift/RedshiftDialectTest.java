package dev.assay.redshift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.rule.Dimension;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the dialect says without a database. */
class RedshiftDialectTest {
  private final RedshiftDialect dialect = new RedshiftDialect();

  @Test
  void isCalledRedshift() {
    assertThat(dialect.name()).isEqualTo("Redshift");
  }

  @Test
  void estimatedRowsAloneMeasureCompleteness() {
    assertThat(TableHealth.estimatedRows().atLeast(1).dimension())
        .isEqualTo(Dimension.COMPLETENESS);
    assertThat(TableHealth.skew().atMost(4).dimension()).isEqualTo(Dimension.ACCURACY);
  }

  @Test
  void anOrderedAggregateSharesNoStatementWhereverItStands() {
    Expr ordered = new Expr.Fragment("MEDIAN(n)");
    Expr plain = Aggregation.MAX.of(Expr.name("n"));
    Expr known = plain.isNotNull();

    assertThat(
            List.of(
                ordered,
                Aggregation.PERCENTILE.of(Expr.name("n"), Expr.literal(1)),
                known.then(ordered),
                new Expr.Case(known, plain, ordered)))
        .noneMatch(dialect.strategy().limits().sharesScan());
    assertThat(List.of(plain, known.then(plain), new Expr.Fragment("MAX(median_age)")))
        .allMatch(dialect.strategy().limits().sharesScan());
  }

  @Test
  void thePlannerIsShownNoKeyToCountOrPartitionBy() {
    Expr id = Expr.name("id");
    String opaque = "CASE WHEN RANDOM() < 2 THEN \"id\" END";
    List<Expr> keys = List.of(id, SqlFunction.GROUP_KEY.of(id));

    assertThat(print(Aggregation.COUNT_DISTINCT.of(id)))
        .isEqualTo("COUNT(DISTINCT " + opaque + ")");
    assertThat(print(Aggregation.APPROXIMATE_COUNT_DISTINCT.of(id)))
        .isEqualTo("APPROXIMATE COUNT(DISTINCT " + opaque + ")");
    assertThat(print(Aggregation.COUNT.of(id))).isEqualTo("COUNT(\"id\")");
    assertThat(print(new Expr.Window(Aggregation.ROWS.of(), keys, List.of(), "")))
        .isEqualTo("COUNT(*) OVER (PARTITION BY " + opaque + ", " + opaque + ")");
  }

  private String print(Expr expression) {
    return expression.sql(dialect.syntax());
  }
}
