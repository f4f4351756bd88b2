package dev.assay.history.store;

import static dev.assay.history.store.HistoryColumns.column;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.AssayException;
import dev.assay.dialect.Catalog;
import dev.assay.dialect.Problem;
import dev.assay.history.session.WriteSession;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Expr;
import dev.assay.write.Writer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** Creates the history tables, checks their format, and upgrades those of an earlier release. */
public final class Migrations {
  private static final int TRIES = 5;
  private static final Duration PAUSE = Duration.ofMillis(50);

  private Migrations() {}

  public static boolean exist(HistoryStore store) throws SQLException {
    return version(store) > 0;
  }

  public static List<String> ddl(HistoryStore store) throws SQLException {
    return version(store) == 1 ? UpgradeToFormat2.statements(store) : Tables.ddl(store);
  }

  /** Gives the format that the tables had, or 0 if there were none. */
  @CanIgnoreReturnValue
  public static int createOrUpgrade(HistoryStore store) throws SQLException {
    int found = version(store);
    WriteSession session = store.session();
    if (found >= Tables.VERSION) {
      return requireReadable(store);
    } else if (session.has(Writer.Feature.TRANSACTIONAL_DDL)) {
      migrate(store);
    } else if (!session.transaction().isOwn()) {
      throw new AssayException(
          (found == 0 ? "creating" : "upgrading")
              + " the history tables would commit the open transaction");
    } else {
      // Without transactional DDL, two sessions may alter a table at once. Most are in this JVM.
      synchronized (Migrations.class) {
        migrate(store);
      }
    }
    return found;
  }

  /** Gives the stored format, unless it is too new. Logs and loads only ever gain columns. */
  @CanIgnoreReturnValue
  static int requireReadable(HistoryStore store) throws SQLException {
    int version = version(store);
    if (version == 0) {
      throw new AssayException(
          "this database has no history tables%s; call createTables(), or run the statements of ddl()"
              .formatted(store.settings().schema.map(name -> " in " + name).orElse("")));
    } else if (version > Tables.VERSION) {
      throw new AssayException(
          "the history tables have format %s, and this release of Assay knows format %s"
              .formatted(version, Tables.VERSION));
    }
    return version;
  }

  /** Upgrades tables of an earlier release. An upgrade commits, so this precedes all other work. */
  static void requireCurrent(HistoryStore store) throws SQLException {
    if (requireReadable(store) == Tables.VERSION) {
      return;
    }
    if (store.session().transaction().isOwn()) {
      createOrUpgrade(store);
      store.session().transaction().commit();
    } else {
      // In the caller's transaction the tables would stay locked, and a rollback would undo it.
      HistoryStore.useUnchecked(store.settings().unmanaged(), Migrations::createOrUpgrade);
      if (requireReadable(store) != Tables.VERSION) {
        throw new AssayException(
            "the history tables were upgraded after your transaction began; run it again");
      }
    }
  }

  /**
   * Adds the table of marks to a history from before incremental runs. It is no new format, so that
   * earlier releases, and users who may not create tables, can go on recording.
   */
  static void requireMarks(HistoryStore store) throws SQLException {
    WriteSession session = store.session();
    for (int tries = 1;
        session.dialect().catalog().find(store.name(Tables.MARKS), session.statements()).isEmpty();
        tries++) {
      String advice =
          "; run once as the owner of the history tables, or run the statements of ddl()";
      if (!session.transaction().isOwn() || tries > TRIES) {
        throw new AssayException("cannot add the table " + Tables.MARKS + advice);
      }
      try {
        session.execute(Tables.marks(store));
        session.transaction().commit();
      } catch (SQLException failure) {
        String why = session.explain(failure);
        session.transaction().rollback();
        if (tries == TRIES) {
          throw new AssayException("cannot add the table " + Tables.MARKS + ": " + why + advice);
        }
        session.watchdog().pause(PAUSE.multipliedBy(tries));
      }
    }
  }

  /** Retries, since even IF NOT EXISTS fails while another process runs the same DDL. */
  private static void migrate(HistoryStore store) throws SQLException {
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
    Catalog catalog = session.dialect().catalog();
    if (catalog.find(store.name(Tables.FORMAT), session.statements()).isEmpty()) {
      return 0;
    }
    List<Expr> latest = List.of(Aggregation.MAX.of(column("format_version")));
    return session.rows(store.all(Tables.FORMAT).items(latest), row -> row.getInt(1)).get(0);
  }
}
