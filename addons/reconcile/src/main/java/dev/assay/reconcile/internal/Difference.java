package dev.assay.reconcile.internal;

import java.util.Optional;

/** A key that fails the diff, with each side's rows for it. */
record Difference(Difference.Kind kind, KeyRows source, KeyRows target) {
  /** The ways to fail. */
  enum Kind {
    MISSING("missing", "missing from the target"),
    EXTRA("extra", "only in the target"),
    CHANGED("changed", "changed"),
    REPEATED_KEY("repeated key", "with a repeated key"),
    NULL_KEY("NULL key", "with a NULL key");

    final String label;
    final String phrase;

    Kind(String label, String phrase) {
      this.label = label;
      this.phrase = phrase;
    }
  }

  /** A repeated or NULL key fails even if both sides agree, since it identifies no single row. */
  static Optional<Difference> between(KeyRows source, KeyRows target, Margins margins) {
    Kind kind;
    if (source.number() == KeyRows.NULL_KEY) {
      kind = Kind.NULL_KEY;
    } else if (source.rows() > 1 || target.rows() > 1) {
      kind = Kind.REPEATED_KEY;
    } else if (source.rows() != target.rows()) {
      kind = target.rows() == 0 ? Kind.MISSING : Kind.EXTRA;
    } else if (source.rowHash() != target.rowHash() && !margins.cover(source, target)) {
      kind = Kind.CHANGED;
    } else {
      return Optional.empty();
    }
    return Optional.of(new Difference(kind, source, target));
  }

  long rows() {
    return Math.max(source.rows(), target.rows());
  }
}
