package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.columns;

import dev.assay.Check;
import dev.assay.Expectations;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.sql.TableName;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns relationships into foreign-key checks. Another file or URL is never fetched. */
record Relationships(RuleContext owner, Diagnostics diagnostics) {
  private static final Pattern BY_ID = Pattern.compile("/?schema/([^/]+)/properties/([^/]+)");

  /** A column, of a table that is one of the contract's if {@code object} is present. */
  private record Target(Optional<SchemaObject> object, TableName table, String column) {}

  List<Check> read(MappingReader relationship) {
    KnownKeys.RELATIONSHIP.check(relationship);
    relationship.word("type", List.of("foreignKey"));
    List<Node> to = Nodes.oneOrMore(relationship.require("to", "a relationship"));
    if (owner.property().isPresent()) {
      if (relationship.has("from")) {
        throw new ReadException(relationship.node(), "a column's relationship takes no \"from\"");
      }
      return to.stream().map(parent -> key(owner.columns(), List.of(parent))).toList();
    }
    List<Node> from = Nodes.oneOrMore(relationship.require("from", "a table's relationship"));
    if (from.isEmpty() || from.size() != to.size()) {
      throw new ReadException(
          relationship.node(),
          "\"from\" has " + from.size() + " columns, and \"to\" has " + to.size());
    }
    return List.of(key(from.stream().map(this::ownColumn).toList(), to));
  }

  Check key(List<String> key, List<Node> to) {
    for (Node node : to) {
      String reference = Nodes.text(node, "a reference");
      if (reference.indexOf('#') > 0) {
        return diagnostics.unevaluated(
            node,
            key,
            "references " + reference,
            "the parent is in another contract, which is never fetched; name it as schema.table.column");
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

  private String ownColumn(Node node) {
    String reference = Nodes.text(node, "from");
    if (owner.object().property(reference).isPresent()) {
      return owner.object().column(reference);
    }
    Target target = target(node);
    if (!target.object().equals(Optional.of(owner.object()))) {
      throw Nodes.expected(
          node, "from", "a column of " + WordMatcher.quoted(owner.object().name()));
    }
    return target.column();
  }

  private Target target(Node node) {
    String reference = Nodes.text(node, "a reference").strip().replaceFirst("^#", "");
    TableResolver tables = owner.tables();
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
      return new Target(Optional.of(object), tables.tableOf(object), property.column());
    }
    int dot = reference.lastIndexOf('.');
    if (dot <= 0 || dot == reference.length() - 1) {
      throw Nodes.expected(node, "a reference", "table.column or schema/<id>/properties/<id>");
    }
    String name = reference.substring(0, dot);
    String column = reference.substring(dot + 1);
    Optional<SchemaObject> object = tables.named(name);
    return object.isPresent()
        ? new Target(object, tables.tableOf(object.get()), object.get().column(column))
        : new Target(object, tables.locate(besideOwner(TableName.parse(name))), column);
  }

  private TableName besideOwner(TableName name) {
    return owner
        .object()
        .declared
        .schema()
        .filter(own -> name.schema().isEmpty())
        .map(own -> TableResolver.in(own, name))
        .orElse(name);
  }

  private static <T> T byId(
      Node node, String what, String id, List<T> all, Function<T, String> idOf) {
    return all.stream()
        .filter(each -> idOf.apply(each).equals(id))
        .findFirst()
        .orElseThrow(
            () ->
                new ReadException(
                    node, WordMatcher.notFound(what + " id", id, all.stream().map(idOf).toList())));
  }
}
