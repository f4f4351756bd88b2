package dev.assay.reconcile.internal;

import dev.assay.rule.Field;
import java.util.function.Predicate;

/** A column of the source and its counterpart in the target. */
record ColumnPair(Field source, Field target, boolean sensitive) {
  String name() {
    return source.name();
  }

  boolean either(Predicate<Field> test) {
    return test.test(source) || test.test(target);
  }

  boolean both(Predicate<Field> test) {
    return test.test(source) && test.test(target);
  }
}
