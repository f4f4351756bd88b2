package dev.assay.contracts.form;

import dev.assay.Check;
import dev.assay.Severity;
import dev.assay.catalog.TableColumn;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.checks.LogicalType;
import dev.assay.contracts.internal.write.ColumnKeyWriter;
import dev.assay.contracts.internal.write.CustomRuleWriter;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.Patch;
import dev.assay.contracts.internal.yaml.Scalar;
import dev.assay.contracts.internal.yaml.Sequence;
import dev.assay.contracts.internal.yaml.YamlWriter;
import dev.assay.rule.Description;
import dev.assay.sql.TableName;
import dev.assay.text.Text;
import dev.assay.util.Arguments;
import dev.assay.util.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Changes one rule with the smallest edit that reads back as the wanted check: its labels, then its
 * values, then its keys. If none does, the rule is removed and added again.
 */
final class RuleChanger {
  private static final Pattern COMMENT = Pattern.compile("[ \\t]+#[ \\t]*([^\\r\\n]+)");

  /** What relationships, service levels and custom properties say their checks with. */
  private static final Set<String> KEYS_OF_THE_CHECK =
      Set.of("type", "from", "to", "property", "value", "unit", "element");

  private final Reading reading;
  private final int table;
  private final WrittenRule rule;
  private final Check old;
  private final WantedCheck wanted;
  private final Mapping entry;

  RuleChanger(Reading reading, int table, WrittenRule rule, WantedCheck wanted) {
    this.reading = reading;
    this.table = table;
    this.rule = rule;
    this.old = rule.checks().get(0);
    this.wanted = wanted;
    this.entry = reading.node(rule.path()) instanceof Mapping keys ? keys : Mapping.EMPTY;
  }

  Reading change(List<TableColumn> live) {
    for (Predicate<Patch> edit : edits()) {
      Optional<Reading> edited =
          attempt(edit)
              .filter(
                  after ->
                      Difference.between(reading, rule.path(), after)
                          .only(table, wanted)
                          .isPresent());
      if (edited.isPresent()) {
        return edited.get();
      }
    }
    Map<String, Object> otherKeys =
        quality().map(QualityEntry::otherKeys).orElseGet(this::portableKeys);
    return RuleAdder.add(
        reading.without(rule.paths()),
        table,
        List.of(new RuleAdder.Addition(wanted, comment(), otherKeys)),
        live);
  }

  /**
   * The keys that move with a rule into {@code quality}. It is refused if any other would be lost.
   */
  private Map<String, Object> portableKeys() {
    Map<String, Object> portable = new LinkedHashMap<>();
    List<String> lost = new ArrayList<>();
    entry
        .entries()
        .forEach(
            (key, value) -> {
              if (key.matches("id|customProperties|x-.*")) {
                portable.put(key, YamlWriter.printable(value.value()));
              } else if (!KEYS_OF_THE_CHECK.contains(key)
                  && !(key.equals("description") && old.description().isPresent())) {
                lost.add(key);
              }
            });
    if (reading.node(rule.path()) instanceof Sequence values) {
      values.items().stream()
          .filter(Mapping.class::isInstance)
          .flatMap(item -> ((Mapping) item).entries().keySet().stream())
          .filter(key -> !key.equals("value"))
          .distinct()
          .forEach(lost::add);
    }
    Arguments.check(
        lost.isEmpty(),
        "This change would drop the rule's "
            + Text.list(lost.stream().map(WordMatcher::quoted).toList())
            + ". Add a second rule, or make the change in the contract's text");
    return portable;
  }

  private Optional<Reading> attempt(Predicate<Patch> edit) {
    Patch patch = new Patch(reading.document());
    try {
      return putLabels(patch) && edit.test(patch)
          ? Optional.of(reading.of(patch.apply()))
          : Optional.empty();
    } catch (IllegalArgumentException shared) {
      return Optional.empty();
    }
  }

