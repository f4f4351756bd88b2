package dev.assay.reconcile.internal;

import dev.assay.Sample;
import dev.assay.reconcile.internal.Difference.Kind;
import java.util.Optional;

/**
 * Finds the rows that differ by one join, where both sides are in one snapshot. It is for keys that
 * identify their rows, and leaves repeated and NULL keys to the {@link HashDiff}.
 */
record JoinDiff(Sides sides, DiffColumns columns) {
  /** The join selects three items for each column, and PostgreSQL takes 1,664. */
  private static final int MOST_COLUMNS = 400;

  /** Empty if a join cannot give the answer. */
  Optional<Differences<Sample>> find(int samples) {
    boolean applies =
        sides.inOneSnapshot()
            && sides.source().database().dialect().strategy().comparesByJoin()
            && columns.all().size() <= MOST_COLUMNS
            && columns.key().stream().allMatch(JoinQuery::isAlike);
    // Asked first, since a key that both sides repeat would multiply their rows.
    if (!applies
        || sides.source().repeats(columns.key().stream().map(ColumnPair::source).toList())) {
      return Optional.empty();
    }
    Differences<Sample> differences = new Differences<>(samples);
    for (JoinQuery.Row row : new JoinQuery(sides, columns).run(samples)) {
      if (row.repeats() || row.kind() == Kind.NULL_KEY) {
        return Optional.empty();
      } else if (row.place() == 1) {
        differences.count(
            row.kind(),
            row.kind() == Kind.EXTRA ? 0 : row.rows(),
            row.kind() == Kind.MISSING ? 0 : row.rows());
      }
      row.sample().ifPresent(sample -> differences.offer(row.kind(), sample));
    }
    // The target has more rows with a partner than the source just if it repeats one of their keys.
    long paired = sides.source().rowCount() - differences.rows(Kind.MISSING);
    return sides.target().rowCount() - differences.rows(Kind.EXTRA) == paired
        ? Optional.of(differences)
        : Optional.empty();
  }
}
