package dev.assay.integration.comparison;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** A column type, with few enough values that they repeat, chosen for where databases go wrong. */
enum Kind {
  SMALLINT("smallint", parsed(BigDecimal::new, "-32768 -1 0 1 2 32767")),
  INTEGER("integer", parsed(BigDecimal::new, "-2147483648 -1 0 1 2 3 7 100 2147483647")),
  BIGINT(
      "bigint",
      parsed(
          BigDecimal::new,
          "-9223372036854775808 0 1 2 9007199254740992 9007199254740993 9223372036854775807")),
  DECIMAL(
      "numeric(24, 4)",
      parsed(
          BigDecimal::new, "-1.5000 0.0000 0.0001 0.7000 1.0000 2.5000 99999999999999999999.9999")),
  /** Of any scale, and not always finite. */
  NUMERIC(
      "numeric",
      parsed(
          text -> text.matches(".*\\d") ? new BigDecimal(text) : (Object) Double.valueOf(text),
          "-Infinity -1.5 0 1e-30 0.7 1 1.00 9007199254740993 1e30 Infinity NaN")),
  DOMAIN("public.quantity", parsed(BigDecimal::new, "-1 0 1 2 3 5")),
  REAL(
      "real",
      parsed(Float::valueOf, "-Infinity -1.5 -0.0 0 0.7 1 1.1 16777216 3.4e38 Infinity NaN")),
  DOUBLE(
      "double precision",
      parsed(
          Double::valueOf,
          "-Infinity -1.5 -0.0 0 1e-300 0.3 0.30000000000000004 1 1e300 Infinity NaN")),
  BOOLEAN("boolean", List.of(true, false)),
  VARCHAR(
      "varchar(64)",
      List.of(
          "", " ", "a", "a ", " a", "A", "ab", "B", "é", "Ａ", "😀", "O'Brien", "a\\b", "\\", "%",
          "?", "{0}", "a\n", "a cat", "12", "-1.5", "NULL")),
  /** Letters whose case or order depends on a language, and characters that are hard to see. */
  TEXT(
      "text",
      List.of(
          "i", "I", "İ", "ı", "ß", "ss", "ǅ", "z", "å", "é", "e\u0301", "a", "a\t", "a\u0001",
          "\u00A0", "\u3000a", "\uFFFD", "𝒜", "\\'", "$$", "a-b", "ab")),
  RAW("varchar(80)", FormMeanings.TEXTS),
  ENUM("public.mood", List.of("sad", "ok", "Fine", "it's", "a\\b")),
  JSON("jsonb", List.of("1", "\"a\"", "null", "[1, 2]", "{\"a\": null}")),
  CHAR("char(5)", List.of("", "a", "A", "AB", " a", "ABCDE", "12", "'")),
  UUIDS("uuid", List.of(new UUID(0, 0), new UUID(0, 1), new UUID(-1, -1), new UUID(1L << 63, 5))),
  DATE(
      "date",
      parsed(
          LocalDate::parse,
          "0001-01-01 1582-10-10 1970-01-01 2025-11-02 2025-12-31 2026-01-01 2026-01-02 9999-12-31")),
  TIME("time(6)", parsed(LocalTime::parse, "00:00 00:00:00.000001 12:00 23:59:59.999999")),
  TIMESTAMP("timestamp", parsed(LocalDateTime::parse, moments(""))),
  INSTANT("timestamp with time zone", parsed(Instant::parse, moments("Z")));

  static final String LABELS = "'sad', 'ok', 'Fine', 'it''s', 'a\\b'";

  private final String sql;

  @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list of immutable values.
  private final List<Object> values;

  Kind(String sql, List<?> values) {
    this.sql = sql;
    this.values = List.copyOf(values);
  }

  String sql(Target engine) {
    return switch (this) {
      case TIME -> engine == Target.REDSHIFT || engine == Target.DUCKDB ? "time" : sql;
      case TEXT -> engine == Target.REDSHIFT || engine == Target.TRINO ? "varchar(256)" : sql;
      case NUMERIC -> engine == Target.H2 ? "decfloat" : sql;
      case ENUM -> engine == Target.POSTGRES ? sql : "enum(" + LABELS + ")";
      case JSON -> engine == Target.DUCKDB || engine == Target.TRINO ? "json" : sql;
      default -> sql;
    };
  }

  boolean existsOn(Target engine) {
    return switch (this) {
      case UUIDS -> engine != Target.REDSHIFT;
      case DOMAIN, ENUM -> engine != Target.REDSHIFT && engine != Target.TRINO;
      case NUMERIC -> engine == Target.POSTGRES || engine == Target.H2;
      case CHAR -> engine != Target.DUCKDB;
      case JSON -> engine != Target.H2 && engine != Target.REDSHIFT;
      default -> true;
    };
  }

  /** The samples, and the infinite dates and timestamps that PostgreSQL and DuckDB have. */
  List<Object> cells(Target engine) {
    return isPointInTime() && (engine == Target.POSTGRES || engine == Target.DUCKDB)
        ? Stream.concat(values.stream(), Stream.of(Endless.values())).toList()
        : values;
  }

  /** Exact numbers are BigDecimal, and a {@code char(n)} has no padding. */
  List<Object> samples() {
    return values;
  }

  boolean isNumber() {
    return values.get(0) instanceof Number;
  }

  boolean isText() {
    return this == VARCHAR || this == CHAR || this == TEXT || this == RAW;
  }

  boolean isPointInTime() {
    return this == DATE || this == TIMESTAMP || this == INSTANT;
  }

  boolean isOrdered() {
    return isNumber() || isText() || isPointInTime() || this == TIME;
  }

  /** Whether a check can compare it with a value. */
  boolean takesValues() {
    return this != JSON;
  }

  /** Whether every value is a BigDecimal. */
  boolean isExact() {
    return values.stream().allMatch(BigDecimal.class::isInstance);
  }

  private static List<?> parsed(Function<String, ?> parser, String values) {
    return Stream.of(values.split(" ")).map(parser).toList();
  }

  private static String moments(String zone) {
    return Stream.of(
            "0001-01-03T00:00:00",
            "1582-10-10T00:00:00",
            "1969-12-31T23:59:59.999999",
            // New York's clocks skip 02:30 on the first day, and show 01:30 twice on the second.
            "2025-03-09T02:30:00",
            "2025-11-02T01:30:00",
            "2025-11-02T05:30:00",
            "2025-11-02T06:30:00",
            "2025-12-31T12:00:00",
            "2026-01-01T00:00:00",
            "2026-01-01T11:00:00",
            "2026-01-01T11:59:59.999999",
            "2026-01-02T12:00:00",
            "2026-01-02T12:00:00.000001",
            "9999-12-30T00:00:00")
        .map(moment -> moment + zone)
        .collect(joining(" "));
  }
}
