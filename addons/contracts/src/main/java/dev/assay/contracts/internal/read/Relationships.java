package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.columns;
import static dev.assay.contracts.internal.WordMatcher.notFound;
import static dev.assay.contracts.internal.WordMatcher.quoted;

import dev.assay.Check;
import dev.assay.Expectations;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.sql.TableName;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns relationships into foreign-key checks. Another contract is only looked for among those that
 * were read together.
 */
record Relationships(RuleContext context, Diagnostics diagnostics) {
  static final Pattern BY_ID = Pattern.compile("/?schema/([^/]+)/properties/([^/]+)");

  /** A column, of a table that a contract lists if {@code object} is present. */
  private record Target(Optional<SchemaObject> object, TableName table, String column) {}

  List<Check> read(MappingReader relationship) {
    KnownKeys.RELATIONSHIP.check(relationship);
    String words =
        "references " + relationship.get("to").map(Node::data).map(String::valueOf).orElse("");
    return relationship.makes(
        diagnostics
            .contain(relationship.node(), context.columns(), words, () -> foreignKeys(relationship))
            .stream()
            .map(check -> check.describedAs(relationship.description()))
            .toList());
  }

  private List<Check> foreignKeys(MappingReader relationship) {
    relationship.word("type", List.of("foreignKey"));
    List<Node> to = Nodes.oneOrMore(relationship.require("to", "a relationship"));
    if (context.property().isPresent()) {
      if (relationship.has("from")) {
        throw relationship.error("a column's relationship takes no \"from\"");
      }
      return to.stream().map(parent -> foreignKey(context.columns(), List.of(parent))).toList();
    }
    List<Node> from = Nodes.oneOrMore(relationship.require("from", "a table's relationship"));
    if (from.isEmpty() || from.size() != to.size()) {
      throw relationship.error(
          "\"from\" has " + from.size() + " columns, and \"to\" has " + to.size());
    }
    return List.of(foreignKey(from.stream().map(this::childColumn).toList(), to));
  }

  Check foreignKey(List<String> key, List<Node> to) {
    for (Node node : to) {
      String reference = Nodes.text(node, "a reference");
      if (tablesOf(reference).isEmpty()) {
        return diagnostics.unevaluated(
            node,
            key,
            "references " + reference,
            "the parent's contract is not among the files given, and is never fetched; give it too, or name the parent as schema.table.column");
      }
    }
    List<Target> parents = to.stream().map(this::target).toList();
    TableName parent = parents.get(0).table();
    if (parents.stream().anyMatch(target -> !target.table().equals(parent))) {
      throw new ReadException(to.get(0), "the columns of \"to\" must be of one table");
    }
    return columns(key.toArray(String[]::new))
        .references(
            Expectations.table(parent),
            parents.stream().map(Target::column).toArray(String[]::new));
  }

  private String childColumn(Node node) {
    String reference = Nodes.text(node, "from");
    if (context.object().property(reference).isPresent()) {
      return context.object().column(reference);
    }
    Target target = target(node);
    if (!target.object().equals(Optional.of(context.object()))) {
      throw Nodes.expected(node, "from", "a column of " + quoted(context.object().name()));
    }
    return target.column();
  }

  /** The tables of the contract that a reference points into. */
  private Optional<TableResolver> tablesOf(String reference) {
    String location = reference.substring(0, Math.max(reference.indexOf('#'), 0)).strip();
    return location.isEmpty()
        ? Optional.of(context.tables())
        : context.tables().ofContractAt(location, diagnostics.source());
  }

  private Target target(Node node) {
    String whole = Nodes.text(node, "a reference").strip();
    String reference = whole.substring(whole.indexOf('#') + 1);
    TableResolver tables =
        tablesOf(whole)
            .orElseThrow(() -> Nodes.expected(node, "from", "a column of this contract"));
    Matcher ids = BY_ID.matcher(reference);
    if (ids.matches()) {
      SchemaObject object =
          byId(
              node, "table", ids.group(1), tables.objects(), each -> each.id().orElse(each.name()));
      Property property =
          byId(
              node,
              "column",
              ids.group(2),
              object.properties(),
              each -> each.id().orElse(each.name()));
      return new Target(
          Optional.of(object), located(tables.tableOf(object), tables), property.column());
    }
    int dot = reference.lastIndexOf('.');
    if (dot <= 0 || dot == reference.length() - 1) {
      throw Nodes.expected(node, "a reference", "table.column or schema/<id>/properties/<id>");
    }
    String name = reference.substring(0, dot);
    String column = reference.substring(dot + 1);
    TableResolver listing =
        tables.named(name).isPresent() ? tables : tables.ofContractListing(name).orElse(tables);
    Optional<SchemaObject> object = listing.named(name);
    if (object.isPresent()) {
      return new Target(
          object, located(listing.tableOf(object.get()), listing), object.get().column(column));
    } else if (whole.indexOf('#') > 0) {
      throw new ReadException(node, "that contract has " + notFound("table", name, tables.names()));
    }
    return new Target(object, tables.locate(qualified(TableName.parse(name))), column);
  }

  /** Another contract that names no schema leaves its table beside the one that refers to it. */
  private TableName located(TableName table, TableResolver listing) {
    return listing.equals(context.tables()) || table.schema().isPresent()
        ? table
        : context.tables().locate(qualified(table));
  }

  /** A parent without a schema is in the schema of the table that refers to it. */
  private TableName qualified(TableName name) {
    Optional<String> schema = name.schema().or(context.object().physicalName()::schema);
    return schema.map(own -> TableResolver.in(own, name)).orElse(name);
  }

  private static <T> T byId(
      Node node, String what, String id, List<T> all, Function<T, String> idOf) {
    List<String> ids = all.stream().map(idOf).toList();
    if (!ids.contains(id)) {
      throw new ReadException(node, notFound(what + " id", id, ids));
    }
    return all.get(ids.indexOf(id));
  }
}
