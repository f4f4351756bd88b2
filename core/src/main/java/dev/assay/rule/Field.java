package dev.assay.rule;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.ColumnType;
import dev.assay.catalog.ColumnType.Trait;
import dev.assay.catalog.TableColumn;
import dev.assay.catalog.TypeFamily;
import dev.assay.regex.Regex;
import dev.assay.sql.Comparison;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.util.Values;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.List;

/**
 * A resolved column, which builds conditions that mean the same on every database. Each condition
 * is NULL where the column is, and each method throws {@link CheckException} on the wrong type.
 *
 * @param zone the zone of timestamps that have none
 * @param value the column as it is stored, or a part of it
 */
public record Field(TableColumn column, ZoneId zone, Expr value) {
  /** A column of the table. */
  public Field(TableColumn column, ZoneId zone) {
    this(column, zone, Expr.name(column.name()));
  }

  /** A value that is taken from this one, such as an element. */
  public Field part(ColumnType type, Expr part) {
    return new Field(new TableColumn(name(), type, false, true), zone, part);
  }

  public String name() {
    return column.name();
  }

  public ColumnType type() {
    return column.type();
  }

  public TypeFamily family() {
    return type().family();
  }

  /** Whether the column holds a value. Never NULL. */
  public Expr isPresent() {
    return (type().has(Trait.COMPOSITE) ? asText() : value()).isNotNull();
  }

  /** The column as plain text, without the padding of {@code char(n)}. */
  public Expr text() {
    require(family().isTextual(), "this check needs text; " + alternatives());
    if (type().textForm().isPresent()) {
      return asText();
    } else if (type().has(Trait.PADDED)) {
      return SqlFunction.UNPADDED.of(value());
    }
    boolean plain = family() == TypeFamily.TEXT && !type().has(Trait.OWN_EQUALITY);
    return plain ? value() : asText();
  }

  /** A column of any type, converted to text. */
  public Expr asText() {
    return type()
        .textForm()
        .map(form -> Expr.template(form, value()))
        .orElse(SqlFunction.AS_TEXT.of(value()));
  }

  public boolean isFloating() {
    return family() == TypeFamily.REAL || family() == TypeFamily.DOUBLE;
  }

  /** A column of numbers as a double. */
  public Expr asDouble() {
    return family() == TypeFamily.DOUBLE ? value() : SqlFunction.AS_DOUBLE.of(value());
  }

  /** The column in a form that a driver reads without loss. */
  public Expr fetched() {
    return type().has(Trait.OWN_ZONE) ? SqlFunction.IN_UTC.of(value()) : value();
  }

  /** The column in a form that can be grouped and joined. */
  public Expr key() {
    return asKey(type().has(Trait.NO_EQUALITY) ? asText() : fetched());
  }

  /** A value that is computed from this column alone, to be grouped or joined by. */
  public Expr asKey(Expr computed) {
    return type().has(Trait.UNKEYED) ? SqlFunction.UNKEYED.of(computed) : computed;
  }

  /** As {@link #key}, where it may meet the text of another column. */
  public Expr joinKey() {
    return type().has(Trait.PADDED) ? SqlFunction.PADDED_KEY.of(key()) : key();
  }

  /** The column in a form that sorts alike on every database: text goes by code point. */
  public Expr ordered() {
    requireOrder();
    return family() == TypeFamily.TEXT ? SqlFunction.CODE_POINTS.of(text()) : fetched();
  }

  /** A caller's value in the form of this column's own values, for a comparison in Java. */
  public Object bound(Object value) {
    Object given = Values.of(value);
    Operand operand = Operand.of(this, given);
    if (operand.exact() || given instanceof Number) {
      return operand.exact() ? operand.value() : given;
    }
    // It lies between two values of the type, and any point between those compares alike.
    Object below = operand.value();
    if (below instanceof LocalDate day) {
      return day.atTime(LocalTime.NOON);
    }
    return ((Temporal) below).plus(1, ChronoUnit.NANOS);
  }

  /** Whether the pattern is found in the column's text. */
  public Expr matches(Regex pattern) {
    return new Expr.Matches(text(), pattern);
  }

  /** Whether the column equals one of the values, by its own equality. */
  public Expr in(Collection<?> values) {
    requireEquality();
    List<Expr> candidates =
        values.stream()
            .map(value -> Operand.of(this, Values.of(value)))
            .filter(operand -> operand.exact() && operand.isInRangeOf(type()))
            .map(operand -> Expr.literal(operand.value()))
            .toList();
    Expr subject = family() == TypeFamily.ENUM || type().has(Trait.PADDED) ? text() : value();
    return candidates.isEmpty()
        ? isPresent().then(Constant.FALSE)
        : new Expr.In(
            family() == TypeFamily.TEXT ? SqlFunction.EXACT_TEXT.of(subject) : subject, candidates);
  }

  /** Compares the column with a value: exactly, text by code point, and NaN outside every range. */
  public Expr is(Comparison comparison, Object value) {
    if (comparison == Comparison.EQUAL || comparison == Comparison.NOT_EQUAL) {
      Expr equal = in(List.of(value));
      return comparison == Comparison.EQUAL ? equal : equal.not();
    }
    requireOrder();
    Operand bound = Operand.of(this, Values.of(value));
    Expr literal = Expr.literal(bound.value());
    if (family() == TypeFamily.TEXT) {
      return ordered().is(comparison, SqlFunction.CODE_POINTS.of(literal));
    }
    Expr inRange = value().is(bound.adjust(comparison), literal);
    return type().has(Trait.NOT_ALWAYS_FINITE)
        ? inRange.and(SqlFunction.IS_NAN.of(value()).not())
        : inRange;
  }

  /** Refuses the column, naming it, its type and what to do, unless it fits. */
  public void require(boolean fits, String advice) {
    if (!fits) {
      throw wrongType(advice);
    }
  }

  /** Refuses a column on which {@code =} would not be its type's own. */
  public void requireEquality() {
    require(
        !type().has(Trait.HIDDEN_EQUALITY),
        "its = is in a schema that is off the search path; add that schema to search_path");
  }

  private void requireOrder() {
    require(hasOrder(), "it has no order to compare by; " + alternatives());
  }

  /** The checks that do work on this type. */
  private String alternatives() {
    boolean hasParts =
        family() == TypeFamily.JSON
            || type().has(Trait.COMPOSITE)
            || type().has(Trait.NO_EQUALITY)
            || type().has(Trait.HIDDEN_EQUALITY)
            || type().name().matches("array|.*\\[]");
    if (hasParts) {
      return "use path() or elements(), or check it with SQL of your own";
    }
    return hasOrder() ? "use in() or between()" : "use in()";
  }

  private boolean hasOrder() {
    return family().isNumber()
        || family().isPointInTime()
        || family() == TypeFamily.TIME
        || family() == TypeFamily.TEXT;
  }

  CheckException wrongType(String advice) {
    return new CheckException("column \"" + name() + "\" is " + type().name() + ": " + advice);
  }
}
