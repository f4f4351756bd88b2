package dev.assay.contracts.internal.read;

import static dev.assay.contracts.internal.WordMatcher.notFound;

import dev.assay.contracts.internal.checks.TableNameRewriter;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.sql.TableName;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Resolves the table names of a contract, in the schema or on the server that the caller chose. */
public final class TableResolver {
  private static final Pattern SYSTEM_TABLE =
      Pattern.compile("(?i)(pg|svv|svl|stl|stv|sys)_|dual$");

  private static final String DEFAULT_SCHEMA = "public";

  private final List<SchemaObject> objects;
  private final RunOptions options;
  private final Optional<String> serverSchema;
  private final Map<String, SchemaObject> byName = new HashMap<>();
  private final Map<TableName, SchemaObject> byTable = new HashMap<>();
  private final Map<String, SchemaObject> byNameIgnoringCase =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, String> writtenSql = new HashMap<>();
  private final IdentityHashMap<Mapping, TableResolver> others = new IdentityHashMap<>();
  private final Set<String> serverSchemas = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> schemas = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  /**
   * Indexes the tables under each name that a rule may use for them.
   *
   * @param serverSchema the schema of the server in use
   * @param serverSchemas the schemas of all servers, with which rules may qualify a name; empty
   *     text for a server that names none
   */
  TableResolver(
      List<SchemaObject> objects,
      RunOptions options,
      Optional<String> serverSchema,
      Set<String> serverSchemas) {
    this.objects = objects;
    this.options = options;
    this.serverSchema = serverSchema;
    serverSchemas.stream().filter(schema -> !schema.isEmpty()).forEach(this.serverSchemas::add);
    schemas.addAll(this.serverSchemas);
    for (SchemaObject object : objects) {
      byName.putIfAbsent(object.name(), object);
      alias(object.physicalName(), object);
      object.physicalName().schema().ifPresent(schemas::add);
    }
    boolean inDefaultSchema = serverSchemas.isEmpty() || serverSchemas.contains("");
    for (SchemaObject object : objects) {
      if (object.physicalName().schema().isEmpty()) {
        this.serverSchemas.forEach(schema -> alias(in(schema, object.physicalName()), object));
        if (inDefaultSchema && !tableOf(object).equals(object.physicalName())) {
          alias(in(DEFAULT_SCHEMA, object.physicalName()), object);
        }
      }
    }
    for (SchemaObject object : objects) {
      String unqualified = TableName.of(object.physicalName().table()).toString();
      byNameIgnoringCase.putIfAbsent(unqualified, object);
    }
    for (String name : options.tables().keySet()) {
      if (!byName.containsKey(name) && !options.others().lists(name)) {
        throw new IllegalArgumentException(notFound("table", name, names()));
      }
    }
  }

  private void alias(TableName name, SchemaObject object) {
    byTable.putIfAbsent(name, object);
    byNameIgnoringCase.putIfAbsent(name.toString(), object);
  }

  List<SchemaObject> objects() {
    return objects;
  }

  List<String> names() {
    return objects.stream().map(SchemaObject::name).toList();
  }

  /** By its name, else its physical name. */
  Optional<SchemaObject> named(String name) {
    return Optional.ofNullable(byName.get(name)).or(() -> ignoringCase(name));
  }

  /** The tables of the contract that was read with this one, and that a reference names. */
  Optional<TableResolver> ofContractAt(String location, String referringFile) {
    return options.others().at(location, referringFile).map(this::of);
  }

  /** The tables of the one contract that was read with this one and lists the table. */
  Optional<TableResolver> ofContractListing(String table) {
    return options.others().listing(table).map(this::of);
  }

  private TableResolver of(Mapping contract) {
    return others.computeIfAbsent(contract, top -> ContractReader.tables(top, options));
  }

  TableName tableOf(SchemaObject object) {
    return options.tables().getOrDefault(object.name(), inChosenSchema(object.physicalName()));
  }

  /** Where a table is that a rule names, in the contract or outside it. */
  TableName locate(TableName name) {
    return Optional.ofNullable(byTable.get(name))
        .map(this::tableOf)
        .orElseGet(() -> unlisted(name));
  }

  /** Moves the tables in SQL too, or a run on staging would read from production. */
  String rewriteSql(String sql) {
    return noted(sql, TableNameRewriter.rewrite(sql, this::moved));
  }

  /** SQL as the contract has it, before its tables were moved. */
  public synchronized String asWritten(String sql) {
    return writtenSql.getOrDefault(sql, sql);
  }

  private synchronized String noted(String written, String rewritten) {
    writtenSql.putIfAbsent(rewritten, written);
    return rewritten;
  }

  /** As {@link #rewriteSql(String)}, where {@code sales.{object}} stands for this table. */
  String rewriteSql(String sql, SchemaObject object) {
    return noted(
        sql,
        TableNameRewriter.rewriteQualifiers(
            rewriteSql(sql),
            schema ->
                moved(in(schema, object.physicalName())).equals(Optional.of(tableOf(object)))));
  }

  /** A table that the contract does not list. One server's schema gives way to the chosen one's. */
  private TableName unlisted(TableName name) {
    boolean ofAServer = name.schema().filter(serverSchemas::contains).isPresent();
    return inChosenSchema(
        serverSchema.filter(own -> ofAServer).map(own -> in(own, name)).orElse(name));
  }

  private Optional<TableName> moved(TableName name) {
    Optional<SchemaObject> object = ignoringCase(name.toString());
    if (object.isPresent()) {
      return object.map(this::tableOf).filter(table -> !table.equals(object.get().physicalName()));
    }
    boolean isSystemTable = SYSTEM_TABLE.matcher(name.table()).lookingAt();
    return Optional.of(unlisted(name)).filter(table -> !table.equals(name) && !isSystemTable);
  }

  private Optional<SchemaObject> ignoringCase(String name) {
    return Optional.ofNullable(byNameIgnoringCase.get(name));
  }

  private TableName inChosenSchema(TableName name) {
    if (name.schema().isEmpty()) {
      return options.schema().or(() -> serverSchema).map(schema -> in(schema, name)).orElse(name);
    }
    boolean isKnown = name.schema().filter(schemas::contains).isPresent();
    return options.schema().filter(schema -> isKnown).map(schema -> in(schema, name)).orElse(name);
  }

  static TableName in(String schema, TableName name) {
    return name.database()
        .map(database -> TableName.of(database, schema, name.table()))
        .orElseGet(() -> TableName.of(schema, name.table()));
  }
}
