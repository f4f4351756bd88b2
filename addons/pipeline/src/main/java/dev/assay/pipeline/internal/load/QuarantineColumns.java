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
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Makes a quarantine table follow a staging table that has gained a column or changed a type. No
 * column is dropped, and none changes type unless all its values stay the same.
 *
 * @param staged those of the model's columns that the load stages
 */
record QuarantineColumns(
    StoredTable quarantine, StoredTable model, List<StoredColumn> staged, Link link) {
  /** A reader of the quarantine must not hold up a load, which may well have no row for it. */
  private static final Duration LONGEST_LOCK_WAIT = Duration.ofSeconds(5);

  /** Whether the quarantine can hold every value that could be staged. */
  boolean fit() {
    return missing().isEmpty() && staged.stream().noneMatch(this::hasOutgrown);
  }

  /**
   * Gives each outgrown column the staged type where that can be done. Its rows may fit without.
   */
  void changeTypes() throws SQLException {
    Batch stored = new Batch(quarantine, table(), 0);
    for (StoredColumn column : staged.stream().filter(this::hasOutgrown).toList()) {
      StoredColumn kept = quarantine.column(column.name());
      StoredColumn next =
          new StoredColumn(
              kept.name(),
              column.type(),
              column.collation(),
              Optional.empty(),
              StoredColumn.Kind.PLAIN);
      Mapping change = new Mapping(stored, List.of(new Mapping.Route(kept, next, typeOf(column))));
      Optional<String> unused =
          alter(Optional.of(change), link.vendor().changeType(table(), next, link));
    }
  }

  /** Adds the new columns, or says why the table cannot take rows that have them. */
  Optional<String> addMissing(Predicate<StoredColumn> isSensitive) throws SQLException {
    List<StoredColumn> missing = missing();
    if (missing.isEmpty()) {
      return Optional.empty();
    }
    List<String> ddl =
        missing.stream()
            .map(
                column ->
                    "ALTER TABLE %s ADD COLUMN %s %s%s"
                        .formatted(
                            table(), link.name(column.name()), column.type(), column.collation()))
            .toList();
    Optional<String> refusal =
        missing.stream().anyMatch(isSensitive)
                && link.vendor().hasOtherReaders(quarantine.name(), link)
            ? Optional.of("others can read it, and a new column is sensitive")
            : alter(Optional.empty(), ddl);
    // Another load may have added them meanwhile.
    if (new QuarantineColumns(link.resolve(quarantine.name()), model, staged, link)
        .missing()
        .isEmpty()) {
      return Optional.empty();
    }
    return refusal.map(
        why ->
            "cannot add %s to the quarantine table: %s; first run: %s"
                .formatted(
                    Words.names(missing.stream().map(StoredColumn::name).toList()),
                    why,
                    String.join("; ", ddl)));
  }

  /** Runs the statements if the conversion loses nothing, or says why not. */
  private Optional<String> alter(Optional<Mapping> conversion, List<String> ddl)
      throws SQLException {
    if (!link.transaction().isOwn()
        && !(link.vendor().hasTransactionalDdl() && link.hasSavepoints())) {
      return Optional.of("that could end your transaction");
    }
    Work<Optional<String>> altering =
        () -> {
          if (conversion.isPresent()) {
            conversion.get().requireLossless(link);
          }
          for (String statement : ddl) {
            link.execute(statement);
          }
          return Optional.empty();
        };
    try {
      return LockWait.upTo(LONGEST_LOCK_WAIT).inTransaction(link, altering);
    } catch (SQLException | StoppedException | Rejection failure) {
      String why =
          failure instanceof SQLException ofDriver ? link.explain(ofDriver) : failure.getMessage();
      link.transaction().rollback();
      link.requireRunning();
      return Optional.of(String.valueOf(why));
    }
  }

  private List<StoredColumn> missing() {
    return staged.stream().filter(column -> quarantine.find(column.name()).isEmpty()).toList();
  }

  private boolean hasOutgrown(StoredColumn column) {
    return quarantine
        .find(column.name())
        .filter(
            kept ->
                !kept.hasTypeOf(column)
                    && !TypeWidths.holds(
                        quarantine.table().column(kept.name()).type(), typeOf(column)))
        .isPresent();
  }

  private ColumnType typeOf(StoredColumn column) {
    return model.table().column(column.name()).type();
  }

  private String table() {
    return link.name(quarantine.name());
  }
}
