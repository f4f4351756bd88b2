package dev.assay.pipeline.internal;

import dev.assay.Check;
import dev.assay.ExpectationResult;
import dev.assay.Expectations;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.catalog.TableColumn;
import dev.assay.history.session.WriteSession;
import dev.assay.history.store.Audit;
import dev.assay.rule.RowRule;
import java.sql.SQLException;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds which of the numbered rows break an audit's checks, and are not accepted. */
record FailingRowQueries(TempTable numbered, Audit audit, Auditor auditor, WriteSession session) {
  static final String ROW = "assay_row";

  /** A check's name, and a query that has its rows' numbers. */
  record Listed(String check, String query) {}

  /** The caller's own query may leave the number out, and then lists nothing. */
  List<Listed> of(List<Check> failed) throws SQLException {
    Suite suite = audit.suite().orElseThrow().withoutChecks().on(numbered.table().name());
    List<Listed> listed = new ArrayList<>();
    for (ExpectationResult result : run(suite.expect(failed))) {
      // A sensitive column masks every column of the caller's query, and so the number too.
      boolean isMasked =
          !suite.sensitiveColumns().isEmpty()
              && result.expectation().segments().isEmpty()
              && number(result).filter(FailingRowQueries::isNumber).isEmpty();
      ExpectationResult found =
          isMasked ? run(unmasked(suite).expect(result.expectation())).get(0) : result;
      if (number(found).filter(FailingRowQueries::isNumber).isPresent()) {
        listed.add(new Listed(found.name(), auditor.unaccepted(audit, found, session.name(ROW))));
      }
    }
    return listed;
  }

  private List<ExpectationResult> run(Suite suite) throws SQLException {
    Validator sameMoment =
        auditor
            .validator(numbered)
            .withSamples(0)
            .withClock(Clock.fixed(audit.result().startedAt(), ZoneOffset.UTC));
    return auditor.validate(sameMoment, suite).results();
  }

  private Optional<TableColumn> number(ExpectationResult result) throws SQLException {
    Optional<String> sql = result.violationsSql();
    return sql.isEmpty()
        ? Optional.empty()
        : session.inZone(audit.zone(), () -> session.describe(sql.get())).findColumn(ROW);
  }

  private static boolean isNumber(TableColumn column) {
    return column.type().family().isNumber();
  }

  /** Safe without samples and groups, since then no cell leaves the database. */
  private Suite unmasked(Suite suite) {
    Suite plain = Expectations.table(numbered.table().name()).inZone(suite.zone());
    for (RowRule condition : suite.scope()) {
      plain = plain.where(Expectations.check(condition));
    }
    return plain;
  }
}
