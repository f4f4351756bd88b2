package dev.assay.pipeline.internal.load;

import dev.assay.catalog.ColumnType;
import dev.assay.pipeline.internal.Words;
import dev.assay.pipeline.internal.db.Link;
import dev.assay.pipeline.internal.db.LockWait;
import dev.assay.pipeline.internal.db.StoppedException;
import dev.assay.pipeline.internal.db.StoredColumn;
import dev.assay.pipeline.internal.db.StoredTable;
import dev.assay.pipeline.internal.db.Work;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Makes a quarantine table follow a staging table that has gained or widened a column. No column is
 * dropped, and none changes type unless all its values stay the same.
 *
 * @param staged those of the model's columns that the load stages
 */
record QuarantineColumns(
    StoredTable quarantine, StoredTable model, List<StoredColumn> staged, Link link) {
  /** A reader of the quarantine must not hold up a load, which may well have no row for it. */
  private static final Duration LONGEST_LOCK_WAIT = Duration.ofSeconds(5);

  /** Whether the quarantine can hold every value that could be staged. */
  boolean fit() {
    return missing().isEmpty() && staged.stream().noneMatch(this::isWider);
  }

  /** Alters the table, or says why it cannot take rows with the new columns. */
  Optional<String> follow(Predicate<StoredColumn> isSensitive) throws SQLException {
    String table = link.name(quarantine.name());
    List<String> ddl = new ArrayList<>();
    for (StoredColumn column : missing()) {
      ddl.add(
          "ALTER TABLE %s ADD COLUMN %s %s%s"
              .formatted(table, link.name(column.name()), column.type(), column.collation()));
    }
    for (StoredColumn column : staged.stream().filter(this::isWider).toList()) {
      String name = quarantine.column(column.name()).name();
      ddl.addAll(
          link.vendor()
              .changeType(
                  table,
                  new StoredColumn(
                      name,
                      column.type(),
                      column.collation(),
                      Optional.empty(),
                      StoredColumn.Kind.PLAIN),
                  link));
    }
    Optional<String> refusal =
        missing().stream().anyMatch(isSensitive)
                && link.vendor().hasOtherReaders(quarantine.name(), link)
            ? Optional.of("others can read it, and a new column is sensitive")
            : run(ddl);
    // Without a new column, the rows may fit all the same. Converting them will tell.
    return refusal
        .filter(why -> !missing().isEmpty())
        .map(
            why ->
                "cannot add %s to the quarantine table: %s; first run: %s"
                    .formatted(
                        Words.names(missing().stream().map(StoredColumn::name).toList()),
                        why,
                        String.join("; ", ddl)));
  }

  private Optional<String> run(List<String> ddl) throws SQLException {
    if (!link.transaction().isOwn()
        && !(link.vendor().hasTransactionalDdl() && link.hasSavepoints())) {
      return Optional.of("that could end your transaction");
    }
    Work<Optional<String>> altering =
        () -> {
          for (String statement : ddl) {
            link.execute(statement);
          }
          return Optional.empty();
        };
    try {
      return LockWait.upTo(LONGEST_LOCK_WAIT).inTransaction(link, altering);
    } catch (StoppedException locked) {
      return Optional.of(String.valueOf(locked.getMessage()));
    } catch (SQLException failure) {
      link.transaction().rollback();
      link.requireRunning();
      // Another load may have done it meanwhile.
      boolean isDone =
          new QuarantineColumns(link.resolve(quarantine.name()), model, staged, link).fit();
      return isDone ? Optional.empty() : Optional.of(link.explain(failure));
    }
  }

  private List<StoredColumn> missing() {
    return staged.stream().filter(column -> quarantine.find(column.name()).isEmpty()).toList();
  }

  /** Whether the staged type holds all values of the quarantine's, and more. */
  private boolean isWider(StoredColumn column) {
    ColumnType next = model.table().column(column.name()).type();
    return quarantine
        .table()
        .findColumn(column.name())
        .filter(kept -> TypeWidths.holds(next, kept.type()) && !TypeWidths.holds(kept.type(), next))
        .isPresent();
  }
}
