package dev.assay.redshift;

import static dev.assay.redshift.RedshiftSyntax.SYNTAX;

import dev.assay.catalog.Table;
import dev.assay.dialect.Snapshot;
import dev.assay.dialect.Statements;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run's settings, and its guards against rows and values that Redshift would not show. */
final class RedshiftSnapshot implements Snapshot {
  /** The dialect's own settings. */
  record Choices(Optional<String> queryGroup, boolean readOnly, boolean readsAllPartitions) {}

  private final Choices choices;
  private final Snapshot.Options options;
  private final Statements statements;
  private @Nullable MaskingPolicies masks;
  private boolean hasLookedAgain;

  RedshiftSnapshot(Choices choices, Snapshot.Options options, Statements statements) {
    this.choices = choices;
    this.options = options;
    this.statements = statements;
  }

  @Override
  public Undo enter() throws SQLException {
    // Both drivers give a session the JVM's time zone.
    Map<String, String> settings =
        new LinkedHashMap<>(Map.of("timezone", text(Settings.zone(options.zone()))));
    Optional<Long> timeout = options.timeoutMillis();
    if (timeout.isPresent() && isStricterThanSessions(timeout.get())) {
      settings.put("statement_timeout", timeout.get().toString());
    }
    choices.queryGroup().ifPresent(name -> settings.put("query_group", text(name)));
    return options.ownsTransaction() ? enterOwn(settings) : enterCallers(settings);
  }

  private boolean isStricterThanSessions(long millis) throws SQLException {
    long ofSession = Settings.millis("statement_timeout", statements);
    if (options.ownsTransaction()) {
      // The question began a transaction, and the run's must be read-only from its start.
      statements.connection().rollback();
    }
    return ofSession == 0 || millis < ofSession;
  }

  /** Redshift has no weaker level, whatever the driver reports. */
  @Override
  public boolean isRepeatable() {
    return true;
  }

  /** Only administrators can list row policies, but anyone's plan shows that one applies. */
  @Override
  public void admit(Table table) throws SQLException {
    if (!options.visibleRowsOnly()) {
      QueryPlan.of(print(anyRowOf(table.source())), statements).requireNoRowPolicy();
    }
  }

  /** Stops a query that would see less than is stored, or run up a bill that nobody asked for. */
  @Override
  public Undo admit(Select select) throws SQLException {
    Select.Printed query = select.printed(SYNTAX);
    QueryPlan plan = QueryPlan.of(query.sql(), statements);
    if (!choices.readsAllPartitions()) {
      plan.requirePrunedPartitions();
    }
    if (options.visibleRowsOnly()) {
      return () -> {};
    }
    plan.requireNoRowPolicy();
    if (masks == null) {
      masks = MaskingPolicies.of(statements);
    }
    masks.requireNoneIn(query, statements);
    // By default Spectrum nulls, cuts or drops any number of values that do not fit their columns.
    return plan.readsExternalTable()
        ? Settings.change("spectrum_query_maxerror", "0", statements)
        : () -> {};
  }

  /**
   * A TRUNCATE shows in every open transaction at once, and the catalog keeps no trace of it. So a
   * run that finds no rows looks once more.
   */
  @Override
  public boolean isStale(Verifier run) throws SQLException {
    if (wasReloaded(run)) {
      return true;
    } else if (!options.ownsTransaction() || !run.foundNoRows() || hasLookedAgain) {
      return false;
    }
    hasLookedAgain = true;
    run.renew();
    boolean unused = run.runAgain();
    return wasReloaded(run);
  }

  /**
   * A table's lock holds off a TRUNCATE from its first read on. After an earlier one it has no row
   * in this snapshot, whatever has been loaded since.
   */
  private boolean wasReloaded(Verifier run) throws SQLException {
    List<String> emptyReads = options.ownsTransaction() ? emptyReads() : List.of();
    if (emptyReads.isEmpty()) {
      return false;
    }
    run.renew();
    try {
      for (String query : emptyReads) {
        if (statements.query(query, 0, ResultSet::next)) {
          return true;
        }
      }
      return false;
    } catch (SQLException droppedMeanwhile) {
      return true;
    }
  }

  /** A query for any row of each table that this transaction has read, and sees as empty. */
  private List<String> emptyReads() throws SQLException {
    List<String> empty = new ArrayList<>();
    for (LocalRelation table : LocalRelation.locked(statements)) {
      if (table.isTable()
          && table.mayReadAll()
          && IdentifierCase.firstFolded(table.name().parts(), statements).isEmpty()) {
        String query = print(anyRowOf(new Source.Named(table.name())).limit(1));
        if (!statements.query(query, 0, ResultSet::next)) {
          empty.add(query);
        }
      }
    }
    return empty;
  }

  private Undo enterOwn(Map<String, String> settings) throws SQLException {
    Connection connection = statements.connection();
    boolean wasReadOnly = connection.isReadOnly();
    // With auto-commit off, both drivers then start with BEGIN READ ONLY.
    connection.setReadOnly(choices.readOnly());
    try {
      for (Map.Entry<String, String> setting : settings.entrySet()) {
        Settings.set(setting.getKey(), setting.getValue(), statements);
      }
    } catch (SQLException refused) {
      connection.rollback();
      connection.setReadOnly(wasReadOnly);
      throw refused;
    }
    return () -> connection.setReadOnly(wasReadOnly);
  }

  private Undo enterCallers(Map<String, String> settings) throws SQLException {
    List<Undo> changes = new ArrayList<>();
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      changes.add(Settings.change(setting.getKey(), setting.getValue(), statements));
    }
    return () -> {
      for (Undo change : changes) {
        change.run();
      }
    };
  }

  private static Select anyRowOf(Source source) {
    return Select.of(List.of(Expr.literal(1)), source);
  }

  private static String print(Select select) {
    return select.sql(SYNTAX);
  }

  private static String text(String value) {
    return SYNTAX.lexicon().text(value);
  }
}
