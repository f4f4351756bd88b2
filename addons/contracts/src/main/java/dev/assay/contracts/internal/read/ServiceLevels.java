package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.column;
import static java.util.Map.entry;

import dev.assay.Check;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.rule.Dimension;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns latency into freshness checks, and reports other promises on rows as not evaluated. */
final class ServiceLevels {
  private static final List<String> FRESHNESS = List.of("latency", "ly", "freshness");

  /**
   * The standard's properties, with their short names, that describe the service and not its rows.
   */
  private static final List<String> OF_THE_SERVICE =
      List.of(
          ("availability av throughput th errorRate er generalAvailability ga endOfSupport es endOfLife el"
                  + " frequency fy timeOfAvailability timeToDetect td timeToNotify tn timeToRepair tr")
              .split(" ", -1));

  private final MappingReader top;
  private final TableResolver tables;
  private final Map<SchemaObject, List<Check>> checks = new HashMap<>();

  ServiceLevels(MappingReader top, TableResolver tables) {
    this.top = top;
    this.tables = tables;
  }

  Map<SchemaObject, List<Check>> checks() {
    for (MappingReader level : top.sections("slaProperties")) {
      top.diagnostics()
          .attempt(level.node(), () -> read(level))
          .orElse(List.of())
          .forEach(this::add);
    }
    return checks;
  }

  private void add(Map.Entry<SchemaObject, Check> check) {
    checks.computeIfAbsent(check.getKey(), first -> new ArrayList<>()).add(check.getValue());
  }

  private List<Map.Entry<SchemaObject, Check>> read(MappingReader level) {
    KnownKeys.SERVICE_LEVEL.check(level);
    Node property = level.require("property", "a service level");
    String word = Nodes.text(property, "property");
    if (tables.objects().isEmpty() || WordMatcher.find(word, OF_THE_SERVICE).isPresent()) {
      return List.of();
    } else if (WordMatcher.findSimilar(word, FRESHNESS).isEmpty()) {
      return List.of(unchecked(level, word));
    }
    Nodes.word(property, "service level", FRESHNESS);
    Duration age =
        Durations.read(Nodes.scalar(level.require("value", "latency"), "value"), level.get("unit"));
    Optional<Node> elements = level.get("element").or(() -> top.get("slaDefaultElement"));
    if (elements.isEmpty()) {
      return List.of(unplaced(level, "latency", "the latency names no element"));
    }
    return Nodes.texts(elements.get(), "element").stream()
        .flatMap(listed -> Stream.of(listed.split(",", -1)))
        .map(element -> fresh(level, elements.get(), element.strip(), age))
        .toList();
  }

  private Map.Entry<SchemaObject, Check> fresh(
      MappingReader level, Node at, String element, Duration age) {
    int dot = element.lastIndexOf('.');
    String name = element.substring(0, Math.max(dot, 0));
    String property = element.substring(dot + 1);
    if (dot < 0 && tables.objects().size() > 1) {
      throw Nodes.expected(at, "element", "table.column, as there are several tables");
    }
    Optional<SchemaObject> object =
        dot < 0 ? Optional.of(tables.objects().get(0)) : tables.named(name);
    if (object.isPresent()) {
      return entry(object.get(), column(object.get().column(property)).freshWithin(age).check());
    }
    String miss = WordMatcher.notFound("table", name, tables.names());
    if (WordMatcher.findSimilar(name, tables.names()).isPresent()) {
      throw new ReadException(at, miss);
    }
    return unplaced(level, "latency of " + element, "the contract has " + miss);
  }

  /** The standard gives no formula: retention may be the least or the greatest age. */
  private Map.Entry<SchemaObject, Check> unchecked(MappingReader level, String word) {
    String element = level.texts("element").stream().findFirst().orElse("");
    String reason = "of the service levels, only latency can be checked";
    return entry(
        tables.named(element.replaceFirst("[.,].*", "")).orElse(tables.objects().get(0)),
        top.diagnostics()
            .unevaluated(level.node(), List.of(), (word + " " + element).strip(), reason)
            .measuring(Dimension.TIMELINESS)
            .asWarning());
  }

  private Map.Entry<SchemaObject, Check> unplaced(
      MappingReader level, String words, String reason) {
    return entry(
        tables.objects().get(0),
        top.diagnostics()
            .unevaluated(level.node(), List.of(), words, reason)
            .measuring(Dimension.TIMELINESS));
  }
}
