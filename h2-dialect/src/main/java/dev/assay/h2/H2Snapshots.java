package dev.assay.h2;

import dev.assay.catalog.Table;
import dev.assay.dialect.Snapshots;
import dev.assay.dialect.Statements;
import dev.assay.dialect.Transactions.Entry;
import dev.assay.dialect.Transactions.Undo;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** H2 has no read-only transactions and no local settings, so a run rolls back and resets. */
final class H2Snapshots implements Snapshots {
  private final Entry entry;
  private final Statements statements;
  private Optional<H2Screen> latest = Optional.empty();
  private boolean renewed;

  H2Snapshots(Entry entry, Statements statements) {
    this.entry = entry;
    this.statements = statements;
  }

  @Override
  public Undo enter() throws SQLException {
    H2Mode mode = H2Mode.supported(statements);
    boolean own = entry.ownsTransaction();
    H2Isolation found = H2Isolation.of(statements);
    Connection connection = statements.connection();
    String zone = H2Transactions.setting("TIME ZONE", statements);
    // H2 counts this as a change, so the watch starts after it.
    setZone(entry.zone().normalized().getId());
    H2Screen screen =
        new H2Screen(statements, mode, own ? H2Isolation.SNAPSHOT : found, new H2Watch(statements));
    statements.screenWith(screen);
    latest = Optional.of(screen);
    // A change of level commits, so it is only for a transaction of Assay's own.
    if (own) {
      connection.setTransactionIsolation(H2Isolation.SNAPSHOT.level());
    }
    return () -> {
      setZone(zone);
      if (own) {
        connection.setTransactionIsolation(found.level());
      }
    };
  }

  @Override
  public void admit(Table table) {
    latest.ifPresent(screen -> screen.watch().expect(table));
  }

  @Override
  public boolean isStale(Verifier run) throws SQLException {
    if (latest.orElseThrow().watch().sawRedefinition()) {
      return true;
    }
    // A table that is younger than the snapshot gives the same answers twice, but is not part of
    // it.
    boolean renews = entry.ownsTransaction() && !renewed && doubtsRows();
    renewed |= renews;
    return renews;
  }

  @Override
  public boolean doubtsRows() {
    H2Screen screen = latest.orElseThrow();
    return screen.isolation().keepsSnapshot() && screen.watch().doubtsRows();
  }

  private void setZone(String zone) throws SQLException {
    statements.execute("SET TIME ZONE " + new H2Syntax().lexicon().text(zone));
  }
}
