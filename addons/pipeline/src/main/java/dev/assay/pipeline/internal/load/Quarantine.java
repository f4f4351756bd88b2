package dev.assay.pipeline.internal.load;

import dev.assay.AssayException;
import dev.assay.pipeline.internal.Words;
import dev.assay.pipeline.internal.db.Link;
import dev.assay.pipeline.internal.db.StoredColumn;
import dev.assay.pipeline.internal.db.StoredTable;
import dev.assay.sql.TableName;
import dev.assay.text.Text;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The table that keeps bad rows: the staged columns, and four of Assay's. */
final class Quarantine {
  private static final int FORMAT = 1;
  private static final String RUN = "assay_run_id";
  private static final String TIME = "assay_quarantined_at";
  private static final String VERSION = "assay_format";
  private static final List<String> OWN = List.of(Triage.REASONS, RUN, TIME, VERSION);

  private final StoredTable table;
  private final Link link;

  /** Why the table cannot take this load's rows. That stops only a load that has some for it. */
  private final Optional<String> obstacle;

  private Quarantine(StoredTable table, Optional<String> obstacle, Link link) {
    this.obstacle = obstacle;
    this.table = table;
    this.link = link;
  }

  /** Finds, extends or creates the table. Nothing else of the load's is in the transaction yet. */
  static Quarantine open(LoadSpec spec, Staging staging, Link link) throws SQLException {
    TableName name = spec.quarantine.orElseThrow().table();
    Predicate<StoredColumn> isSensitive =
        column -> spec.sensitiveColumns().anyMatch(column.name()::equalsIgnoreCase);
    Optional<StoredTable> found = link.find(name);
    StoredTable table =
        found.isPresent()
            ? found.get()
            : create(name, staging.shape(), staging.columns().stream().anyMatch(isSensitive), link);
    List<String> missing = OWN.stream().filter(column -> table.find(column).isEmpty()).toList();
    if (!missing.isEmpty()) {
      throw new Rejection("the quarantine table %s lacks %s".formatted(name, Words.names(missing)));
    }
    QuarantineColumns columns =
        new QuarantineColumns(table, staging.model(), staging.columns(), link);
    if (columns.fit()) {
      return new Quarantine(table, Optional.empty(), link);
    }
    columns.changeTypes();
    Optional<String> obstacle = columns.addMissing(isSensitive);
    return new Quarantine(link.resolve(name), obstacle, link);
  }

  private static StoredTable create(TableName name, String shape, boolean isSensitive, Link link)
      throws SQLException {
    List<String> parts = new ArrayList<>();
    for (String part : name.parts()) {
      parts.add(link.folded(part));
    }
    String ddl =
        """
        CREATE TABLE %s AS SELECT staged.*, CAST(NULL AS VARCHAR(%s)) AS %s, \
        CAST(NULL AS VARCHAR(32)) AS %s, CAST(NULL AS TIMESTAMP) AS %s, CAST(NULL AS INTEGER) AS %s \
        FROM (%s) AS staged"""
            .formatted(
                link.name(new TableName(parts)),
                Triage.REASON_BYTES,
                Triage.REASONS,
                RUN,
                TIME,
                VERSION,
                shape);
    if (!link.transaction().isOwn() && !link.vendor().hasTransactionalDdl()) {
      throw new AssayException(
          "creating the quarantine table would commit your transaction; first run: " + ddl);
    }
    try {
      link.execute(ddl);
    } catch (SQLException failure) {
      // Another load may have created it meanwhile.
      link.transaction().rollback();
      if (!link.transaction().isOwn() || link.find(name).isEmpty()) {
        throw failure;
      }
      return link.resolve(name);
    }
    StoredTable table = link.resolve(name);
    if (isSensitive && !link.vendor().hideFromOthers(table.name(), link)) {
      link.execute("DROP TABLE " + link.name(table.name()));
      throw new AssayException(
          "default privileges would show the quarantine's sensitive columns to others; create it yourself, and choose its readers: "
              + ddl);
    }
    return table;
  }

  /** Adds the rows, with every value as it was staged. */
  void add(Batch bad, String runId, Instant time, ZoneId zone) throws SQLException {
    if (obstacle.isPresent()) {
      throw new AssayException(obstacle.get());
    }
    Mapping mapping = Mapping.of(bad, table);
    List<String> columns =
        Stream.concat(
                mapping.routes().stream().map(route -> route.to().name()),
                Stream.of(RUN, TIME, VERSION).map(name -> table.column(name).name()))
            .toList();
    String sql =
        "INSERT INTO %s (%s) SELECT %s, %s, %s, %s FROM %s"
            .formatted(
                link.name(table.name()),
                link.names(columns),
                mapping.converted(link),
                link.text(runId),
                link.timestamp(time),
                FORMAT,
                bad.sql());
    long added =
        link.inZone(
            zone,
            () -> {
              try {
                mapping.requireLossless(link);
              } catch (Rejection misfit) {
                throw misfit.within(
                    "the quarantine table %s needs the staged types, which the load could not give it: "
                        .formatted(table.name()));
              }
              return link.execute(sql);
            });
    if (added != bad.rows()) {
      throw new AssayException(
          "the quarantine table took %s of %s".formatted(added, Text.count(bad.rows(), "row")));
    }
  }
}
