package dev.assay.pipeline.internal.load;

import dev.assay.pipeline.internal.Words;
import dev.assay.pipeline.internal.db.Behaviour;
import dev.assay.pipeline.internal.db.Link;
import dev.assay.pipeline.internal.db.StoredColumn;
import dev.assay.pipeline.internal.db.StoredTable;
import java.sql.SQLException;
import java.util.List;

/** The table that a load publishes to. */
record Target(StoredTable table, Behaviour behaviour, String sql) {

  /** Finds the target, and rejects a way to publish that would be unsafe on it. */
  static Target resolve(LoadSpec spec, Link link) throws SQLException {
    StoredTable table = link.resolve(spec.target);
    Target target =
        new Target(table, link.vendor().behaviour(table.name(), link), link.name(table.name()));
    target.requireSafe(spec, link);
    return target;
  }

  /** The exact names of a way's key columns. */
  List<String> key(Way way) {
    return way.key().stream().map(name -> table.column(name).name()).distinct().toList();
  }

  /** The columns that can be given values. */
  List<StoredColumn> writable() {
    return table.columns().stream()
        .filter(column -> column.kind() != StoredColumn.Kind.GENERATED)
        .toList();
  }

  private void requireSafe(LoadSpec spec, Link link) throws SQLException {
    Way way = spec.way();
    if (!behaviour.isTable()) {
      throw new Rejection("the target is not a table; load into the table behind it");
    } else if (behaviour.hidesRows() && !(way instanceof Way.Append)) {
      throw new Rejection(
          "row-level security may hide rows of the target from this user; use a role with BYPASSRLS");
    }
    for (String name : key(way)) {
      if (table.column(name).kind() == StoredColumn.Kind.GENERATED) {
        throw new Rejection(
            "the merge key \"%s\" is generated; merge by its sources".formatted(name));
      }
    }

    List<String> followers =
        behaviour.referrers().stream()
            .filter(
                referrer -> referrer.followsDeletes() && !(referrer.isSelf() && spec.replacesAll()))
            .map(Behaviour.Referrer::table)
            .distinct()
            .toList();
    if (way instanceof Way.Replace && !followers.isEmpty()) {
      throw new Rejection(
          "deleting the target's rows would delete or change rows of %s through a foreign key; merge instead"
              .formatted(Words.names(followers)));
    }
    // No constraint makes up for a check that overlooks other publishers' rows.
    boolean isGuarded =
        !spec.readsTarget()
            || (way instanceof Way.Merge
                && behaviour.enforcesUnique(key(way))
                && spec.ofTarget.checks().isEmpty());
    if (!isGuarded && hasOldSnapshot(link)) {
      throw new Rejection(
          "your transaction's snapshot hides what other publishers commit, so this load could"
              + " make duplicates; use READ COMMITTED");
    }
  }

  private static boolean hasOldSnapshot(Link link) throws SQLException {
    return !link.transaction().isOwn()
        && link.vendor().hasReadCommitted()
        && link.keepsOneSnapshot();
  }
}
