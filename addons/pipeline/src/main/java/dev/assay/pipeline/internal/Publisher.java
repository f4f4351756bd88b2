package dev.assay.pipeline.internal;

import dev.assay.AssayException;
import dev.assay.catalog.ColumnType;
import dev.assay.history.session.WriteSession;
import dev.assay.text.Text;
import dev.assay.write.MergeJoin;
import dev.assay.write.StoredColumn;
import dev.assay.write.TableTraits;
import dev.assay.write.Writer;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** The statements that change the target. */
final class Publisher {

  record Counts(long inserted, long updated, long deleted) {}

  private final LoadSpec spec;
  private final WriteSession session;
  private final Target target;
  private final ApprovedRows approved;
  private final List<ColumnMapping.Pair> pairs;
  private final TempTable rows;
  private final List<String> key;

  Publisher(LoadSpec spec, WriteSession session, Target target, ApprovedRows approved) {
    this.spec = spec;
    this.session = session;
    this.target = target;
    this.approved = approved;
    this.pairs = approved.mapping().pairs();
    this.rows = approved.mapping().rows();
    this.key = target.key(spec.mode());
  }

  Counts publish() throws SQLException {
    if (spec.mode() instanceof PublishMode.Merge merge) {
      return merge(merge);
    }
    long deleted = 0;
    if (spec.mode() instanceof PublishMode.Replace) {
      // Never TRUNCATE, which commits on Redshift and H2, and hides rows from older snapshots.
      String replaced = target.sql() + approved.partition().map(" WHERE "::concat).orElse("");
      deleted = session.inZone(spec.zone(), () -> session.execute("DELETE FROM " + replaced));
      requireEmptied(replaced);
    }
    insert(rows.sql(), rows.rows());
    if (approved.mayLeavePartition() && spec.mode() instanceof PublishMode.Replace replace) {
      String inside = target.sql() + " WHERE " + approved.partition().orElseThrow();
      StagingValidation.requireInside(
          replace.partition().orElseThrow(),
          rows.rows(),
          session.inZone(spec.zone(), () -> session.count(inside)));
    }
    return new Counts(rows.rows(), 0, deleted);
  }

  /** A trigger can keep a row that was deleted, and every rerun would then add its successor. */
  private void requireEmptied(String replaced) throws SQLException {
    long left =
        target.traits().reacts() ? session.inZone(spec.zone(), () -> session.count(replaced)) : 0;
    if (left > 0) {
      throw new AssayException(
          "a trigger or rule kept " + Text.count(left, "row") + " that had to be replaced");
    }
  }

  private Counts merge(PublishMode.Merge merge) throws SQLException {
    MergeJoin join =
        new MergeJoin(
            target.sql(), rows.sql(), pairs(this::isKey), target.traits().enforcesUnique(key));
    // Otherwise a statement's own count says nothing of how many staged rows had a match.
    boolean oneToOne = target.traits().enforcesUnique(key) && !target.traits().reacts();
    OptionalLong counted = oneToOne ? OptionalLong.empty() : OptionalLong.of(matched(join));
    boolean replacesRows = merge.wholeRows() && deletesOnlyTheRow();
    Optional<String> deleteSurplus = session.writer().deleteSurplus(join);
    if (replacesRows && deleteSurplus.isEmpty()) {
      long deleted =
          session.execute(
              "DELETE FROM "
                  + join.target()
                  + (session.has(Writer.Feature.JOINS_IN_DML)
                      ? " USING " + join.staged() + " WHERE " + join.on()
                      : " WHERE " + join.isStaged()));
      long matched = counted.orElse(deleted);
      insert(rows.sql(), rows.rows());
      return new Counts(rows.rows() - matched, matched, deleted - matched);
    }
    requireFixedColumnsUnchanged(join);
    long reached = update(join, pairs(pair -> isUpdated(pair, merge)));
    long matched = counted.orElse(reached);
    long surplus = replacesRows && !oneToOne ? session.execute(deleteSurplus.orElseThrow()) : 0;
    insert(session.writer().unmatched(join), rows.rows() - matched);
    return new Counts(rows.rows() - matched, matched, surplus);
  }

