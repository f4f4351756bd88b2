package dev.assay.pipeline.internal.load;

import dev.assay.AssayException;
import dev.assay.catalog.ColumnType;
import dev.assay.pipeline.internal.db.Behaviour;
import dev.assay.pipeline.internal.db.Join;
import dev.assay.pipeline.internal.db.Link;
import dev.assay.pipeline.internal.db.StoredColumn;
import dev.assay.text.Text;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** The statements that change the target. */
final class Publisher {

  record Counts(long inserted, long updated, long deleted) {}

  private final LoadSpec spec;
  private final Link link;
  private final Target target;
  private final Approved approved;
  private final List<Mapping.Route> routes;
  private final Batch rows;
  private final List<String> key;

  Publisher(LoadSpec spec, Link link, Target target, Approved approved) {
    this.spec = spec;
    this.link = link;
    this.target = target;
    this.approved = approved;
    this.routes = approved.mapping().routes();
    this.rows = approved.mapping().rows();
    this.key = target.key(spec.way());
  }

  Counts publish() throws SQLException {
    if (spec.way() instanceof Way.Merge merge) {
      return merge(merge);
    }
    long deleted = 0;
    if (spec.way() instanceof Way.Replace) {
      // Never TRUNCATE, which commits on Redshift and H2, and hides rows from older snapshots.
      String replaced = target.sql() + approved.partition().map(" WHERE "::concat).orElse("");
      deleted = link.inZone(spec.zone(), () -> link.write("DELETE FROM " + replaced));
      requireEmptied(replaced);
    }
    insert(rows.sql(), rows.rows());
    if (approved.mayLeavePartition() && spec.way() instanceof Way.Replace replace) {
      String inside = target.sql() + " WHERE " + approved.partition().orElseThrow();
      Inspection.requireInside(
          replace.partition().orElseThrow(),
          rows.rows(),
          link.inZone(spec.zone(), () -> link.count(inside)));
    }
    return new Counts(rows.rows(), 0, deleted);
  }

  /** A trigger can keep a row that was deleted, and every rerun would then add its successor. */
  private void requireEmptied(String replaced) throws SQLException {
    long left =
        target.behaviour().reacts() ? link.inZone(spec.zone(), () -> link.count(replaced)) : 0;
    if (left > 0) {
      throw new AssayException(
          "a trigger or rule kept " + Text.count(left, "row") + " that had to be replaced");
    }
  }

  private Counts merge(Way.Merge merge) throws SQLException {
    Join join =
        new Join(
            target.sql(), rows.sql(), pairs(this::isKey), target.behaviour().enforcesUnique(key));
    // Otherwise a statement's own count says nothing of how many staged rows had a match.
    boolean oneToOne = target.behaviour().enforcesUnique(key) && !target.behaviour().reacts();
    OptionalLong counted = oneToOne ? OptionalLong.empty() : OptionalLong.of(matched(join));
    boolean replacesRows = merge.wholeRows() && deletesOnlyTheRow();
    if (replacesRows && link.vendor().findsReinsertedRows()) {
      long deleted = link.write(link.vendor().deleteMatches(join));
      long matched = counted.orElse(deleted);
      insert(rows.sql(), rows.rows());
      return new Counts(rows.rows() - matched, matched, deleted - matched);
    }
    requireFixedColumnsUnchanged(join);
    long reached = update(join, pairs(route -> isUpdated(route, merge)));
    long matched = counted.orElse(reached);
    long surplus = replacesRows && !oneToOne ? link.vendor().deleteSurplus(join, link) : 0;
    insert(link.vendor().unmatched(join), rows.rows() - matched);
    return new Counts(rows.rows() - matched, matched, surplus);
  }

  private long update(Join join, List<Join.Pair> columns) throws SQLException {
    if (columns.isEmpty()) {
      return matched(join);
    }
    return link.write(
        target.behaviour().reacts()
            ? link.vendor().updateChanged(join, columns)
            : link.vendor().updateMatches(join, columns));
  }

  private long matched(Join join) throws SQLException {
    return rows.rows() - link.count(link.vendor().unmatched(join));
  }

  /** If not, a merge by rows updates its matches in place: no cascade, and no new identity. */
  private boolean deletesOnlyTheRow() {
    return target.behaviour().referrers().isEmpty()
        && !target.behaviour().reacts()
        && routes.size() == target.writable().size();
  }

  private boolean isKey(Mapping.Route route) {
    return key.contains(route.to().name());
  }

  private boolean isUpdated(Mapping.Route route, Way.Merge merge) {
    // Such a key can match and still differ, as Ann and ANN do.
    boolean respelt =
        merge.wholeRows()
            && target
                .table()
                .table()
                .column(route.to().name())
                .type()
                .has(ColumnType.Trait.OWN_EQUALITY);
    return route.to().kind() != StoredColumn.Kind.STRICT_IDENTITY && (!isKey(route) || respelt);
  }

  private void requireFixedColumnsUnchanged(Join join) throws SQLException {
    requireUnchanged(
        join, column -> column.kind() == StoredColumn.Kind.STRICT_IDENTITY, "it is an identity");
    for (Behaviour.Referrer referrer : target.behaviour().referrers()) {
      requireUnchanged(
          join,
          column -> referrer.isCutByUpdates() && column.name().equals(referrer.column()),
          "rows of \"%s\" would lose their reference to it".formatted(referrer.table()));
    }
  }

  private void requireUnchanged(Join join, Predicate<StoredColumn> which, String why)
      throws SQLException {
    for (Join.Pair fixed : pairs(route -> which.test(route.to()) && !isKey(route))) {
      long differing =
          link.count(
              "%1$s JOIN %2$s ON %3$s WHERE %1$s.%4$s IS NOT NULL AND (%1$s.%4$s <> %2$s.%5$s OR %2$s.%5$s IS NULL)"
                  .formatted(
                      join.target(), join.staged(), join.on(), fixed.target(), fixed.staged()));
      if (differing > 0) {
        throw new Rejection(
            "staging changes %s in %s, but %s"
                .formatted(fixed.target(), Text.count(differing, "row"), why));
      }
    }
  }

  private void insert(String from, long expected) throws SQLException {
    if (expected == 0) {
      return;
    }
    List<Join.Pair> columns = pairs(route -> true);
    boolean overrides =
        routes.stream().anyMatch(route -> route.to().kind() == StoredColumn.Kind.STRICT_IDENTITY);
    long inserted =
        link.write(
            "INSERT INTO %s (%s)%s SELECT %s FROM %s"
                .formatted(
                    target.sql(),
                    Join.list(columns, Join.Pair::target),
                    overrides ? " OVERRIDING SYSTEM VALUE" : "",
                    Join.list(columns, Join.Pair::staged),
                    from));
    if (inserted != expected) {
      throw new AssayException(
          "the target took %s of %s; a trigger or rule may have skipped the others"
              .formatted(inserted, Text.count(expected, "new row")));
    }
  }

  private List<Join.Pair> pairs(Predicate<Mapping.Route> which) {
    return routes.stream()
        .filter(which)
        .map(route -> new Join.Pair(link.name(route.to().name()), link.name(route.from().name())))
        .toList();
  }
}
