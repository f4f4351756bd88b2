package dev.assay.redshift;

import dev.assay.catalog.CheckException;
import dev.assay.dialect.Statements;
import java.sql.SQLException;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What EXPLAIN tells any user about the tables behind views and the caller's own SQL. */
record QueryPlan(String text) {
  /** The start of a node's line. The other lines quote the query's own values. */
  private static final String NODE = "(?m)^ *(?:-> +)?(?:[A-Z]{2} )?";

  /** A relation under Redshift's own row policies, or Lake Formation's. */
  private static final Pattern SECURE_SCAN = Pattern.compile(NODE + "(RLS|LF) SecureScan\\b");

  private static final Pattern EXTERNAL_SCAN =
      Pattern.compile(NODE + "(S3 \\w+ Scan |Seq Scan .* format:)");

  /** The listing of an external table's partitions, and the filter that picks among them. */
  private static final Pattern PARTITIONS =
      Pattern.compile(NODE + "Seq Scan PartitionInfo of (\\S+).*(?:\\n *Filter: (.*))?");

  /** The parts of a filter that keep nearly every partition. */
  private static final Pattern KEEPS_ALL =
      Pattern.compile("NOT \\(\\S+ IS NULL|\\S+ IS NOT NULL|\\bAND\\b|[() ]");

  private static final Pattern COST = Pattern.compile("cost=[\\d.]+?\\.\\.([\\d.]+)");

  private static final Pattern ROWS = Pattern.compile(" rows=(\\d+) ");

  static QueryPlan of(String query, Statements statements) throws SQLException {
    return new QueryPlan(
        String.join("\n", statements.rows("EXPLAIN " + query, line -> line.getString(1))));
  }

  /** The total cost of the top node. */
  OptionalDouble cost() {
    return COST.matcher(text)
        .results()
        .mapToDouble(cost -> Double.parseDouble(cost.group(1)))
        .findFirst();
  }

  /** The rows of the top node, unless they are a default that stands in for statistics. */
  Optional<Long> rows() {
    return readsExternalTable() || text.contains("Tables missing statistics")
        ? Optional.empty()
        : ROWS.matcher(text)
            .results()
            .map(rows -> Math.round(Double.parseDouble(rows.group(1))))
            .findFirst();
  }

  boolean hasRowPolicy() {
    return SECURE_SCAN.matcher(text).find();
  }

  boolean readsExternalTable() {
    return EXTERNAL_SCAN.matcher(text).find();
  }

  boolean listsPartitions() {
    return PARTITIONS.matcher(text).find();
  }

  void requireNoRowPolicy() {
    if (hasRowPolicy()) {
      throw new CheckException(
          "row-level security may hide rows from this user; use a role with IGNORE RLS, or"
              + " withVisibleRowsOnly()");
    }
  }

  void requirePrunedPartitions() {
    for (MatchResult scan : PARTITIONS.matcher(text).results().toList()) {
      String filter = scan.group(2);
      if (filter == null || KEEPS_ALL.matcher(filter).replaceAll("").isEmpty()) {
        throw Partitions.allWouldBeRead(scan.group(1), "a partition column");
      }
    }
  }
}
