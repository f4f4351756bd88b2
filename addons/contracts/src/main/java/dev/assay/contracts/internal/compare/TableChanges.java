package dev.assay.contracts.internal.compare;

import dev.assay.Suite;
import dev.assay.addon.Database;
import dev.assay.addon.TableFinder;
import dev.assay.catalog.MissingTableException;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.contracts.Change;
import dev.assay.contracts.internal.checks.PhysicalType;
import dev.assay.contracts.internal.read.ParsedContract;
import dev.assay.contracts.internal.read.Property;
import dev.assay.contracts.internal.read.SchemaObject;
import dev.assay.sql.Source;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Lists how live tables differ from a contract's declarations. */
public final class TableChanges {
  private TableChanges() {}

  public static List<Change> between(ParsedContract contract, Database database) {
    List<Change> changes = new ArrayList<>();
    for (ParsedContract.Part part : contract.parts()) {
      try {
        compare(part.object(), live(part.suite(), database), changes);
      } catch (MissingTableException e) {
        changes.add(
            new Change(
                Change.Impact.BREAKS_CONSUMERS,
                part.object().name(),
                String.valueOf(e.getMessage())));
      }
    }
    return List.copyOf(changes);
  }

  private static Table live(Suite suite, Database database) {
    return suite.source() instanceof Source.Named table
        ? database.read(
            statements ->
                new TableFinder(database.dialect().catalog(), statements).resolve(table.name()))
        : database.rows(suite).table();
  }

  private static void compare(SchemaObject object, Table table, List<Change> changes) {
    Set<TableColumn> unlisted = new LinkedHashSet<>(table.columns());
    for (Property property : object.properties()) {
      String subject = object.name() + "." + property.column();
      Optional<TableColumn> column = table.findColumn(property.column());
      column.ifPresent(unlisted::remove);
      if (column.isEmpty()) {
        changes.add(
            new Change(Change.Impact.BREAKS_CONSUMERS, subject, "the table has no such column"));
      } else if (!property.type().includes(column.get().type())) {
        String types = PhysicalType.of(column.get().type()) + ", not " + property.type().words();
        changes.add(new Change(Change.Impact.BREAKS_CONSUMERS, subject, "the type is " + types));
      } else if (property.isRequired() && !column.get().notNull()) {
        changes.add(
            new Change(
                Change.Impact.COMPATIBLE,
                subject,
                "the column is required, but not declared NOT NULL"));
      }
    }
    for (TableColumn column : unlisted) {
      changes.add(
          new Change(
              Change.Impact.COMPATIBLE,
              object.name() + "." + column.name(),
              "the contract does not list this column"));
    }
  }
}
