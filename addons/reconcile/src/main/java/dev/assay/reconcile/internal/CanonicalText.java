package dev.assay.reconcile.internal;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.ColumnType;
import dev.assay.catalog.TypeFamily;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.NativeHash;
import dev.assay.rule.Field;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * SQL that writes a value as text, which is equal on both sides exactly when the values are. It is
 * NULL for NULL.
 *
 * @param joinable whether it must never be empty, and have a comma only between quotes, so that
 *     texts can be joined with commas
 */
record CanonicalText(ColumnPair pair, Field field, List<Dialect> dialects, boolean joinable) {
  private static final Set<String> BINARY =
      Set.of(
          "bytea",
          "varbyte",
          "varbinary",
          "binary",
          "binary varying",
          "binary large object",
          "blob");

  /**
   * Where a database limits the length of text, longer columns are hashed before they are joined.
   */
  private static final int LONGEST_JOINED_TEXT = 256;

  private static final Expr QUOTE = Expr.literal("\"");

  /** A joinable text. Throws if the two columns' types have no text in common. */
  static Expr of(ColumnPair pair, Side side, Sides sides) {
    return new CanonicalText(pair, side.column(pair), dialects(sides), true).text();
  }

  /** The value itself where the hash takes it and it is equal just when its text is; else that. */
  static NativeHash.Input input(ColumnPair pair, Side side, Sides sides, NativeHash hash) {
    CanonicalText canonical = new CanonicalText(pair, side.column(pair), dialects(sides), false);
    return canonical
        .value()
        .filter(value -> hash.takes(value.family()))
        .orElseGet(() -> new NativeHash.Input(TypeFamily.TEXT, canonical.text()));
  }

  /** The text of one of the pair's two fields, to be compared alone. */
  static Expr alone(ColumnPair pair, Field field, Sides sides) {
    return new CanonicalText(pair, field, dialects(sides), false).text();
  }

  private static List<Dialect> dialects(Sides sides) {
    return List.of(sides.source().database().dialect(), sides.target().database().dialect());
  }

  private Optional<NativeHash.Input> value() {
    if (pair.isFloating()) {
      return Optional.of(new NativeHash.Input(TypeFamily.DOUBLE, field.asDouble()));
    }
    boolean comparesAsItIs =
        switch (field.family()) {
          case INTEGER, DECIMAL, TIMESTAMP_TZ -> true;
          case TIMESTAMP -> isSameZone();
          default -> false;
        };
    return comparesAsItIs && pair.both(column -> column.family() == field.family())
        ? Optional.of(new NativeHash.Input(field.family(), field.value()))
        : Optional.empty();
  }

  private Expr text() {
    if (pair.isFloating()) {
      return FloatText.of(field);
    } else if (pair.both(CanonicalText::isExactNumber)) {
      return exactNumber();
    } else if (pair.both(column -> column.family().isPointInTime())) {
      return pointInTime();
    } else if (pair.both(column -> column.family() == TypeFamily.TIME)) {
      return SqlFunction.TIME_TEXT.of(field.value());
    } else if (pair.both(column -> column.family().isTextual())) {
      boolean padded = pair.either(column -> column.type().has(ColumnType.Trait.PADDED));
      return delimited(padded ? SqlFunction.RTRIM.of(field.text()) : field.text());
    } else if (pair.both(column -> BINARY.contains(column.type().name()))) {
      return delimited(SqlFunction.HEX.of(field.value()));
    }
    return delimited(otherText().orElseThrow(this::incomparable));
  }

  private static boolean isExactNumber(Field column) {
    return column.family() == TypeFamily.INTEGER
        || column.family() == TypeFamily.DECIMAL
        || column.family() == TypeFamily.BOOLEAN;
  }

  private Expr exactNumber() {
    return switch (field.family()) {
      case BOOLEAN ->
          new Expr.Case(
              field.value(), Expr.literal("1"), field.value().not().then(Expr.literal("0")));
      case DECIMAL -> SqlFunction.DECIMAL_TEXT.of(field.value());
      default -> SqlFunction.SHORT_TEXT.of(field.value());
    };
  }

  /** Local timestamps of one zone stay local: in UTC, daylight saving would make some equal. */
  private Expr pointInTime() {
    if (pair.both(column -> column.family() == TypeFamily.DATE)) {
      return SqlFunction.SHORT_TEXT.of(field.value());
    }
    if (!isSameZone() || pair.either(column -> column.family() == TypeFamily.TIMESTAMP_TZ)) {
      return SqlFunction.UTC_TEXT.of(
          field.family() == TypeFamily.TIMESTAMP_TZ
              ? field.value()
              : SqlFunction.AS_INSTANT.of(field.value()));
    }
    return SqlFunction.TIME_TEXT.of(
        field.family() == TypeFamily.DATE ? field.value().cast("TIMESTAMP") : field.value());
  }

  private boolean isSameZone() {
    return pair.source().zone().normalized().equals(pair.target().zone().normalized());
  }

  private Optional<Expr> otherText() {
    boolean jsonAndText =
        pair.either(column -> column.family() == TypeFamily.JSON)
            && pair.either(column -> column.family() == TypeFamily.TEXT);
    boolean sameType =
        dialects.get(0).getClass().equals(dialects.get(1).getClass())
            && (pair.source().type().name().equals(pair.target().type().name())
                || pair.both(column -> column.family() == TypeFamily.JSON));
    if (sameType) {
      // Instants inside an array or a range are printed in their side's zone.
      boolean zonesDiffer = !isSameZone() && field.type().name().matches("timestamptz.*|tstz.*");
      Expr normal = SqlFunction.NORMAL_TEXT.of(field.value(), Expr.literal(field.type().name()));
      return nativeText(field)
          .filter(text -> !zonesDiffer)
          .map(text -> field.type().textForm().isPresent() ? text : normal);
    } else if (!jsonAndText) {
      return Optional.empty();
    }
    return field.family() == TypeFamily.TEXT ? Optional.of(field.text()) : nativeText(field);
  }

  /** The database's own text for a value of any other type, if no two values share one. */
  static Optional<Expr> nativeText(Field field) {
    ColumnType type = field.type();
    boolean isExact =
        type.has(ColumnType.Trait.EXACT_TEXT)
            || type.textForm().isPresent()
            || field.family() == TypeFamily.JSON
            || type.name().matches("(interval|time).*");
    return Optional.of(field.asText()).filter(text -> isExact);
  }

  private Expr delimited(Expr text) {
    if (!joinable) {
      return text;
    }
    boolean mayOverflow =
        dialects.stream()
                .anyMatch(dialect -> dialect.strategy().limits().longestText() < Integer.MAX_VALUE)
            && pair.either(
                column -> column.type().size() == 0 || column.type().size() > LONGEST_JOINED_TEXT);
    return mayOverflow
        ? SqlFunction.MD5.of(text)
        : SqlFunction.CONCAT.of(
            QUOTE, SqlFunction.REPLACE.of(text, QUOTE, Expr.literal("\"\"")), QUOTE);
  }

  private CheckException incomparable() {
    return new CheckException(
        ("column \"%s\" is %s in the source and %s in the target, which cannot be compared;"
                + " convert it in a query, or use ignoring()")
            .formatted(pair.name(), pair.source().type().name(), pair.target().type().name()));
  }
}
