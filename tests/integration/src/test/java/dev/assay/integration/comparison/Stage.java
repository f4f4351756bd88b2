package dev.assay.integration.comparison;

import dev.assay.addon.JdbcStatements;
import dev.assay.dialect.Statements;
import dev.assay.integration.trino.TrinoSchema;
import dev.assay.support.Engine;
import dev.assay.support.RedshiftDatabase;
import dev.assay.support.TestDatabase;
import dev.assay.testkit.internal.contract.FixtureTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;

/** A database that holds one world at a time, among settings that must change no answer. */
final class Stage implements AutoCloseable {
  private static final List<String> LOCALES = List.of("en-US", "tr-TR", "de-DE", "ar-EG", "th-TH");
  private static final List<String> COLLATIONS = List.of("C", "POSIX", "tr-x-icu", "sv-x-icu");

  private final TimeZone ownZone = TimeZone.getDefault();
  private final Locale ownLocale = Locale.getDefault();
  private final List<String> settings = new ArrayList<>();
  private final Runnable cleanUp;
  private final Connection connection;

  Stage(Target engine) throws SQLException {
    if (engine == Target.TRINO) {
      List<TrinoSchema> schemas = List.of(new TrinoSchema(World.SCHEMA), new TrinoSchema("decoys"));
      cleanUp = () -> schemas.forEach(TrinoSchema::close);
      connection = schemas.get(0).dataSource().getConnection();
      return;
    }
    TestDatabase database = Engine.valueOf(engine.name()).create();
    cleanUp = database::close;
    database.execute("CREATE SCHEMA " + World.SCHEMA, "CREATE SCHEMA decoys");
    if (database instanceof RedshiftDatabase redshift) {
      redshift.ignoreTrailingBlanks();
    } else if (engine == Target.DUCKDB) {
      database.execute("CREATE TYPE public.quantity AS integer");
    } else {
      database.execute("CREATE DOMAIN public.quantity AS integer");
    }
    if (engine == Target.POSTGRES) {
      database.execute("CREATE TYPE public.mood AS ENUM (" + Kind.LABELS + ")");
    }
    connection = database.connect();
  }

  Connection connection() {
    return connection;
  }

  /** Replaces the tables with the world's, and draws the settings of the JVM and the session. */
  void set(World world) throws SQLException {
    restoreJvm();
    Statements sql = new JdbcStatements(connection);
    for (String schema : List.of(World.SCHEMA, "decoys")) {
      sql.execute("DROP TABLE IF EXISTS " + schema + "." + World.TABLE);
      sql.execute("DROP TABLE IF EXISTS " + schema + "." + World.PARENT);
    }
    settings.clear();
    if (world.engine() == Target.H2) {
      apply("SET COLLATION " + world.oneOf(List.of("\"OFF\"", "TURKISH STRENGTH IDENTICAL")));
    }
    sql.execute("CREATE TABLE decoys." + World.TABLE + " (id integer)");
    sql.execute("CREATE TABLE decoys." + World.PARENT + " (id integer)");
    create(world, World.TABLE, world.rows());
    create(world, World.PARENT, world.parents());
    if (world.engine() == Target.POSTGRES) {
      refine(world);
    }
    setSession(world);
    TimeZone.setDefault(TimeZone.getTimeZone(world.oneOf(World.ZONES)));
    Locale.setDefault(Locale.forLanguageTag(world.oneOf(LOCALES)));
    settings.add("JVM in " + TimeZone.getDefault().getID() + " and " + Locale.getDefault());
  }

  private void create(World world, String name, List<Row> rows) throws SQLException {
    FixtureTable table =
        FixtureTable.named(World.SCHEMA + "." + name)
            .with('"' + World.ID + '"', "integer", rows.stream().map(Row::id).toList());
    for (Col column : world.columns()) {
      table =
          table.with(
              column.quoted(),
              column.kind().sql(world.engine()),
              rows.stream().map(row -> row.get(column).orElse(null)).toList());
    }
    table.create(connection, world.engine() == Target.TRINO ? TrinoSchema::spelling : type -> type);
  }

  /**
   * Adds collations, and what PostgreSQL's rewrites look for: size and the constraints that hold.
   */
  private void refine(World world) throws SQLException {
    Statements sql = new JdbcStatements(connection);
    String table = World.SCHEMA + "." + World.TABLE;
    List<String> changes = new ArrayList<>();
    for (Col column : world.columns()) {
      if (column.kind().isText()) {
        String retype =
            "ALTER %s TYPE %s COLLATE \"%s\""
                .formatted(
                    column.quoted(), column.kind().sql(Target.POSTGRES), world.oneOf(COLLATIONS));
        changes.add(retype);
        sql.execute("ALTER TABLE " + World.SCHEMA + "." + World.PARENT + " " + retype);
      }
      List<List<Object>> keys = KeyMeanings.keys(world.rows(), List.of(column)).toList();
      if (keys.size() == world.rows().size() && world.oneIn(2)) {
        changes.add("ALTER " + column.quoted() + " SET NOT NULL");
      }
      if (keys.size() == keys.stream().distinct().count() && world.oneIn(3)) {
        changes.add("ADD UNIQUE (" + column.quoted() + ")");
      }
    }
    if (world.oneIn(2)) {
      sql.execute("INSERT INTO " + table + " (id) SELECT generate_series(-3000, -1)");
      sql.execute("DELETE FROM " + table + " WHERE id < 0");
    }
    apply("ALTER TABLE " + table + " " + String.join(", ", changes));
  }

  private void setSession(World world) throws SQLException {
    String zone = "'" + world.oneOf(World.ZONES) + "'";
    if (world.engine() == Target.H2 || world.engine() == Target.TRINO) {
      apply("SET TIME ZONE " + zone);
      String use = world.engine() == Target.H2 ? "SET SCHEMA " : "USE ";
      apply(use + (world.qualified() ? "decoys" : World.SCHEMA));
      return;
    }
    apply("SET timezone TO " + zone);
    String path = world.qualified() ? "decoys" : World.SCHEMA + ",decoys";
    apply("SET search_path TO " + (world.engine() == Target.DUCKDB ? "'" + path + "'" : path));
    if (world.engine() == Target.POSTGRES) {
      apply("SET standard_conforming_strings TO " + world.oneOf(List.of("on", "off")));
      apply("SET extra_float_digits TO " + world.oneOf(List.of(0, 1, 3)));
    }
  }

  private void apply(String setting) throws SQLException {
    new JdbcStatements(connection).execute(setting);
    settings.add(setting);
  }

  private void restoreJvm() {
    TimeZone.setDefault(ownZone);
    Locale.setDefault(ownLocale);
  }

  @Override
  public void close() throws SQLException {
    restoreJvm();
    try {
      connection.close();
    } finally {
      cleanUp.run();
    }
  }

  @Override
  public String toString() {
    return String.join("; ", settings);
  }
}
