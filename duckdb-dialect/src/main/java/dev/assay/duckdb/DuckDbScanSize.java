package dev.assay.duckdb;

import static dev.assay.duckdb.DuckDbSyntax.SYNTAX;

import dev.assay.catalog.ScanSize;
import dev.assay.catalog.Table;
import dev.assay.dialect.Statements;
import dev.assay.sql.Select;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Estimates a scan from its plan, and from the sizes of the tables that the plan names. */
final class DuckDbScanSize {
  /** In the plan's JSON, what a node says of itself follows its children. */
  private static final Pattern DETAILS =
      Pattern.compile("(?ms)^( *)\"extra_info\": \\{$(.*?)^\\1}");

  private static final Pattern ROWS =
      Pattern.compile("(?m)^ *\"Estimated Cardinality\": \"(\\d+)\"");
  private static final Pattern TABLE = Pattern.compile("(?m)^ *\"Table\": \"(.*)\",?$");
  private static final Pattern FUNCTION = Pattern.compile("(?m)^ *\"Function\": \"(.*)\",?$");

  /** The table functions that know their rows. That of a CSV or JSON file guesses. */
  private static final Set<String> COUNTED =
      Set.of("READ_PARQUET", "PARQUET_SCAN", "RANGE", "GENERATE_SERIES");

  /** A plan names no file, so any view on a URL makes all files suspect. */
  private static final String READS_URLS =
      "FROM duckdb_views() WHERE NOT internal AND contains(sql, '://')";

  private static final String STORED =
      "SELECT estimated_size FROM duckdb_tables() WHERE concat_ws('.', database_name, schema_name, table_name) = ? ORDER BY 1 DESC";

  private DuckDbScanSize() {}

  static Optional<ScanSize> of(Table table, Statements statements) throws SQLException {
    String query = Select.allOf(table.source()).sql(SYNTAX);
    String plan = statements.rows("EXPLAIN (FORMAT JSON) " + query, row -> row.getString(2)).get(0);
    List<Long> steps = ROWS.matcher(plan).results().map(DuckDbScanSize::number).toList();
    long read = 0;
    boolean isFree = true;
    for (String node : DETAILS.matcher(plan).results().map(details -> details.group(2)).toList()) {
      Matcher stored = TABLE.matcher(node);
      Matcher function = FUNCTION.matcher(node);
      if (stored.find()) {
        // A node's rows are those that pass its filter.
        String name = stored.group(1).replaceAll("[\\\\\"]", "");
        List<Long> size = statements.list(STORED, row -> row.getLong(1), name);
        read += size.isEmpty() ? 0 : size.get(0);
        isFree &= !size.isEmpty();
      } else if (function.find()) {
        if (!COUNTED.contains(function.group(1))) {
          return Optional.empty();
        }
        isFree &=
            !node.contains("\"Filters\":") && statements.rows(READS_URLS, row -> true).isEmpty();
      }
    }
    return steps.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new ScanSize(
                steps.get(steps.size() - 1), Math.max(read, Collections.max(steps)), isFree));
  }

  private static long number(MatchResult digits) {
    return Math.round(Double.parseDouble(digits.group(1)));
  }
}