  /** Each fills a patch, and says whether it applies. */
  private List<Predicate<Patch>> edits() {
    Meaning before = Meaning.of(old);
    Meaning after = Meaning.of(wanted.resolved());
    List<Predicate<Patch>> edits = new ArrayList<>();
    if (before.equals(after)) {
      edits.add(patch -> true);
    }
    List<String> columns = WrittenRule.columns(after.rule()).toList();
    boolean leavesItsColumn =
        rule.path().contains("properties")
            && !columns.isEmpty()
            && !rule.columns().isEmpty()
            && !columns.contains(rule.columns().get(0));
    if (leavesItsColumn) {
      return edits;
    }
    if (before.hasOptionsOf(after)) {
      edits.add(patch -> putParent(patch, after.rule()));
      edits.add(patch -> putServiceLevel(patch, after.rule()));
      edits.add(
          patch ->
              !after.rule().holdsSql()
                  && ValueReplacer.replace(patch, reading, rule, before.rule(), after.rule()));
      edits.add(patch -> putOptions(patch, innermost(before.rule()), innermost(after.rule())));
    }
    quality()
        .ifPresent(
            quality -> {
              // Resolved SQL is compared, so that a query which stays the same is not touched.
              Check check =
                  sameSql(before.rule(), after.rule()) ? wanted.resolved() : wanted.written();
              edits.add(patch -> quality.putStandard(patch, old, check));
              edits.add(patch -> quality.replaceByStandard(patch, wanted.written()));
              if (quality.isCustom()) {
                edits.add(
                    patch -> {
                      quality.updateCustom(patch, old, check);
                      return true;
                    });
              }
              edits.add(
                  patch -> {
                    quality.replaceBody(patch, CustomRuleWriter.body(wanted.written()));
                    return true;
                  });
            });
    return edits;
  }

  private static boolean sameSql(Description before, Description after) {
    return before.holdsSql()
        && before.kind().equals(after.kind())
        && before.arguments().get(0).equals(after.arguments().get(0));
  }

  private Optional<QualityEntry> quality() {
    return Optional.of(new QualityEntry(reading.table(table), rule.path(), entry))
        .filter(item -> rule.isItemOf("quality"));
  }

  /** Whether its notation has keys for the labels that change. */
  private boolean putLabels(Patch patch) {
    Check check = wanted.resolved();
    Map<String, String> labels = new LinkedHashMap<>();
    String name = check.givenName().orElse("");
    if (!name.equals(quality().isPresent() ? entry.text("name") : old.givenName().orElse(""))) {
      labels.put("name", name);
    }
    if (!check.description().equals(old.description())) {
      labels.put("description", check.description().orElse(""));
    }
    if (check.severity() != old.severity()) {
      labels.put("severity", check.severity() == Severity.WARNING ? "warning" : "");
    }
    boolean takesDescription = rule.isItemOf("relationships") || rule.isItemOf("slaProperties");
    if (quality().isEmpty()
        && !labels.keySet().stream()
            .allMatch(key -> takesDescription && key.equals("description"))) {
      return false;
    }
    labels.forEach(
        (key, text) -> {
          if (text.isEmpty()) {
            patch.remove(Lists.with(rule.path(), key));
          } else {
            patch.set(Lists.with(rule.path(), key), text);
          }
        });
    return true;
  }

