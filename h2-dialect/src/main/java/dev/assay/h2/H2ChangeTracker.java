package dev.assay.h2;

import dev.assay.catalog.Table;
import dev.assay.dialect.Statements;
import dev.assay.sql.TableName;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Notices when something that a run reads is replaced. H2's snapshots cover rows and not names, and
 * a table has no identity that SQL can see: even its id is used again. So a table that was written
 * to may as well be a new one, and only its rows can tell.
 */
final class H2ChangeTracker {
  private final Statements statements;
  private final H2Objects atStart;
  private final Set<H2Object> watched = new LinkedHashSet<>();
  private final Map<TableName, Optional<Table>> columns = new HashMap<>();
  private H2Objects current;
  private long tableReads;
  private boolean redefined;
  private boolean inDoubt;

  /** Starts to watch, which must be before the snapshot is taken. */
  H2ChangeTracker(Statements statements) throws SQLException {
    this.statements = statements;
    atStart = new H2Objects(statements);
    current = atStart;
  }

  /** Notes the columns that the run is planned for. */
  void expect(Table table) {
    table.name().ifPresent(name -> columns.putIfAbsent(name, Optional.of(table)));
  }

  /** The objects as they are now. */
  H2Objects look() throws SQLException {
    H2Objects before = current;
    current = before.now(statements);
    if (!current.isOfSameMoment(before)) {
      watched.forEach(this::compare);
      for (Map.Entry<TableName, Optional<Table>> noted : columns.entrySet()) {
        redefined |= !find(noted.getKey()).equals(noted.getValue());
      }
    }
    return current;
  }

  /** Notes what the statement that is about to be sent reads. */
  void add(Set<H2Object> used) throws SQLException {
    for (H2Object object : used) {
      Optional<H2Object> original = atStart.inPlaceOf(object);
      if (original.isEmpty()) {
        redefined = true;
      } else if (watched.add(original.get())) {
        compare(original.get());
      }
      if (object.isTable()) {
        tableReads++;
        if (!columns.containsKey(object.fullName())) {
          columns.put(object.fullName(), find(object.fullName()));
        }
      }
    }
  }

  /** Whether the run was planned for definitions that are gone. */
  boolean sawRedefinition() throws SQLException {
    look();
    return redefined;
  }

  /** Whether the rows that were read may be those of two moments. One read of one table is not. */
  boolean doubtsRows() {
    return tableReads > 1
        && !current.isOfSameMoment(atStart)
        && (inDoubt || watched.stream().anyMatch(atStart::hasTwin));
  }

  private void compare(H2Object original) {
    Optional<H2Object> now = current.inPlaceOf(original);
    redefined |= !now.map(H2Object::definition).equals(Optional.of(original.definition()));
    inDoubt |= !now.equals(Optional.of(original));
  }

  private Optional<Table> find(TableName name) throws SQLException {
    return new H2Catalog().find(name, statements);
  }
}
