package dev.assay.reconcile.internal;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.TypeFamily;
import dev.assay.dialect.Dialect;
import dev.assay.rule.Field;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How each database hashes text and writes values, so that all arrive at the same hash. */
enum Spelling {
  POSTGRES,
  REDSHIFT,
  H2;

  /** More than daylight saving moves a clock anywhere. */
  private static final int LONGEST_SHIFT_HOURS = 3;

  /** JSON keeps the order of its keys and its white space, and money is printed by the locale. */
  private static final Map<String, String> NORMAL_TYPES =
      Map.of("json", "jsonb", "json[]", "jsonb[]", "money", "numeric", "money[]", "numeric[]");

  static Spelling of(Dialect dialect) {
    return switch (dialect.name()) {
      case "PostgreSQL" -> POSTGRES;
      case "Redshift" -> REDSHIFT;
      case "H2" -> H2;
      default ->
          throw new CheckException(
              "reconciliation knows PostgreSQL, Redshift and H2, but not " + dialect.name());
    };
  }

  /**
   * Settings for one transaction, under which values print alike on both sides.
   *
   * @param waits whether the transaction is idle while another database works
   */
  List<String> settings(boolean waits) {
    List<String> styles =
        List.of("SET LOCAL intervalstyle = postgres", "SET LOCAL bytea_output = hex");
    return this != POSTGRES
        ? List.of()
        : Stream.concat(
                styles.stream(),
                Stream.of("SET LOCAL idle_in_transaction_session_timeout = 0").filter(any -> waits))
            .toList();
  }

  /** The MD5 of a text's UTF-8 bytes, as 32 lower-case hex digits that sort as such. */
  Expr md5(Expr text) {
    return Expr.template(
        switch (this) {
          case POSTGRES -> "MD5(CONVERT_TO({0}, 'UTF8')) COLLATE \"C\"";
          case REDSHIFT -> "MD5({0})";
          case H2 -> "RAWTOHEX(HASH('MD5', {0}))";
        },
        text);
  }

  /** The first 60 bits of that MD5, which fit a BIGINT without touching its sign. */
  Expr md5Number(Expr text) {
    return switch (this) {
      case POSTGRES -> Expr.template("CAST(CAST('x' || {0} AS BIT(60)) AS BIGINT)", md5(text));
      case REDSHIFT -> Expr.template("STRTOL(LEFT({0}, 15), 16)", md5(text));
      case H2 ->
          Expr.template(
              "URSHIFT(CAST(SUBSTRING(HASH('MD5', {0}) FROM 1 FOR 8) AS BIGINT), 4)", text);
    };
  }

  /** A sum of integers that cannot overflow. Only Redshift's is as narrow as its input. */
  Expr sum(Expr integer) {
    return Aggregation.SUM.of(
        this == REDSHIFT ? Expr.template("CAST({0} AS DECIMAL(38, 0))", integer) : integer);
  }

  /** Text that functions treat character by character, whatever the column's collation. */
  Expr plain(Expr text) {
    return this == POSTGRES ? SqlFunction.CODE_POINTS.of(text) : text;
  }

  /** A number, time or timestamp as text. A narrow type keeps Redshift's rows narrow. */
  Expr text(Expr value) {
    return this == REDSHIFT
        ? Expr.template("CAST({0} AS VARCHAR(64))", value)
        : SqlFunction.AS_TEXT.of(value);
  }

  /** A decimal without an exponent or zeros after its last digit. */
  Expr decimal(Field field) {
    Expr value = field.value();
    if (this == POSTGRES) {
      return text(Expr.template("TRIM_SCALE({0})", value));
    } else if (field.type().name().equals("decfloat")) {
      Expr written = text(value);
      return new Expr.Case(
          Expr.template("POSITION('E' IN {0}) > 0", written),
          trimmed(text(Expr.template("CAST({0} AS NUMERIC(2000, 1000))", value))),
          written);
    }
    return trimmed(text(value));
  }

  /** A time or timestamp without zeros after the last digit of its seconds. */
  Expr clock(Expr value) {
    return this == REDSHIFT ? trimmed(text(value)) : text(value);
  }

  /** A point in time as a clock in UTC shows it. One without a zone is in the session's. */
  Expr instant(Field field) {
    if (this != H2) {
      return clock(Expr.template("TIMEZONE('UTC', CAST({0} AS TIMESTAMPTZ))", field.value()));
    }
    Expr zoned =
        field.family() == TypeFamily.TIMESTAMP_TZ
            ? withZone(field.value())
            : laterInstant(Expr.template("CAST({0} AS TIMESTAMP(9))", field.value()));
    return Expr.template(
        "REPLACE({0}, '+00', '')", text(Expr.template("{0} AT TIME ZONE 'UTC'", zoned)));
  }

  /**
   * A time that the clocks repeat or skip has two readings. H2 takes the earlier, PostgreSQL the
   * later.
   */
  private static Expr laterInstant(Expr clock) {
    return Expr.template(
        "CASE WHEN CAST({0} AS TIMESTAMP(9)) = {1} THEN {0} ELSE {2} END",
        atOffsetAfter(LONGEST_SHIFT_HOURS, clock),
        clock,
        atOffsetAfter(-LONGEST_SHIFT_HOURS, clock));
  }

  /** A time at the offset that the zone has so many hours later. */
  private static Expr atOffsetAfter(int hours, Expr clock) {
    Expr shifted = withZone(Expr.template("DATEADD(HOUR, " + hours + ", {0})", clock));
    return Expr.template("DATEADD(HOUR, " + -hours + ", {0})", shifted);
  }

  private static Expr withZone(Expr value) {
    return Expr.template("CAST({0} AS TIMESTAMP(9) WITH TIME ZONE)", value);
  }

  /** Bytes as lower-case hex digits. */
  Expr hex(Expr bytes) {
    return Expr.template(
        switch (this) {
          case POSTGRES -> "ENCODE({0}, 'hex')";
          case REDSHIFT -> "TO_HEX({0})";
          case H2 -> "RAWTOHEX({0})";
        },
        bytes);
  }

  /**
   * As {@link #ownText}, but the same for equal values however they were written, where that can be
   * had.
   */
  Optional<Expr> normalText(Field field) {
    String normal = this == POSTGRES ? NORMAL_TYPES.get(field.type().name()) : null;
    return normal == null
        ? ownText(field)
        : Optional.of(
            SqlFunction.AS_TEXT.of(Expr.template("CAST({0} AS " + normal + ")", field.value())));
  }

  /** The database's own text for a value of another type, where no two values share one. */
  Optional<Expr> ownText(Field field) {
    String type = field.type().name();
    boolean faithful =
        this == POSTGRES
            || field.type().textForm().isPresent()
            || field.family() == TypeFamily.JSON
            || type.startsWith("interval")
            || type.startsWith("time");
    return faithful ? Optional.of(field.asText()) : Optional.empty();
  }

  private static Expr trimmed(Expr text) {
    return Expr.template(
        "CASE WHEN {0} LIKE '%.%' THEN RTRIM(RTRIM({0}, '0'), '.') ELSE {0} END", text);
  }
}
