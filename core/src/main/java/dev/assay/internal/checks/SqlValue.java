package dev.assay.internal.checks;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Description;
import dev.assay.rule.Field;
import dev.assay.rule.Measurement;
import dev.assay.rule.Metric;
import dev.assay.rule.Observation;
import dev.assay.rule.Readings;
import dev.assay.rule.Rows;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.Source;
import dev.assay.text.Text;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The value of the caller's aggregate or one-row query. It may be a cell's, so it is treated as
 * one.
 */
public record SqlValue(String sql, boolean isQuery) implements Metric {
  private static final Set<TypeFamily> READ_AS_TEXT =
      Set.of(TypeFamily.ENUM, TypeFamily.UUID, TypeFamily.JSON, TypeFamily.OTHER);

  @Override
  public Description describe() {
    return Description.ofSql(
        isQuery ? "scalar" : "aggregate", List.of(), Descriptions.sql(sql), sql);
  }

  @Override
  public Object bound(Object bound, Rows rows) {
    if (bound instanceof Number || bound instanceof Boolean) {
      return numberIfBoolean(bound);
    }
    Field result = result(rows);
    // Such a value arrives as text, in which 10 days would come before 2 days.
    if (READ_AS_TEXT.contains(result.family())) {
      throw new CheckException(
          "the SQL gives "
              + result.type().name()
              + ", which cannot be compared; make it text or a number, as EXTRACT(EPOCH FROM ...) does");
    }
    return result.bound(bound);
  }

  @Override
  public Measurement<Optional<Observation>> measure(Rows rows) {
    if (!isQuery) {
      return Measurement.of(List.of(aggregate(rows)), SqlValue::value);
    }
    Source resolved = rows.other(new Source.Query(sql), List.of()).table().source();
    Source query =
        resolved instanceof Source.Query named
            ? new Source.Query(sql, named.columnNames())
            : new Source.Query(sql);
    Field first = result(rows);
    Expr cell =
        first.family() == TypeFamily.BOOLEAN
            ? first.value().isNotNull().then(Numbers.oneIf(first.value()))
            : first.value();
    return new Measurement<>(
        List.of(
            rows.measure(query, Aggregation.MAX.of(cell)),
            rows.measure(query, Aggregation.ROWS.of())),
        readings -> {
          if (readings.count(1) > 1) {
            throw new CheckException(
                "the query gives " + Text.count(readings.count(1), "row") + "; scalar() needs one");
          }
          return value(readings);
        });
  }

  /** Beside a count, SQL that is no aggregate is an error. Alone it would give any row's value. */
  private Expr aggregate(Rows rows) {
    return Aggregation.ROWS.of().isNotNull().then(rows.sql(sql));
  }

  private Field result(Rows rows) {
    Source source =
        isQuery
            ? new Source.Query(sql)
            : rows.select(List.of(aggregate(rows).as("result"))).as("aggregated");
    Rows result = rows.other(source, List.of());
    if (result.table().columns().isEmpty()) {
      throw new CheckException("the query gives no column; scalar() needs one");
    }
    return result.column(result.table().columns().get(0).name());
  }

  private static Optional<Observation> value(Readings readings) {
    return readings.value(0).map(SqlValue::numberIfBoolean).map(Observation::ofCell);
  }

  private static Object numberIfBoolean(Object value) {
    return value instanceof Boolean truth ? Long.valueOf(truth ? 1 : 0) : value;
  }
}
