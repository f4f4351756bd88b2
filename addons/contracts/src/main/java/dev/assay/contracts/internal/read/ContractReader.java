package dev.assay.contracts.internal.read;

import static dev.assay.contracts.internal.WordMatcher.notFound;
import static java.util.stream.Collectors.joining;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.contracts.Remark;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.read.ParsedContract.ParsedTable;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the top level of a contract. */
public record ContractReader(MappingReader top, RunOptions options, Diagnostics diagnostics) {
  private static final Pattern API_VERSION =
      Pattern.compile("(?i)v?(3\\.\\d{1,3}|2\\.2)(\\.\\d+)?");

  /** A variable of version 3.2. A contract may come from anyone, so the environment is not read. */
  private static final Pattern WITH_DEFAULT = Pattern.compile("\\$\\{\\w++:-([^}]*+)}");

  private static final List<String> SUPPORTED = List.of("postgres", "postgresql", "redshift");

  /** The result lacks whatever {@code diagnostics} then lists as a mistake. */
  public static ParsedContract read(Node root, RunOptions options, Diagnostics diagnostics) {
    return diagnostics
        .attempt(root, () -> MappingReader.of(root, "a contract", diagnostics))
        .map(top -> new ContractReader(top, options, diagnostics).contract())
        .orElse(new ParsedContract("", "", List.of(), Optional.empty()));
  }

  /** The tables of another contract, which reports its own mistakes. */
  static TableResolver tables(Mapping contract, RunOptions options) {
    MappingReader top = new MappingReader(contract, new Diagnostics(""));
    List<String> servers = top.anyMappings("servers").map(server -> server.text("server")).toList();
    return new ContractReader(top, options.forContractWith(servers), top.diagnostics()).tables();
  }

  private TableResolver tables() {
    Set<String> schemas = serverSchemas(options.server());
    Optional<String> onlySchema =
        schemas.stream()
            .findFirst()
            .filter(one -> schemas.size() == 1 && !one.isEmpty() && !one.contains("${"));
    return new TableResolver(objects(), options, onlySchema, serverSchemas(Optional.empty()));
  }

  private ParsedContract contract() {
    KnownKeys.CONTRACT.check(top);
    top.label("kind", (node, what) -> Nodes.word(node, what, List.of("DataContract")));
    TableResolver tables = tables();
    ServiceLevels levels = new ServiceLevels(top, tables);
    List<ParsedTable> parsed = new ArrayList<>();
    for (SchemaObject object : tables.objects()) {
      SuiteReader reader = new SuiteReader(tables, object);
      diagnostics
          .attempt(
              object.yaml().node(),
              () -> {
                List<Check> checks = reader.checks(levels.of(object));
                List<Suite> suites = reader.suites(checks, options.runsSql());
                return new ParsedTable(
                    object,
                    Owners.of(top, object)
                        .map(owner -> suites.stream().map(suite -> suite.ownedBy(owner)).toList())
                        .orElse(suites),
                    checks,
                    tables);
              })
          .ifPresent(parsed::add);
    }
    MappingReader info =
        top.label("info", (node, what) -> MappingReader.of(node, what, diagnostics))
            .orElse(new MappingReader(Mapping.EMPTY, diagnostics));
    return new ParsedContract(
        top.label("name").or(() -> info.label("title")).or(() -> top.label("id")).orElse(""),
        top.label("version").or(() -> info.label("version")).orElse(""),
        parsed,
        whyNotRunnable(tables, serverSchemas(options.server())));
  }

  private List<SchemaObject> objects() {
    if (top.get("apiVersion").isEmpty()) {
      diagnostics.warning(top.node(), "no apiVersion; read as v3.1.0");
    }
    boolean older = top.read("apiVersion", this::isVersionThreeZero).orElse(false);
    List<SchemaObject> objects = top.readEach("schema", each -> SchemaObject.read(each, older));
    Set<String> seen = new HashSet<>();
    objects.forEach(each -> each.yaml().warnOfRepeat("table", each.name(), seen));
    return objects;
  }

  private boolean isVersionThreeZero(Node node, String what) {
    Matcher version = API_VERSION.matcher(Nodes.text(node, what).strip());
    if (!version.matches()) {
      throw Nodes.expected(node, what, "v3.0.x, v3.1.x or v3.2.x");
    }
    // The schemas of version 3 also accept the name of 2.2, though not its keys.
    boolean older = version.group(1).matches("2\\.2|3\\.0");
    if (!version.group(1).matches("3\\.[012]")) {
      diagnostics.warning(node, "read as " + (older ? "v3.0" : "v3.2"));
    }
    return older;
  }

  /**
   * The schemas of the chosen server, else of the servers that Assay could be connected to. Empty
   * text stands for a server that names none.
   */
  private Set<String> serverSchemas(Optional<String> chosen) {
    List<MappingReader> servers = top.readEach("servers", server -> server);
    List<String> names =
        servers.stream().flatMap(server -> server.label("server").stream()).toList();
    if (chosen.isPresent() && !names.contains(chosen.get())) {
      throw new IllegalArgumentException(notFound("server", chosen.get(), names));
    }
    boolean anySupported = servers.stream().anyMatch(ContractReader::isSupported);
    Set<String> schemas = new LinkedHashSet<>();
    for (MappingReader server : servers) {
      for (Mapping.Entry entry : server.node().written()) {
        String key = entry.key().text();
        if (!server.has("schema")
            && (isSupported(server) || !server.has("type"))
            && WordMatcher.findSimilar(key, List.of("schema")).isPresent()) {
          diagnostics.mistake(entry.key(), notFound("key", key, List.of("schema")));
        }
      }
      if (chosen.isPresent()
          ? server.label("server").equals(chosen)
          : isSupported(server) || !anySupported) {
        schemas.add(
            server
                .databaseName("schema")
                .map(schema -> WITH_DEFAULT.matcher(schema).replaceAll("$1"))
                .orElse(""));
      }
    }
    return schemas;
  }

  private static boolean isSupported(MappingReader server) {
    return server
        .label("type")
        .flatMap(type -> WordMatcher.findSimilar(type, SUPPORTED))
        .isPresent();
  }

  private Optional<Remark> whyNotRunnable(TableResolver tables, Set<String> schemas) {
    if (tables.objects().isEmpty()) {
      return Optional.of(
          diagnostics.obstacle(
              top.node(), "\"schema\" lists no table, so there is nothing to check"));
    }
    boolean needsSchema =
        tables.objects().stream().anyMatch(object -> tables.tableOf(object).schema().isEmpty());
    String listed =
        schemas.stream().map(name -> name.isEmpty() ? "none" : name).collect(joining(", "));
    String message =
        schemas.size() > 1
            ? "the servers have different schemas (" + listed + "); choose a server or a schema"
            : "the server's schema is the variable " + listed + "; choose a schema";
    return top.get("servers")
        .filter(servers -> needsSchema && (schemas.size() > 1 || listed.contains("${")))
        .map(servers -> diagnostics.at(servers, message));
  }
}