  private boolean putParent(Patch patch, Description call) {
    Description earlier = old.rule().describe();
    String key = rule.isItemOf("relationships") ? "to" : "mustBe";
    if (!call.kind().equals("references")
        || !earlier.kind().equals("references")
        || entry.get(key).isEmpty()) {
      return false;
    }
    Node to = entry.get(key).orElseThrow();
    String written =
        String.valueOf((to instanceof Sequence list ? list.items().get(0) : to).data());
    // The same parent keeps its spelling, which may name another contract.
    String parent =
        call.arguments().get(0).equals(earlier.arguments().get(0))
                && !written.contains("/properties/")
            ? written.substring(0, written.lastIndexOf('.') + 1)
            : TableName.parse(((Description) call.arguments().get(0)).arguments().get(0).toString())
                    .table()
                + ".";
    List<String> columns =
        FormReader.items(call.arguments().get(1)).stream().map(column -> parent + column).toList();
    patch.set(
        Lists.with(rule.path(), key),
        to instanceof Scalar && columns.size() == 1 ? columns.get(0) : columns);
    if (entry.get("from").isPresent() && !call.columns().equals(earlier.columns())) {
      List<String> from =
          call.columns().stream()
              .map(column -> reading.table(table).object().name() + "." + column)
              .toList();
      patch.set(
          Lists.with(rule.path(), "from"),
          to instanceof Scalar && from.size() == 1 ? from.get(0) : from);
    }
    return true;
  }

  private boolean putServiceLevel(Patch patch, Description call) {
    if (!rule.isItemOf("slaProperties") || !call.kind().equals(old.rule().describe().kind())) {
      return false;
    }
    String age = FormReader.text(call.arguments().get(0));
    if (entry.get("unit").isPresent() && age.matches("\\d+[a-z]+")) {
      String unit = age.replaceFirst("\\d+", "");
      patch.set(Lists.with(rule.path(), "value"), new BigDecimal(age.replace(unit, "")));
      if (!entry.text("unit").startsWith(unit)) {
        patch.set(Lists.with(rule.path(), "unit"), unit);
      }
    } else {
      patch.set(Lists.with(rule.path(), "value"), age);
    }
    return true;
  }

  /** Other options for the same type, as where a minimum gets a maximum. */
  private boolean putOptions(Patch patch, Description before, Description after) {
    List<Object> options = Patch.parent(rule.path());
    Map<String, Object> keys =
        Stream.of(LogicalType.STRING, LogicalType.NUMBER, LogicalType.DATE)
            .filter(type -> !ColumnKeyWriter.options(before, type).isEmpty())
            .findFirst()
            .map(type -> ColumnKeyWriter.options(after, type))
            .orElse(Map.of());
    if (keys.isEmpty() || !options.get(options.size() - 1).equals("logicalTypeOptions")) {
      return false;
    }
    String first = keys.keySet().iterator().next();
    // In version 3.0, an exclusive bound is a flag on the inclusive one.
    boolean asFlag =
        first.startsWith("exclusive") && reading.table(table).object().isVersionThreeZero();
    patch.replaceKeys(
        options,
        rule.paths().stream().map(path -> path.get(path.size() - 1).toString()).toList(),
        asFlag
            ? YamlWriter.map(
                first.substring("exclusive".length()).toLowerCase(Locale.ROOT),
                keys.values().iterator().next(),
                first,
                true)
            : keys);
    return true;
  }

  /** The rule on a nested value, without the steps that lead there. */
  private static Description innermost(Description call) {
    return call.arguments().stream()
        .filter(Description.class::isInstance)
        .map(Description.class::cast)
        .filter(inner -> inner.columns().isEmpty())
        .findFirst()
        .map(RuleChanger::innermost)
        .orElse(call);
  }

  /** The comment on its first line, which would go with it. */
  private Optional<String> comment() {
    List<Node> ends = new ArrayList<>();
    entry.written().stream().limit(1).forEach(first -> ends.add(first.value()));
    ends.add(reading.node(rule.path()));
    Node parent = reading.node(Patch.parent(rule.path()));
    if (parent instanceof Mapping keys
        ? keys.flow() && keys.entries().size() == rule.paths().size()
        : parent instanceof Sequence list && list.flow() && list.items().size() == 1) {
      ends.add(parent);
    }
    String text = reading.document().text();
    return ends.stream()
        .map(node -> COMMENT.matcher(text).region(node.span().end(), text.length()))
        .filter(Matcher::lookingAt)
        .map(found -> found.group(1))
        .findFirst();
  }
}
