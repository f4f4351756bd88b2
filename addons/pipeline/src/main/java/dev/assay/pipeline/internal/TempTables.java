package dev.assay.pipeline.internal;

import static java.util.stream.Collectors.joining;

import dev.assay.history.session.WriteSession;
import dev.assay.sql.TableName;
import dev.assay.write.StoredColumn;
import dev.assay.write.Writer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Makes and drops a load's temporary tables. */
final class TempTables {
  private final WriteSession session;
  private final String prefix;
  private final List<String> made = new ArrayList<>();

  TempTables(WriteSession session, String runId) {
    this.session = session;
    this.prefix = "assay_" + runId + "_";
  }

  /** An empty table with these columns, and no constraints. */
  TableName like(List<StoredColumn> columns, boolean withDefaults) throws SQLException {
    String definition =
        columns.stream()
            .map(
                column ->
                    session.name(column.name())
                        + " "
                        + column.type()
                        + column.collation()
                        + column
                            .defaultValue()
                            .filter(
                                value -> withDefaults && column.kind() == StoredColumn.Kind.PLAIN)
                            .map(value -> " DEFAULT " + value)
                            .orElse(""))
            .collect(joining(", ", " (", ")"));
    return create(definition, "");
  }

  /** A table of a query's rows. */
  TempTable copy(String query) throws SQLException {
    return ready(create("", " AS " + query));
  }

  /** Analyzes and counts a table that has been filled. */
  TempTable ready(TableName name) throws SQLException {
    String sql = session.name(name);
    // Where DDL commits, so does ANALYZE.
    if (session.has(Writer.Feature.TRANSACTIONAL_DDL)) {
      session.execute(session.writer().analyze(sql));
    }
    return new TempTable(session.resolve(name), sql, session.count(sql));
  }

  /** Can be repeated, since a rollback may bring the tables back. */
  void drop() throws SQLException {
    for (String table : made) {
      session.writer().dropTemporary(table);
    }
  }

  private TableName create(String definition, String query) throws SQLException {
    TableName name = TableName.of(session.folded(prefix + (made.size() + 1)));
    session.execute(session.writer().createTemporary(session.name(name), definition) + query);
    made.add(session.name(name));
    return name;
  }
}