  private long update(MergeJoin join, List<MergeJoin.Pair> columns) throws SQLException {
    if (columns.isEmpty()) {
      return matched(join);
    }
    String update =
        session.has(Writer.Feature.JOINS_IN_DML)
            ? "UPDATE %s SET %s FROM %s WHERE %s"
                .formatted(
                    join.target(),
                    MergeJoin.list(
                        columns,
                        pair -> pair.target() + " = " + join.staged() + "." + pair.staged()),
                    join.staged(),
                    join.on())
            : "UPDATE %s SET (%s) = (SELECT %s FROM %s WHERE %s) WHERE %s"
                .formatted(
                    join.target(),
                    MergeJoin.list(columns, MergeJoin.Pair::target),
                    MergeJoin.list(columns, MergeJoin.Pair::staged),
                    join.staged(),
                    join.on(),
                    join.isStaged());
    Optional<String> differs =
        session.writer().differs(join, columns).filter(any -> target.traits().reacts());
    return session.execute(update + differs.map(" AND "::concat).orElse(""));
  }

  private long matched(MergeJoin join) throws SQLException {
    return rows.rows() - session.count(session.writer().unmatched(join));
  }

  /** If not, a merge by rows updates its matches in place: no cascade, and no new identity. */
  private boolean deletesOnlyTheRow() {
    return target.traits().referrers().isEmpty()
        && !target.traits().reacts()
        && pairs.size() == target.writable().size();
  }

  private boolean isKey(ColumnMapping.Pair pair) {
    return key.contains(pair.to().name());
  }

  private boolean isUpdated(ColumnMapping.Pair pair, PublishMode.Merge merge) {
    // Such a key can match and still differ, as Ann and ANN do.
    boolean respelt =
        merge.wholeRows()
            && target
                .table()
                .table()
                .column(pair.to().name())
                .type()
                .has(ColumnType.Trait.OWN_EQUALITY);
    return pair.to().kind() != StoredColumn.Kind.STRICT_IDENTITY && (!isKey(pair) || respelt);
  }

  private void requireFixedColumnsUnchanged(MergeJoin join) throws SQLException {
    requireUnchanged(
        join, column -> column.kind() == StoredColumn.Kind.STRICT_IDENTITY, "it is an identity");
    for (TableTraits.Referrer referrer : target.traits().referrers()) {
      requireUnchanged(
          join,
          column -> referrer.isCutByUpdates() && column.name().equals(referrer.column()),
          "rows of \"%s\" would lose their reference to it".formatted(referrer.table()));
    }
  }

  private void requireUnchanged(MergeJoin join, Predicate<StoredColumn> which, String why)
      throws SQLException {
    for (MergeJoin.Pair fixed : pairs(pair -> which.test(pair.to()) && !isKey(pair))) {
      long differing =
          session.count(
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
    List<MergeJoin.Pair> columns = pairs(pair -> true);
    boolean overrides =
        pairs.stream().anyMatch(pair -> pair.to().kind() == StoredColumn.Kind.STRICT_IDENTITY);
    long inserted =
        session.execute(
            "INSERT INTO %s (%s)%s SELECT %s FROM %s"
                .formatted(
                    target.sql(),
                    MergeJoin.list(columns, MergeJoin.Pair::target),
                    overrides ? " OVERRIDING SYSTEM VALUE" : "",
                    MergeJoin.list(columns, MergeJoin.Pair::staged),
                    from));
    if (inserted != expected) {
      throw new AssayException(
          "the target took %s of %s; a trigger or rule may have skipped the others"
              .formatted(inserted, Text.count(expected, "new row")));
    }
  }

  private List<MergeJoin.Pair> pairs(Predicate<ColumnMapping.Pair> which) {
    return pairs.stream()
        .filter(which)
        .map(
            pair ->
                new MergeJoin.Pair(
                    session.name(pair.to().name()), session.name(pair.from().name())))
        .toList();
  }
}
