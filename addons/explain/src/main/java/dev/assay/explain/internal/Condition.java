package dev.assay.explain.internal;

import dev.assay.sql.Comparison;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.text.Text;
import dev.assay.util.Values;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A condition on one column, for the sample, for the database and for the reader. */
sealed interface Condition {
  SearchColumn column();

  /** Whether a value that is not NULL meets it. */
  boolean accepts(Object value);

  Expr sql();

  String text();

  /** The column is NULL, or is not. */
  record Missing(SearchColumn column, boolean isNull) implements Condition {
    @Override
    public boolean accepts(Object value) {
      return !isNull;
    }

    @Override
    public Expr sql() {
      return isNull ? column.field().isPresent().not() : column.field().isPresent();
    }

    @Override
    public String text() {
      return column.name() + (isNull ? " is NULL" : " is not NULL");
    }
  }

  /** The column has one value. */
  record Equal(SearchColumn column, Object wanted) implements Condition {
    @Override
    public boolean accepts(Object value) {
      return column.isOrdered() ? compare(value, wanted) == 0 : value.equals(wanted);
    }

    @Override
    public Expr sql() {
      return column.field().in(List.of(wanted));
    }

    @Override
    public String text() {
      if (column.masks(wanted)) {
        return column.name() + " = " + Text.MASK;
      }
      return column.name() + " = " + (wanted instanceof String ? "'" + wanted + "'" : show(wanted));
    }
  }

  /**
   * The column lies in a range that has at least one end. A span of time excludes its upper end.
   */
  record Range(SearchColumn column, Optional<Object> low, Optional<Object> high)
      implements Condition {
    @Override
    public boolean accepts(Object value) {
      return low.map(end -> compare(value, end) >= 0).orElse(true)
          && high.map(end -> compare(value, end) < (column.isTime() ? 0 : 1)).orElse(true);
    }

    @Override
    public Expr sql() {
      Comparison upper = column.isTime() ? Comparison.LESS : Comparison.AT_MOST;
      return low.map(end -> column.field().is(Comparison.AT_LEAST, end))
          .orElse(Constant.TRUE)
          .and(high.map(end -> column.field().is(upper, end)).orElse(Constant.TRUE));
    }

    @Override
    public String text() {
      Function<Object, String> shown = end -> column.masks(end) ? Text.MASK : show(end);
      Optional<String> from =
          low.map(shown).map(end -> (column.isTime() ? "from " : "at least ") + end);
      Optional<String> to =
          high.map(shown).map(end -> (column.isTime() ? "before " : "at most ") + end);
      return column.name()
          + " "
          + Stream.concat(from.stream(), to.stream()).collect(Collectors.joining(" and "));
    }
  }

  /** Orders two finite numbers, or two times. */
  static int compare(Object left, Object right) {
    return Values.compare(left, right).orElseThrow();
  }

  /** A value for the reader; midnight is shown as its day. */
  static String show(Object value) {
    return value instanceof LocalDateTime time
        ? time.toString().replaceFirst("T00:00$", "").replace('T', ' ')
        : Text.value(value);
  }
}
