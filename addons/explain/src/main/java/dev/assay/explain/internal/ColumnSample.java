package dev.assay.explain.internal;

import dev.assay.text.Text;
import dev.assay.util.Values;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** One column of the sampled rows, as codes into a list of its distinct values. */
final class ColumnSample {
  static final int NULL = -1;

  /** A value that no condition names, such as NaN or a text that was cut. */
  static final int OTHER = -2;

  /** Bounds the memory for free text. Bad rows are read first, so their common values are kept. */
  private static final int MOST_LABELS = 2_000;

  private SearchColumn column;
  private final Map<Object, Integer> known = new HashMap<>();
  private final List<Object> values = new ArrayList<>();
  private final int[] codes;
  private int rows;

  ColumnSample(SearchColumn column, int capacity) {
    this.column = column;
    this.codes = new int[capacity];
  }

  void add(Optional<Object> cell) {
    codes[rows++] = cell.map(this::encode).orElse(NULL);
  }

  /** Ends the reading. From here on, the codes of numbers and times are in their values' order. */
  void finish() {
    if (column.isOrdered()) {
      List<Object> sorted = values.stream().sorted(Condition::compare).toList();
      int[] ranks = new int[sorted.size()];
      values.clear();
      for (Object value : sorted) {
        // 1.0 and 1.00 are one value.
        if (values.isEmpty() || Condition.compare(values.get(values.size() - 1), value) != 0) {
          values.add(value);
        }
        ranks[Objects.requireNonNull(known.get(value))] = values.size() - 1;
      }
      for (int row = 0; row < rows; row++) {
        codes[row] = codes[row] < 0 ? codes[row] : ranks[codes[row]];
      }
    }
    known.clear();
    column = column.holding(values);
  }

  SearchColumn column() {
    return column;
  }

  List<Object> values() {
    return values;
  }

  int code(int row) {
    return codes[row];
  }

  /** The sampled rows that meet a condition on this column. */
  BitSet matching(Condition condition) {
    BitSet accepted = new BitSet();
    for (int code = 0; code < values.size(); code++) {
      accepted.set(code, condition.accepts(values.get(code)));
    }
    BitSet matches = new BitSet(rows);
    for (int row = 0; row < rows; row++) {
      int code = codes[row];
      matches.set(
          row,
          condition instanceof Condition.Missing missing
              ? missing.isNull() == (code == NULL)
              : code >= 0 && accepted.get(code));
    }
    return matches;
  }

  private int encode(Object value) {
    Integer code = known.get(value);
    if (code != null) {
      return code;
    } else if (!canBeNamed(value) || (!column.isOrdered() && values.size() == MOST_LABELS)) {
      return OTHER;
    }
    known.put(value, values.size());
    values.add(value);
    return values.size() - 1;
  }

  private boolean canBeNamed(Object value) {
    if (value instanceof Number number) {
      return Values.isFinite(number);
    } else if (value instanceof LocalDate day) {
      return day.getYear() >= 1 && day.getYear() < 9999;
    } else if (value instanceof LocalDateTime time) {
      return canBeNamed(time.toLocalDate());
    }
    return !column.isOrdered()
        && !(value instanceof String text && text.length() > Text.LONGEST_VALUE);
  }
}
