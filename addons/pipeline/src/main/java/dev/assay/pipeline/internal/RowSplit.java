package dev.assay.pipeline.internal;

import dev.assay.Check;
import dev.assay.Expectations;
import dev.assay.Outcome;
import dev.assay.history.session.Strings;
import dev.assay.history.session.WriteSession;
import dev.assay.history.store.Audit;
import dev.assay.history.store.Tables;
import dev.assay.rule.BadRows;
import dev.assay.rule.Description;
import dev.assay.rule.Rows;
import dev.assay.rule.SetRule;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Staged rows, parted into the good and the bad by the checks' own violation queries.
 *
 * @param bad with their reasons in one more column
 */
record RowSplit(TempTable good, TempTable bad) {
  static final String REASONS = "assay_reasons";
  static final int REASON_BYTES = 65_535;

  /** Parts the rows by the blocking checks that failed on some of them, if any did. */
  static Optional<RowSplit> of(
      TempTable rows, Audit audit, Auditor auditor, TempTables tempTables, WriteSession session)
      throws SQLException {
    List<Check> failed =
        audit.results().stream()
            .filter(result -> result.outcome() == Outcome.FAIL && result.failingRows().isPresent())
            .map(result -> withoutRowNumber(result.expectation(), rows))
            .toList();
    if (failed.isEmpty()) {
      return Optional.empty();
    }
    String columns = session.names(rows.table().columnNames());
    String row = session.name(FailingRowQueries.ROW);
    TempTable numbered =
        tempTables.copy(
            "SELECT %s, ROW_NUMBER() OVER () AS %s FROM %s".formatted(columns, row, rows.sql()));
    List<FailingRowQueries.Listed> listed =
        new FailingRowQueries(numbered, audit, auditor, session).of(failed);
    if (listed.isEmpty()) {
      return Optional.empty();
    }
    TempTable reasons =
        session.inZone(audit.zone(), () -> tempTables.copy(reasons(listed, session)));
    session.writer().prepareJoin(reasons.sql(), row);
    String joined =
        " FROM %1$s LEFT JOIN %2$s ON %1$s.%3$s = %2$s.%3$s WHERE %2$s.%3$s IS "
            .formatted(numbered.sql(), reasons.sql(), row);
    return Optional.of(
        new RowSplit(
            tempTables.copy("SELECT " + columns + joined + "NULL"),
            tempTables.copy(
                "SELECT " + columns + ", " + session.name(REASONS) + joined + "NOT NULL")));
  }

  /** A query for each bad row's number, with the names of the checks that it breaks. */
  private static String reasons(List<FailingRowQueries.Listed> listed, WriteSession session) {
    String row = session.name(FailingRowQueries.ROW);
    List<String> queries = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (FailingRowQueries.Listed each : listed) {
      int number = queries.size();
      queries.add(
          "SELECT %s, %s AS broken FROM (%s) AS failing".formatted(row, number, each.query()));
      String name = session.text("; " + Strings.truncate(each.check(), Tables.NAME_BYTES));
      names.add("COALESCE(MAX(CASE WHEN broken = %s THEN %s END), '')".formatted(number, name));
    }
    return """
        SELECT %1$s, %2$s AS %3$s FROM (
          SELECT %1$s, SUBSTRING(%4$s FROM 3) AS names FROM (%5$s) AS marked GROUP BY %1$s) AS named"""
        .formatted(
            row,
            session.fitted("names", REASON_BYTES),
            session.name(REASONS),
            String.join(" || ", names),
            String.join("\nUNION ALL\n", queries));
  }

  /** A check on whole rows would find every numbered row unique. */
  private static Check withoutRowNumber(Check check, TempTable rows) {
    Description described = check.rule().describe();
    return described.equals(Expectations.noDuplicateRows().rule().describe())
        ? check.withRule(new Duplicates(described, rows.table().columnNames()))
        : check;
  }

  private record Duplicates(Description describe, List<String> columns) implements SetRule {
    @Override
    public BadRows badRows(Rows rows) {
      return rows.sharingKey(rows.columns(columns), BadRows.Nulls.EQUAL, false);
    }
  }
}
