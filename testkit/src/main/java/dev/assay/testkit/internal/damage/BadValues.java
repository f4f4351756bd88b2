package dev.assay.testkit.internal.damage;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.util.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Chooses a bad value for each kind of damage that suits a column. None is copied from a cell,
 * since SQL is logged.
 *
 * @param parent what the column references, if the suite says so
 */
record BadValues(ColumnValues own, Optional<ColumnValues> parent) {
  private static final int MOST_CODES = 50;
  private static final Pattern NAMED_LIKE_AN_ID = Pattern.compile("(?s).+(?:(?i:_id)|[a-z]Id)");

  Map<Damage, Expr> byDamage() {
    Field field = own.field();
    Map<Damage, Expr> values = new EnumMap<>(Damage.class);
    long present = own.read(Aggregation.COUNT.of(field.value())).count(0);
    if (present == 0) {
      return values;
    }
    if (!field.column().notNull()) {
      values.put(Damage.NULL, Constant.NULL);
    }
    if (field.family().isPointInTime()) {
      values.put(Damage.OUTLIER, newYear(1900));
      values.put(Damage.FUTURE, newYear(own.rows().now().atZone(ZoneOffset.UTC).getYear() + 100));
    } else if (field.family().isNumber()
        || field.family() == TypeFamily.TEXT
        || field.family() == TypeFamily.UUID) {
      addKeysAndAmounts(values, present);
    }
    return values;
  }

  private void addKeysAndAmounts(Map<Damage, Expr> values, long present) {
    Field field = own.field();
    long distinct = own.read(Aggregation.COUNT_DISTINCT.of(field.key())).count(0);
    boolean isId =
        field.name().equalsIgnoreCase("id") || NAMED_LIKE_AN_ID.matcher(field.name()).matches();
    if (field.family() == TypeFamily.TEXT) {
      values.put(Damage.EMPTY_TEXT, Expr.literal(""));
    }
    if (parent.isPresent() || (isId && distinct < present)) {
      unknown().ifPresent(value -> values.put(Damage.ORPHAN, value));
    } else if (field.family() == TypeFamily.TEXT && distinct < present && distinct <= MOST_CODES) {
      unknown().ifPresent(value -> values.put(Damage.UNKNOWN_CODE, value));
    } else if (field.family().isNumber() && !isId) {
      addAmounts(values);
    }
  }

  private void addAmounts(Map<Damage, Expr> values) {
    Field field = own.field();
    Expr finite = field.is(Comparison.LESS, new BigDecimal("1e30"));
    if (own.read(Aggregation.rowsWhere(field.is(Comparison.LESS, 0))).count(0) == 0) {
      values.put(Damage.NEGATIVE, number(BigDecimal.ONE.negate()));
    }
    Optional<Object> largest = own.read(Aggregation.MAX.of(field.value()).where(finite)).value(0);
    if (largest.orElse(Double.NaN) instanceof Number max && Double.isFinite(max.doubleValue())) {
      BigDecimal top = Values.decimal(max);
      int digits = top.abs().toBigInteger().toString().length();
      BigDecimal outlier = BigDecimal.TEN.pow(digits + 2).min(largestOfType());
      if (outlier.compareTo(top) > 0) {
        values.put(Damage.OUTLIER, number(outlier));
      }
    }
  }

  /** A value that neither the column nor its parent has. */
  private Optional<Expr> unknown() {
    if (own.field().family().isNumber()) {
      return Optional.of(parent.orElse(own).next());
    }
    Stream<?> candidates =
        own.field().family() == TypeFamily.UUID
            ? Stream.of(UUID.fromString("deadbeef-0000-4000-8000-000000000000"))
            : lookalikes();
    return candidates
        .filter(own::lack)
        .filter(value -> parent.map(keys -> keys.lack(value)).orElse(true))
        .findFirst()
        .map(Expr::literal);
  }

  /** Texts in the shape of a real one, so that only a check on the values themselves fails. */
  private Stream<String> lookalikes() {
    String model = own.read(Aggregation.MAX.of(own.field().text())).value(0).orElse("").toString();
    String shape = model.isEmpty() ? "a" : model;
    return Stream.of("z9", "q8", "x7")
        .map(
            filler ->
                shape
                    .replaceAll("[\\p{L}&&[^\\p{Lu}]]", filler.substring(0, 1))
                    .replaceAll("\\p{Lu}", filler.substring(0, 1).toUpperCase(Locale.ROOT))
                    .replaceAll("\\p{N}", filler.substring(1)));
  }

  private BigDecimal largestOfType() {
    ColumnType type = own.field().type();
    if (type.family() == TypeFamily.INTEGER) {
      return BigDecimal.valueOf(
          switch (ColumnType.usualName(type.name())) {
            case "tinyint" -> Byte.MAX_VALUE;
            case "smallint" -> Short.MAX_VALUE;
            case "bigint" -> Long.MAX_VALUE;
            default -> Integer.MAX_VALUE;
          });
    }
    boolean limited = type.family() == TypeFamily.DECIMAL && type.size() > 0;
    return BigDecimal.ONE
        .scaleByPowerOfTen(limited ? type.size() : 38)
        .subtract(BigDecimal.ONE)
        .scaleByPowerOfTen(limited ? -type.scale() : 0);
  }

  private Expr number(BigDecimal value) {
    return switch (own.field().family()) {
      case REAL -> Expr.literal(value.floatValue());
      case DOUBLE -> Expr.literal(value.doubleValue());
      default -> Expr.literal(value);
    };
  }

  private Expr newYear(int year) {
    LocalDate day = LocalDate.of(year, 1, 1);
    return switch (own.field().family()) {
      case DATE -> Expr.literal(day);
      case TIMESTAMP -> Expr.literal(day.atStartOfDay());
      default -> Expr.literal(day.atStartOfDay(ZoneOffset.UTC).toInstant());
    };
  }
}
