package dev.assay.pipeline.internal;

import dev.assay.history.session.StoredTable;
import dev.assay.history.session.Strings;
import dev.assay.history.session.WriteSession;
import dev.assay.write.StoredColumn;
import dev.assay.write.TableTraits;
import dev.assay.write.Writer;
import java.sql.SQLException;
import java.util.List;

/** The table that a load publishes to. */
record Target(StoredTable table, TableTraits traits, String sql) {

  /** Finds the target, and rejects a way to publish that would be unsafe on it. */
  static Target resolve(LoadSpec spec, WriteSession session) throws SQLException {
    StoredTable table = session.resolve(spec.target);
    Target target =
        new Target(
            table, session.writer().catalog().traits(table.name()), session.name(table.name()));
    target.requireSafe(spec, session);
    return target;
  }

  /** The exact names of a way's key columns. */
  List<String> key(PublishMode mode) {
    return mode.key().stream().map(name -> table.column(name).name()).distinct().toList();
  }

  /** The columns that can be given values. */
  List<StoredColumn> writable() {
    return table.columns().stream()
        .filter(column -> column.kind() != StoredColumn.Kind.GENERATED)
        .toList();
  }

  private void requireSafe(LoadSpec spec, WriteSession session) throws SQLException {
    PublishMode mode = spec.mode();
    if (!traits.isTable()) {
      throw new Rejection("the target is not a table; load into the table behind it");
    } else if (traits.hidesRows() && !(mode instanceof PublishMode.Append)) {
      throw new Rejection(
          "row-level security may hide rows of the target from this user; use a role with BYPASSRLS");
    }
    for (String name : key(mode)) {
      if (table.column(name).kind() == StoredColumn.Kind.GENERATED) {
        throw new Rejection(
            "the merge key \"%s\" is generated; merge by its sources".formatted(name));
      }
    }

    List<String> followers =
        traits.referrers().stream()
            .filter(
                referrer -> referrer.followsDeletes() && !(referrer.isSelf() && spec.replacesAll()))
            .map(TableTraits.Referrer::table)
            .distinct()
            .toList();
    if (mode instanceof PublishMode.Replace && !followers.isEmpty()) {
      throw new Rejection(
          "deleting the target's rows would delete or change rows of %s through a foreign key; merge instead"
              .formatted(Strings.quoted(followers)));
    }
    // No constraint makes up for a check that overlooks other publishers' rows.
    boolean isGuarded =
        !spec.readsTarget()
            || (mode instanceof PublishMode.Merge
                && traits.enforcesUnique(key(mode))
                && spec.ofTarget.checks().isEmpty());
    if (!isGuarded && hasOldSnapshot(session)) {
      throw new Rejection(
          "your transaction's snapshot hides what other publishers commit, so this load could"
              + " make duplicates; use READ COMMITTED");
    }
  }

  private static boolean hasOldSnapshot(WriteSession session) throws SQLException {
    return !session.transaction().isOwn()
        && session.has(Writer.Feature.READ_COMMITTED)
        && session.keepsOneSnapshot();
  }
}
