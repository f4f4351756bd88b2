package dev.assay.contracts.form;

import static java.util.stream.Collectors.toSet;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.contracts.Lint;
import dev.assay.contracts.internal.read.ContractReader;
import dev.assay.contracts.internal.read.Diagnostics;
import dev.assay.contracts.internal.read.ParsedContract;
import dev.assay.contracts.internal.read.Property;
import dev.assay.contracts.internal.read.RunOptions;
import dev.assay.contracts.internal.yaml.Document;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.Patch;
import dev.assay.util.Arguments;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A contract's YAML with all that could be read of it, whatever its mistakes. */
final class Reading {
  private final Document document;
  private final String source;
  private final RunOptions options;
  private final Diagnostics diagnostics;
  private final ParsedContract parsed;
  private final List<List<WrittenRule>> rules = new ArrayList<>();

  private final Map<Integer, Set<Meaning>> meanings = new ConcurrentHashMap<>();

  /** How many checks each origin makes. A service level can make them in several tables. */
  private final Map<List<Object>, Integer> checksByPath = new HashMap<>();

  Reading(Document document, String source, RunOptions options) {
    this.document = document;
    this.source = source;
    this.options = options;
    this.diagnostics = new Diagnostics(source);
    this.parsed = ContractReader.read(document.root(), options, diagnostics);
    for (ParsedContract.ParsedTable table : parsed.tables()) {
      Map<List<List<Object>>, List<Check>> byOrigin = new LinkedHashMap<>();
      for (Check check : table.written()) {
        List<List<Object>> origin = diagnostics.origins().of(check);
        if (!origin.isEmpty()) {
          byOrigin.computeIfAbsent(origin, first -> new ArrayList<>()).add(check);
          checksByPath.merge(origin.get(0), 1, Integer::sum);
        }
      }
      rules.add(
          byOrigin.entrySet().stream()
              .map(each -> new WrittenRule(each.getKey(), each.getValue()))
              .toList());
    }
  }

  Reading of(Document edited) {
    return new Reading(edited, source, options);
  }

  Reading choosing(Optional<String> server, Optional<String> schema) {
    RunOptions onServer = server.map(options::onServer).orElse(options);
    return new Reading(document, source, schema.map(onServer::inSchema).orElse(onServer));
  }

  /** Reads the result of an edit, and puts its refusal in plain words. */
  Reading edited(Supplier<Document> edit) {
    Document edited;
    try {
      edited = edit.get();
    } catch (IllegalArgumentException refused) {
      throw new IllegalArgumentException(
          "This part of the contract is shared with another, or is written in an unusual way. Change it in the contract's text",
          refused);
    }
    return of(edited);
  }

  Reading without(Collection<List<Object>> paths) {
    Patch patch = new Patch(document);
    paths.forEach(patch::remove);
    return edited(patch::apply);
  }

  /** The paths to remove a rule by, unless another table would lose a check with them. */
  List<List<Object>> ownPaths(WrittenRule rule) {
    Arguments.check(
        checksByPath.getOrDefault(rule.path(), 0) == rule.checks().size(),
        "This service level is also on another table. Change it in the contract's text");
    return rule.paths();
  }

  Lint lint() {
    return diagnostics.lint(parsed.suites());
  }

  Document document() {
    return document;
  }

  Diagnostics diagnostics() {
    return diagnostics;
  }

  ParsedContract parsed() {
    return parsed;
  }

  ParsedContract.ParsedTable table(int index) {
    Arguments.check(index >= 0 && index < rules.size(), "The contract no longer has this table");
    return parsed.tables().get(index);
  }

  /** The suite in the table's usual zone. The others add their zone to its name. */
  Suite suite(int table) {
    return table(table).suites().stream()
        .min(Comparator.comparingInt(each -> each.name().length()))
        .orElseThrow();
  }

  List<WrittenRule> rules(int table) {
    return rules.get(table);
  }

  WrittenRule rule(int table, String id) {
    Arguments.check(table >= 0 && table < rules.size(), "The contract no longer has this table");
    return rules(table).stream()
        .filter(rule -> rule.id().equals(id))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("The contract no longer has this rule"));
  }

  /** The listed columns by their physical names. */
  Map<String, Property> columns(int table) {
    Map<String, Property> columns = new LinkedHashMap<>();
    table(table).object().properties().forEach(each -> columns.putIfAbsent(each.column(), each));
    return columns;
  }

  /** What the table's checks say. */
  Set<Meaning> meanings(int table) {
    return meanings.computeIfAbsent(
        table, first -> table(table).written().stream().map(Meaning::of).collect(toSet()));
  }

  Node node(List<Object> path) {
    return document.find(path).orElse(Mapping.EMPTY);
  }

  /** The key of the value at a path, if it has one, and else the value. */
  Node start(List<Object> path) {
    Mapping.Entry entry =
        node(Patch.parent(path)) instanceof Mapping parent
            ? parent.entries().get(path.get(path.size() - 1).toString())
            : null;
    return entry == null ? node(path) : entry.key();
  }

  /** A form holds one check, so a rule that makes several has none. */
  Optional<RuleForm> form(WrittenRule rule, FormReader reader) {
    if (checksByPath.getOrDefault(rule.path(), 0) != 1) {
      return Optional.empty();
    }
    Check check = rule.checks().get(0);
    // A quality rule without a name goes by its id, which the form leaves alone.
    return reader.form(
        check,
        rule.isItemOf("quality") && node(rule.path()) instanceof Mapping entry
            ? entry.text("name")
            : check.givenName().orElse(""));
  }
}
