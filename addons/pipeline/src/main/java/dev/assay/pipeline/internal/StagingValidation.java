package dev.assay.pipeline.internal;

import dev.assay.Expectations;
import dev.assay.Suite;
import dev.assay.Tolerance;
import dev.assay.Validator;
import dev.assay.history.session.StoredTable;
import dev.assay.history.session.WriteSession;
import dev.assay.history.store.Audit;
import dev.assay.rule.RowRule;
import dev.assay.text.Text;
import java.sql.SQLException;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The audit of write, audit, publish: takes staged rows to approved ones, or rejects them. */
final class StagingValidation {
  private final LoadSpec spec;
  private final WriteSession session;
  private final Target target;
  private final TempTables tempTables;
  private final Auditor auditor;
  private final List<String> key;

  StagingValidation(
      LoadSpec spec, WriteSession session, Target target, TempTables tempTables, Auditor auditor) {
    this.spec = spec;
    this.session = session;
    this.target = target;
    this.tempTables = tempTables;
    this.auditor = auditor;
    this.key = target.key(spec.mode());
  }

  ApprovedRows approve(TempTable staged) throws SQLException {
    if (spec.expectedRows.orElse(staged.rows()) != staged.rows()) {
      throw new Rejection(
          "staging has %s, not the %s expected"
              .formatted(
                  Text.count(staged.rows(), "row"),
                  Text.count(spec.expectedRows.orElseThrow(), "row")));
    }
    TempTable rows =
        spec.latestBy.isEmpty()
            ? staged
            : tempTables.copy(
                LatestRowPerKey.query(
                    staged,
                    stagedKey(ColumnMapping.of(staged, target.table())),
                    spec.latestBy,
                    session));
    long superseded = staged.rows() - rows.rows();
    Optional<Audit> audit = auditor.staged(rows);
    Optional<RowSplit> triage =
        spec.quarantine.isPresent()
            ? RowSplit.of(rows, audit.orElseThrow(), auditor, tempTables, session)
            : Optional.empty();
    Optional<Audit> passed = audit;
    if (triage.isPresent()) {
      requireFewBad(triage.get().bad().rows(), staged.rows());
      rows = triage.get().good();
      passed = Optional.of(auditor.requireRemainderPasses(rows));
    } else if (audit.isPresent()) {
      Auditor.require(audit.get(), "the staged rows do not pass their checks");
    }
    if (spec.mode() instanceof PublishMode.Replace && rows.rows() == 0 && !spec.allowsEmpty) {
      throw new Rejection(
          "there are no rows to publish, so the replacement would only delete; allowingEmpty() permits that");
    }
    ColumnMapping mapping = inTargetTypes(rows, passed);
    Optional<String> partition = partition(mapping.rows());
    boolean isUnproved =
        partition.filter(sql -> readsUnstagedColumn(sql, mapping.rows())).isPresent();
    return new ApprovedRows(
        mapping, triage.map(RowSplit::bad), superseded, audit, partition, isUnproved);
  }

  private void requireFewBad(long bad, long staged) {
    Tolerance limit = spec.quarantine.orElseThrow().limit();
    if (!limit.allows(bad, staged)) {
      throw new Rejection(
          String.format(
              Locale.ROOT,
              "%,d of %s would be quarantined, over the limit of %s",
              bad,
              Text.count(staged, "staged row"),
              limit));
    }
  }

  /** Converts the rows, and checks their key as the target will compare it. */
  private ColumnMapping inTargetTypes(TempTable rows, Optional<Audit> passed) throws SQLException {
    ColumnMapping staged =
        ColumnMapping.of(rows, target.table()).withoutEmptyIdentities(key, session);
    if (staged.pairs().isEmpty() && rows.rows() > 0) {
      throw new Rejection("staging has no column to publish");
    }
    TempTable converted =
        !staged.converts()
            ? rows
            : session.inZone(
                spec.zone(),
                () -> {
                  staged.requireLossless(session);
                  return tempTables.copy(
                      "SELECT " + staged.converted(session) + " FROM " + rows.sql());
                });
    if (key.isEmpty()) {
      return new ColumnMapping(converted, staged.pairs());
    }
    List<String> stagedKey = stagedKey(staged);
    boolean sameKey =
        staged.pairs().stream()
            .noneMatch(pair -> pair.converts() && key.contains(pair.to().name()));
    auditor.requireSoundKey(converted, stagedKey, sameKey ? passed : Optional.empty());
    session.writer().prepareJoin(converted.sql(), session.names(stagedKey));
    return new ColumnMapping(converted, staged.pairs());
  }

  private List<String> stagedKey(ColumnMapping mapping) {
    return key.stream().map(mapping::stagedName).toList();
  }

  /** Rejects rows outside the partition, which every rerun would add again. */
  private Optional<String> partition(TempTable rows) throws SQLException {
    if (!(spec.mode() instanceof PublishMode.Replace replace) || replace.partition().isEmpty()) {
      return Optional.empty();
    }
    RowRule rule = replace.partition().get();
    // One clock reading, so that both conditions have the same "now".
    Validator validator =
        auditor.validator(rows).withClock(Clock.fixed(spec.clock.instant(), ZoneOffset.UTC));
    String ofTarget = condition(rule, target.table(), validator);
    if (readsUnstagedColumn(ofTarget, rows)) {
      // Only the target can compute such a column, so the publisher counts the rows there.
      return Optional.of(ofTarget);
    }
    String ofStaged = condition(rule, rows.table(), validator);
    long inside =
        auditor.watching(
            () ->
                session.inZone(
                    spec.zone(), () -> session.count(rows.sql() + " WHERE " + ofStaged)));
    requireInside(rule, rows.rows(), inside);
    return Optional.of(ofTarget);
  }

  static void requireInside(RowRule partition, long staged, long inside) {
    if (inside < staged) {
      throw new Rejection(
          "staging has %s outside the partition (%s)"
              .formatted(Text.count(staged - inside, "row"), partition.describe().text()));
    }
  }

  private String condition(RowRule rule, StoredTable table, Validator validator) {
    Suite all = Expectations.table(table.name()).inZone(spec.zone());
    return validator.inspect(
        spec.zone(), database -> session.print(rule.holds(database.rows(all))));
  }

  private boolean readsUnstagedColumn(String condition, TempTable rows) {
    return session.dialect().syntax().lexicon().names(condition).stream()
        .anyMatch(
            name -> target.table().find(name).isPresent() && rows.table().find(name).isEmpty());
  }
}
