package dev.assay.reconcile.internal;

import dev.assay.rule.Field;
import java.util.function.Predicate;

/** A column of the source and its counterpart in the target. */
record ColumnPair(Field source, Field target, boolean sensitive) {
  String name() {
    return source.name();
  }

  /** Whether the values are compared as doubles. */
  boolean isFloating() {
    return both(column -> column.family().isNumber()) && either(Field::isFloating);
  }

  boolean either(Predicate<Field> test) {
    return test.test(source) || test.test(target);
  }

  boolean both(Predicate<Field> test) {
    return test.test(source) && test.test(target);
  }
}
