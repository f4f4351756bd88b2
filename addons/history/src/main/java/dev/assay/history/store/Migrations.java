package dev.assay.history.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.AssayException;
import dev.assay.dialect.Problem;
import dev.assay.history.session.WriteSession;
import dev.assay.write.Writer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** Creates the history tables, checks their format, and upgrades those of an earlier release. */
public final class Migrations {
  private static final int TRIES = 5;
  private static final Duration PAUSE = Duration.ofMillis(50);

  private Migrations() {}

  public static List<String> ddl(HistoryStore store) throws SQLException {
    return version(store) == 1 ? UpgradeToFormat2.upgrade(store) : Tables.ddl(store);
  }

  /** Gives the format that the tables had, or 0 if there were none. */
  @CanIgnoreReturnValue
  public static int createOrUpgrade(HistoryStore store) throws SQLException {
    int found = version(store);
    WriteSession session = store.session();
    if (found >= Tables.VERSION) {
      return readable(store);
    } else if (session.has(Writer.Feature.TRANSACTIONAL_DDL)) {
      change(store);
    } else if (!session.transaction().isOwn()) {
      throw new AssayException(
          (found == 0 ? "creating" : "upgrading")
              + " the history tables would commit the open transaction");
    } else {
      // H2 does not keep two sessions from altering one table at once, and is mostly in this JVM.
      synchronized (Migrations.class) {
        change(store);
      }
    }
    return found;
  }

  /** The format, if this release can read its logs and loads, whose columns only ever grow. */
  @CanIgnoreReturnValue
  static int readable(HistoryStore store) throws SQLException {
    int version = version(store);
    if (version == 0) {
      throw new AssayException(
          "this database has no history tables%s; call createTables(), or run the statements of ddl()"
              .formatted(store.history().schema.map(name -> " in " + name).orElse("")));
    } else if (version > Tables.VERSION) {
      throw new AssayException(
          "the history tables have format %s, and this release of Assay knows format %s"
              .formatted(version, Tables.VERSION));
    }
    return version;
  }

  /**
   * Upgrades the tables if they are of an earlier release. Nothing else is in an own transaction
   * yet.
   */
  static void requireCurrent(HistoryStore store) throws SQLException {
    if (readable(store) == Tables.VERSION) {
      return;
    }
    if (store.session().transaction().isOwn()) {
      createOrUpgrade(store);
      store.session().transaction().commit();
    } else {
      // In the caller's transaction the tables would stay locked, and a rollback would undo it.
      HistoryStore.useUnchecked(store.history().unmanaged(), Migrations::createOrUpgrade);
      if (readable(store) != Tables.VERSION) {
        throw new AssayException(
            "the history tables were upgraded after your transaction began; run it again");
      }
    }
  }

  /**
   * Even IF NOT EXISTS fails while another process is at the same work, which then needs no repeat.
   */
  private static void change(HistoryStore store) throws SQLException {
    WriteSession session = store.session();
    for (int tries = 1; ; tries++) {
      int version = -1;
      try {
        version = version(store);
        for (String statement : version < Tables.VERSION ? ddl(store) : List.<String>of()) {
          session.execute(statement);
        }
        return;
      } catch (SQLException failure) {
        if (!session.transaction().isOwn() || session.is(Problem.Reach.LOCK, failure)) {
          throw failure;
        }
        String why = session.explain(failure);
        session.transaction().rollback();
        if (tries == TRIES && version == 1) {
          throw new AssayException(
              "cannot upgrade the history tables to format 2: "
                  + why
                  + "; call createTables() as their owner, or run the statements of ddl()");
        } else if (tries == TRIES) {
          throw failure;
        }
        session.watchdog().pause(PAUSE.multipliedBy(tries));
      }
    }
  }

  /** 0 if there are no tables. The version is written last. */
  private static int version(HistoryStore store) throws SQLException {
    WriteSession session = store.session();
    return session
            .dialect()
            .catalog()
            .find(store.name(Tables.FORMAT), session.statements())
            .isEmpty()
        ? 0
        : session
            .rows(
                "SELECT MAX(format_version) FROM " + store.quoted(Tables.FORMAT),
                row -> row.getInt(1))
            .get(0);
  }
}
