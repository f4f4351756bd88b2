package dev.assay.pipeline.internal;

import dev.assay.history.session.WriteSession;
import dev.assay.write.IdentityCounter;
import dev.assay.write.MergeJoin;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Keeps a target from numbering a later row with a number that was staged. */
final class IdentityCounters {
  private record Numbered(ColumnMapping.Pair pair, IdentityCounter counter) {}

  private final LoadSpec spec;
  private final WriteSession session;
  private final Target target;
  private final TempTable rows;
  private final List<Numbered> columns = new ArrayList<>();

  IdentityCounters(LoadSpec spec, WriteSession session, Target target, ColumnMapping published)
      throws SQLException {
    this.spec = spec;
    this.session = session;
    this.target = target;
    this.rows = published.rows();
    for (ColumnMapping.Pair pair : published.pairs()) {
      if (!spec.ignoresCounters
          && pair.to().isIdentity()
          && target.table().table().column(pair.to().name()).type().family().isNumber()) {
        session
            .writer()
            .catalog()
            .counter(target.table().name(), pair.to())
            .ifPresent(counter -> columns.add(new Numbered(pair, counter)));
      }
    }
  }

  /** Rejects new numbers that lie ahead of a counter which cannot be moved. Precedes publishing. */
  void requireMovable() throws SQLException {
    for (Numbered column : columns) {
      if (column.counter().mover().isPresent()) {
        continue;
      }
      MergeJoin.Pair names =
          new MergeJoin.Pair(session.name(column.pair().to().name()), staged(column));
      // A number that the target has already is no more in the counter's way than it was.
      String isNew =
          spec.mode() instanceof PublishMode.Append
              ? ""
              : " AND NOT "
                  + new MergeJoin(target.sql(), rows.sql(), List.of(names), false).isMatched();
      if (session.count(ahead(column) + isNew) > 0) {
        throw collision(column);
      }
    }
  }

  /** Moves each counter past the staged numbers. No rollback moves it back. */
  void advance() throws SQLException {
    for (Numbered column : columns) {
      IdentityCounter counter = column.counter();
      if (counter.mover().isEmpty()) {
        continue;
      }
      String query =
          "SELECT %s FROM %s ORDER BY 1%s %s"
              .formatted(
                  staged(column), ahead(column), counter.rises() ? " DESC" : "", session.limit(1));
      for (long furthest : session.rows(query, row -> row.getLong(1))) {
        if (!counter.mover().get().movePast(furthest)) {
          throw collision(column);
        }
      }
    }
  }

  private String staged(Numbered column) {
    return session.name(column.pair().from().name());
  }

  private String ahead(Numbered column) {
    return rows.sql() + " WHERE " + column.counter().isAhead(staged(column));
  }

  private Rejection collision(Numbered column) {
    return new Rejection(
        "the identity \"%s\" could give a staged number to a later row; %s, or use ignoringIdentityCounters() if the table numbers no rows itself"
            .formatted(column.pair().to().name(), column.counter().advice()));
  }
}
