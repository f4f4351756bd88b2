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
final class Inspection {
  private final LoadSpec spec;
  private final WriteSession session;
  private final Target target;
  private final Scratch scratch;
  private final Auditor auditor;
  private final List<String> key;

  Inspection(LoadSpec spec, WriteSession session, Target target, Scratch scratch, Auditor auditor) {
    this.spec = spec;
    this.session = session;
    this.target = target;
    this.scratch = scratch;
    this.auditor = auditor;
    this.key = target.key(spec.mode());
  }

  Approved approve(Batch staged) throws SQLException {
    if (spec.expectedRows.orElse(staged.rows()) != staged.rows()) {
      throw new Rejection(
          "staging has %s, not the %s expected"
              .formatted(
                  Text.count(staged.rows(), "row"),
                  Text.count(spec.expectedRows.orElseThrow(), "row")));
    }
    Batch rows =
        spec.latestBy.isEmpty()
            ? staged
            : scratch.copy(
                LatestRowPerKey.query(
                    staged, stagedKey(Mapping.of(staged, target.table())), spec.latestBy, session));
    long superseded = staged.rows() - rows.rows();
    Optional<Audit> audit = auditor.staged(rows);
    Optional<Triage> triage =
        spec.quarantine.isPresent()
            ? Triage.of(rows, audit.orElseThrow(), auditor, scratch, session)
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
    Mapping mapping = inTargetTypes(rows, passed);
    Optional<String> partition = partition(mapping.rows());
    boolean isUnproved =
        partition.filter(sql -> readsUnstagedColumn(sql, mapping.rows())).isPresent();
    return new Approved(mapping, triage.map(Triage::bad), superseded, audit, partition, isUnproved);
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
  private Mapping inTargetTypes(Batch rows, Optional<Audit> passed) throws SQLException {
    Mapping staged = Mapping.of(rows, target.table()).withoutEmptyIdentities(key, session);
    if (staged.routes().isEmpty() && rows.rows() > 0) {
      throw new Rejection("staging has no column to publish");
    }
    Batch converted =
        !staged.converts()
            ? rows
            : session.inZone(
                spec.zone(),
                () -> {
                  staged.requireLossless(session);
                  return scratch.copy(
                      "SELECT " + staged.converted(session) + " FROM " + rows.sql());
                });
    if (key.isEmpty()) {
      return new Mapping(converted, staged.routes());
    }
    List<String> stagedKey = stagedKey(staged);
    boolean sameKey =
        staged.routes().stream()
            .noneMatch(route -> route.converts() && key.contains(route.to().name()));
    auditor.requireSoundKey(converted, stagedKey, sameKey ? passed : Optional.empty());
    session.writer().prepareJoin(converted.sql(), session.names(stagedKey));
    return new Mapping(converted, staged.routes());
  }

  private List<String> stagedKey(Mapping mapping) {
    return key.stream().map(mapping::stagedName).toList();
  }

  /** Rejects rows outside the partition, which every rerun would add again. */
  private Optional<String> partition(Batch rows) throws SQLException {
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

  private boolean readsUnstagedColumn(String condition, Batch rows) {
    return session.dialect().syntax().lexicon().names(condition).stream()
        .anyMatch(
            name -> target.table().find(name).isPresent() && rows.table().find(name).isEmpty());
  }
}
