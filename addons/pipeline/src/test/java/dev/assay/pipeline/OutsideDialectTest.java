package dev.assay.pipeline;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.AssayException;
import dev.assay.catalog.Table;
import dev.assay.dialect.Catalog;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Product;
import dev.assay.dialect.Snapshot;
import dev.assay.dialect.Statements;
import dev.assay.pipeline.history.History;
import dev.assay.pipeline.history.LoadRecord;
import dev.assay.pipeline.history.Transition;
import dev.assay.pipeline.history.Violation;
import dev.assay.postgres.PostgresDialect;
import dev.assay.sql.Syntax;
import dev.assay.sql.TableName;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import dev.assay.support.Users;
import dev.assay.write.IdentityCounter;
import dev.assay.write.Locks;
import dev.assay.write.StoredColumn;
import dev.assay.write.TableTraits;
import dev.assay.write.WriteCatalog;
import dev.assay.write.Writer;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** A dialect that Assay does not know needs only the public interfaces to load and record. */
class OutsideDialectTest {
  private static final Dialect POSTGRES = new PostgresDialect();

  @Test
  void aDialectWithItsOwnWriterMergesQuarantinesAndRecords() {
    try (TestDatabase db = Users.on(Engine.POSTGRES)) {
      db.execute("INSERT INTO staging (id) VALUES (8)");
      Dialect dialect = new Outside(statements -> Optional.of(new SmallWriter(statements)));
      List<Transition> heard = new ArrayList<>();
      History history = History.on(db.dataSource()).withDialect(dialect).notifying(heard::addAll);
      history.createTables();
      Load load =
          Loads.LOAD
              .expecting(column("name").notNull())
              .quarantiningIn("bad", rows(1))
              .recordingIn(history)
              .withDialect(dialect)
              .mergeByRows("id");

      assertThat(load.run(db.dataSource()))
          .hasToString("3 staged: 1 inserted, 1 updated, 1 held back; 0 deleted");
      assertThat(Users.in(db)).isEqualTo(Users.MERGED);
      assertThat(Users.lines(db, "SELECT id, assay_reasons FROM bad"))
          .containsExactly("8 name not null");
      assertThat(history.violations().open().list(9))
          .map(Violation::rowKey)
          .containsExactly(Optional.of("8"));

      db.execute("UPDATE staging SET name = 'Hal' WHERE id = 8");
      load.run(db.dataSource());

      assertThat(history.violations().open().count()).isZero();
      assertThat(history.loads("users", 9)).map(LoadRecord::rowsPublished).containsExactly(2L, 3L);
      assertThat(heard)
          .map(Transition::kind)
          .containsExactly(Transition.Kind.QUARANTINED, Transition.Kind.RECOVERED);
    }
  }

  @Test
  void aDialectWithoutAWriterIsRefusedByName() {
    try (TestDatabase db = Users.on(Engine.H2)) {
      Dialect readOnly = new Outside(statements -> Optional.empty());
      String refusal =
          "loads and history need a dialect that can write, and that of Elsewhere cannot; the history can be kept in another database";

      assertThatThrownBy(() -> Loads.LOAD.withDialect(readOnly).append().run(db.dataSource()))
          .isInstanceOf(AssayException.class)
          .hasMessage(refusal);
      assertThatThrownBy(() -> History.on(db.dataSource()).withDialect(readOnly).createTables())
          .isInstanceOf(AssayException.class)
          .hasMessage(refusal);
      assertThat(Users.in(db)).isEqualTo(Users.BEFORE);
    }
  }

  /** Reads as PostgreSQL does, under another name. */
  private record Outside(Function<Statements, Optional<Writer>> writers) implements Dialect {
    @Override
    public String name() {
      return "Elsewhere";
    }

    @Override
    public boolean recognises(Product product) {
      return false;
    }

    @Override
    public Syntax syntax() {
      return POSTGRES.syntax();
    }

    @Override
    public Catalog catalog() {
      return POSTGRES.catalog();
    }

    @Override
    public Snapshot snapshot(Snapshot.Options options, Statements statements) {
      return POSTGRES.snapshot(options, statements);
    }

    @Override
    public Optional<Savepoints> savepoints() {
      return POSTGRES.savepoints();
    }

    @Override
    public Optional<Writer> writer(Statements statements) {
      return writers.apply(statements);
    }
  }

  /** Implements only the methods that have no default. */
  private record SmallWriter(Statements statements) implements Writer, WriteCatalog, Locks {
    @Override
    public Set<Feature> features() {
      return Set.of(Feature.READ_COMMITTED, Feature.TRANSACTIONAL_DDL, Feature.JOINS_IN_DML);
    }

    @Override
    public WriteCatalog catalog() {
      return this;
    }

    @Override
    public Locks locks() {
      return this;
    }

    @Override
    public Map<String, String> checkSettings(ZoneId zone) {
      return Map.of("timezone", zone.normalized().equals(ZoneOffset.UTC) ? "UTC" : zone.getId());
    }

    @Override
    public String setting(String name) throws SQLException {
      return statements.rows("SHOW " + name, row -> row.getString(1)).get(0);
    }

    @Override
    public String assignment(String name, String value) {
      return "SET LOCAL " + name + " TO '" + value + "'";
    }

    @Override
    public void dropTemporary(String table) throws SQLException {
      statements.execute("DROP TABLE IF EXISTS " + table);
    }

    @Override
    public List<String> changeType(String table, StoredColumn column) {
      return List.of();
    }

    @Override
    public List<StoredColumn> columns(Table table) throws SQLException {
      return statements.list(
          """
          SELECT attname, format_type(atttypid, atttypmod), '', NULL, 'PLAIN' FROM pg_attribute
          WHERE attrelid = CAST(? AS regclass) AND attnum > 0 ORDER BY attnum""",
          StoredColumn::read,
          table.name().orElseThrow().sql(POSTGRES.syntax()));
    }

    @Override
    public TableTraits traits(TableName table) {
      return new TableTraits(true, false, false, List.of(), List.of());
    }

    @Override
    public Optional<IdentityCounter> counter(TableName table, StoredColumn column) {
      return Optional.empty();
    }

    @Override
    public List<View> views(String names) {
      return List.of();
    }

    @Override
    public boolean hasOtherReaders(TableName table) {
      return false;
    }

    @Override
    public String sessionId() {
      return "pg_backend_pid()";
    }

    @Override
    public void lock(TableName table) throws SQLException {
      statements.execute("LOCK TABLE " + table.sql(POSTGRES.syntax()) + " IN EXCLUSIVE MODE");
    }
  }
}
