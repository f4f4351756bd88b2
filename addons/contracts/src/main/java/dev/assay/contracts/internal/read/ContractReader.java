package dev.assay.contracts.internal.read;

import static java.util.stream.Collectors.joining;

import dev.assay.Check;
import dev.assay.contracts.Remark;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the top level of a contract. */
public final class ContractReader {
  private static final Pattern API_VERSION = Pattern.compile("(?i)v?3\\.([01])(\\.\\d+)?");
  private static final List<String> OUR_SERVERS = List.of("postgres", "postgresql", "redshift");

  private final MappingReader top;
  private final RunOptions options;
  private final Diagnostics diagnostics;

  private ContractReader(MappingReader top, RunOptions options) {
    this.top = top;
    this.options = options;
    this.diagnostics = top.diagnostics();
  }

  /** The model, which lacks whatever {@code diagnostics} then lists as a mistake. */
  public static ParsedContract read(Node root, RunOptions options, Diagnostics diagnostics) {
    return diagnostics
        .attempt(root, () -> MappingReader.of(root, "a contract", diagnostics))
        .map(top -> new ContractReader(top, options).parsed())
        .orElse(new ParsedContract("", "", List.of(), Optional.empty()));
  }

  private ParsedContract parsed() {
    KnownKeys.CONTRACT.check(top);
    top.word("kind", List.of("DataContract"));
    Set<String> schemas = serverSchemas(options.server());
    TableResolver tables =
        new TableResolver(objects(), options, only(schemas), serverSchemas(Optional.empty()));
    Map<SchemaObject, List<Check>> levels = new ServiceLevels(top, tables).checks();
    List<ParsedContract.Part> parts = new ArrayList<>();
    for (SchemaObject object : tables.objects()) {
      SuiteReader reader = new SuiteReader(new RuleContext(tables, object, Optional.empty()));
      diagnostics
          .attempt(
              object.section.node(),
              () -> reader.suites(levels.getOrDefault(object, List.of()), options.runsSql()))
          .ifPresent(suites -> parts.add(new ParsedContract.Part(object, suites)));
    }
    MappingReader info = top.section("info");
    return new ParsedContract(
        top.text("name").or(() -> info.text("title")).or(() -> top.text("id")).orElse(""),
        top.text("version").or(() -> info.text("version")).orElse(""),
        parts,
        whyNotRunnable(tables, schemas));
  }

  private List<SchemaObject> objects() {
    if (top.get("apiVersion").isEmpty()) {
      diagnostics.warning(top.node(), "no apiVersion; read as v3.1.0");
    }
    boolean older = top.read("apiVersion", ContractReader::isVersionThreeZero).orElse(false);
    List<SchemaObject> objects = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (MappingReader each : top.sections("schema")) {
      Optional<SchemaObject> object =
          diagnostics.attempt(each.node(), () -> new SchemaObject(each, older));
      object.ifPresent(objects::add);
      if (object.isPresent() && !names.add(object.get().name())) {
        diagnostics.mistake(
            each.node(),
            "the table " + WordMatcher.quoted(object.get().name()) + " is listed twice");
      }
    }
    return objects;
  }

  private static boolean isVersionThreeZero(Node node, String what) {
    Matcher version = API_VERSION.matcher(Nodes.text(node, what).strip());
    if (!version.matches()) {
      throw Nodes.expected(node, what, "v3.0.x or v3.1.x");
    }
    return version.group(1).equals("0");
  }

  private static Optional<String> only(Set<String> schemas) {
    return schemas.stream().findFirst().filter(one -> schemas.size() == 1 && !one.isEmpty());
  }

  /**
   * The schemas of the chosen server, else of the servers that Assay could be connected to. Empty
   * text stands for a server that names none.
   */
  private Set<String> serverSchemas(Optional<String> chosen) {
    List<MappingReader> servers = top.sections("servers");
    List<String> names =
        servers.stream().flatMap(server -> server.text("server").stream()).toList();

    if (chosen.isPresent() && !names.contains(chosen.get())) {
      throw new IllegalArgumentException(WordMatcher.notFound("server", chosen.get(), names));
    }
    boolean anyOurs = servers.stream().anyMatch(ContractReader::isOurs);
    Set<String> schemas = new LinkedHashSet<>();
    for (MappingReader server : servers) {
      for (Mapping.Entry entry : server.node().written()) {
        String key = entry.key().text();
        if (!server.has("schema") && WordMatcher.findSimilar(key, List.of("schema")).isPresent()) {
          diagnostics.mistake(entry.key(), WordMatcher.notFound("key", key, List.of("schema")));
        }
      }
      if (chosen.isPresent() ? server.text("server").equals(chosen) : isOurs(server) || !anyOurs) {
        schemas.add(server.text("schema").orElse(""));
      }
    }
    return schemas;
  }

  private static boolean isOurs(MappingReader server) {
    return server
        .text("type")
        .flatMap(type -> WordMatcher.findSimilar(type, OUR_SERVERS))
        .isPresent();
  }

  private Optional<Remark> whyNotRunnable(TableResolver tables, Set<String> schemas) {
    if (tables.objects().isEmpty()) {
      return Optional.of(
          diagnostics.warning(
              top.node(), "\"schema\" lists no table, so there is nothing to check"));
    }
    boolean unplaced =
        tables.objects().stream().anyMatch(object -> tables.tableOf(object).schema().isEmpty());
    return top.get("servers")
        .filter(servers -> unplaced && schemas.size() > 1)
        .map(
            servers ->
                diagnostics.at(
                    servers,
                    "the servers have different schemas ("
                        + schemas.stream()
                            .map(schema -> schema.isEmpty() ? "none" : schema)
                            .collect(joining(", "))
                        + "); choose a server or a schema"));
  }
}
