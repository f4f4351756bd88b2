package dev.assay.contracts.internal.read;

import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.checks.TableNameRewriter;
import dev.assay.sql.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The contract's tables, and where the caller's options put them. */
final class TableResolver {
  private static final Pattern SYSTEM_TABLE =
      Pattern.compile("(?i)(pg|svv|svl|stl|stv|sys)_|dual$");

  private static final String DEFAULT_SCHEMA = "public";

  private final List<SchemaObject> objects;
  private final RunOptions options;
  private final Optional<String> serverSchema;
  private final Map<String, SchemaObject> byName = new HashMap<>();
  private final Map<TableName, SchemaObject> byTable = new HashMap<>();
  private final Map<String, SchemaObject> bySpelling = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> homes = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> schemas = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  /**
   * Places the tables.
   *
   * @param serverSchema the schema of the server in use
   * @param homes the schemas of all servers, with which rules may qualify a name; empty text for a
   *     server that names none
   */
  TableResolver(
      List<SchemaObject> objects,
      RunOptions options,
      Optional<String> serverSchema,
      Set<String> homes) {
    this.objects = objects;
    this.options = options;
    this.serverSchema = serverSchema;
    homes.stream().filter(home -> !home.isEmpty()).forEach(this.homes::add);
    schemas.addAll(this.homes);
    for (SchemaObject object : objects) {
      byName.putIfAbsent(object.name(), object);
      alias(object.declared, object);
      object.declared.schema().ifPresent(schemas::add);
    }
    boolean inDefaultSchema = homes.isEmpty() || homes.contains("");
    for (SchemaObject object : objects) {
      if (object.declared.schema().isEmpty()) {
        this.homes.forEach(home -> alias(in(home, object.declared), object));
        if (inDefaultSchema && !tableOf(object).equals(object.declared)) {
          alias(in(DEFAULT_SCHEMA, object.declared), object);
        }
      }
    }
    objects.forEach(
        object -> bySpelling.putIfAbsent(TableName.of(object.declared.table()).toString(), object));
    for (String name : options.tables().keySet()) {
      if (!byName.containsKey(name)) {
        throw new IllegalArgumentException(WordMatcher.notFound("table", name, names()));
      }
    }
  }

  private void alias(TableName name, SchemaObject object) {
    byTable.putIfAbsent(name, object);
    bySpelling.putIfAbsent(name.toString(), object);
  }

  List<SchemaObject> objects() {
    return objects;
  }

  List<String> names() {
    return objects.stream().map(SchemaObject::name).toList();
  }

  /** By its name, else its physical name. */
  Optional<SchemaObject> named(String name) {
    return Optional.ofNullable(byName.get(name)).or(() -> spelled(name));
  }

  TableName tableOf(SchemaObject object) {
    return options.tables().getOrDefault(object.name(), placed(object.declared));
  }

  /** Where a table is that a rule names, in the contract or outside it. */
  TableName locate(TableName name) {
    return Optional.ofNullable(byTable.get(name))
        .map(this::tableOf)
        .orElseGet(() -> outsider(name));
  }

  /**
   * The tables in SQL move as those in any rule do, or staging would be held against production.
   */
  String rewriteSql(String sql) {
    return TableNameRewriter.move(sql, this::moved);
  }

  /** As {@link #rewriteSql(String)}, where {@code sales.{object}} stands for this table. */
  String rewriteSql(String sql, SchemaObject object) {
    return TableNameRewriter.rewriteQualifiers(
        rewriteSql(sql),
        schema -> moved(in(schema, object.declared)).equals(Optional.of(tableOf(object))));
  }

  /** A table that the contract does not list, in the chosen server's schema if it names any's. */
  private TableName outsider(TableName name) {
    boolean ofAServer = name.schema().filter(homes::contains).isPresent();
    return placed(serverSchema.filter(own -> ofAServer).map(own -> in(own, name)).orElse(name));
  }

  private Optional<TableName> moved(TableName name) {
    Optional<SchemaObject> object = spelled(name.toString());
    if (object.isPresent()) {
      return object.map(this::tableOf).filter(table -> !table.equals(object.get().declared));
    }
    boolean ofTheCatalog = SYSTEM_TABLE.matcher(name.table()).lookingAt();
    return Optional.of(outsider(name)).filter(table -> !table.equals(name) && !ofTheCatalog);
  }

  private Optional<SchemaObject> spelled(String name) {
    return Optional.ofNullable(bySpelling.get(name));
  }

  private TableName placed(TableName name) {
    if (name.schema().isEmpty()) {
      return options.schema().or(() -> serverSchema).map(schema -> in(schema, name)).orElse(name);
    }
    boolean ours = name.schema().filter(schemas::contains).isPresent();
    return options.schema().filter(schema -> ours).map(schema -> in(schema, name)).orElse(name);
  }

  static TableName in(String schema, TableName name) {
    return name.database()
        .map(database -> TableName.of(database, schema, name.table()))
        .orElseGet(() -> TableName.of(schema, name.table()));
  }
}
