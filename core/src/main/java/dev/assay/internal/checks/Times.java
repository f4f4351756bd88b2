package dev.assay.internal.checks;

import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.time.ZoneOffset;
import java.util.Map;

/** Dates and timestamps in SQL that means the same whatever the connection's zone. */
public final class Times {
  /** PostgreSQL reads these names as fixed offsets, where Java's zones have summer time. */
  private static final Map<String, String> ABBREVIATED =
      Map.of(
          "CET", "Europe/Brussels",
          "MET", "Europe/Brussels",
          "EET", "Europe/Athens",
          "WET", "Europe/Lisbon");

  private Times() {}

  /** A column that must hold dates or timestamps. */
  static Field column(Rows rows, String name) {
    Field field = rows.column(name);
    field.require(
        field.family().isPointInTime(),
        "this check needs a date or timestamp"
            + (field.family() == TypeFamily.TEXT
                ? "; check that text converts with parsesAsDate()"
                : ""));
    return field;
  }

  /** The column in a form to compare with another: as an instant only if both are instants. */
  static Expr beside(Field field, Field other) {
    return other.family() == TypeFamily.TIMESTAMP_TZ ? field.value() : wallClock(field);
  }

  /** The column without a zone, as the suite's clocks show it. */
  public static Expr wallClock(Field field) {
    if (field.family() != TypeFamily.TIMESTAMP_TZ) {
      return field.value();
    }
    // Databases disagree about the sign of an offset, so it is added to the time in UTC.
    if (field.zone().normalized() instanceof ZoneOffset offset) {
      Expr utc = SqlFunction.WALL_CLOCK.of(field.value(), Expr.literal("UTC"));
      return offset.equals(ZoneOffset.UTC)
          ? utc
          : SqlFunction.PLUS_MILLISECONDS.of(utc, Expr.literal(offset.getTotalSeconds() * 1_000));
    }
    String zone = field.zone().getId();
    return SqlFunction.WALL_CLOCK.of(
        field.value(), Expr.literal(ABBREVIATED.getOrDefault(zone, zone)));
  }
}
