package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.column;
import static dev.assay.contracts.internal.WordMatcher.quoted;

import dev.assay.Check;
import dev.assay.Expectation;
import dev.assay.addon.Unevaluated;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.yaml.Scalar;
import dev.assay.rule.Dimension;
import dev.assay.util.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Turns latency and retention into checks, and reports other promises on rows as not evaluated. */
final class ServiceLevels {
  private static final List<String> RETENTION = List.of("retention", "re");
  private static final List<String> CHECKED =
      Lists.plus(List.of("latency", "ly", "freshness"), RETENTION);

  /**
   * The standard's properties, with their short names, that describe the service and not its rows.
   */
  private static final List<String> IGNORED =
      List.of(
          ("availability av throughput th errorRate er generalAvailability ga endOfSupport es endOfLife el"
                  + " frequency fy timeOfAvailability timeToDetect td timeToNotify tn timeToRepair tr")
              .split(" ", -1));

  private final MappingReader top;
  private final TableResolver tables;
  private final IdentityHashMap<SchemaObject, List<Check>> checks = new IdentityHashMap<>();

  ServiceLevels(MappingReader top, TableResolver tables) {
    this.top = top;
    this.tables = tables;
    top.readEach("slaProperties", level -> level).forEach(this::read);
  }

  List<Check> of(SchemaObject table) {
    return checks.getOrDefault(table, List.of());
  }

  private void read(MappingReader level) {
    String word = level.node().text("property");
    boolean isChecked = WordMatcher.findSimilar(word, CHECKED).isPresent();
    if (level.get("property").isEmpty()) {
      KnownKeys.SERVICE_LEVEL.check(level);
      top.diagnostics().mistake(level.node(), "a service level needs \"property\"");
      return;
    }
    if (tables.objects().isEmpty()) {
      return;
    }
    if (isChecked) {
      if (!tables.objects().get(0).isVersionThreeZero()) {
        KnownKeys.SERVICE_LEVEL.check(level);
      }
      new TimeElements(tables)
          .of(
              level.get("element").isPresent()
                  ? level.texts("element")
                  : top.texts("slaDefaultElement"))
          .forEach(element -> add(level, word, element));
    } else if (WordMatcher.find(word, IGNORED).isEmpty()) {
      String element = level.node().text("element");
      String reason = "of the service levels, only latency and retention can be checked";
      Check check =
          top.diagnostics()
              .unevaluated(level.node(), List.of(), (word + " " + element).strip(), reason);
      add(
          level,
          tables.named(element.replaceFirst("[.,].*", "")).orElse(tables.objects().get(0)),
          check.asWarning());
    }
  }

  /**
   * Retention is often prose, such as "until the account closes", so one that cannot run only
   * warns.
   */
  private void add(MappingReader level, String word, TimeElements.Element element) {
    boolean isRetention = WordMatcher.findSimilar(word, RETENTION).isPresent();
    for (Check check :
        top.diagnostics()
            .contain(
                level.node(),
                List.of(),
                (word + " " + element.words()).strip(),
                () -> check(level, isRetention, element).checks())) {
      add(
          level,
          element.table(),
          isRetention && check.rule() instanceof Unevaluated ? check.asWarning() : check);
    }
  }

  private void add(MappingReader level, SchemaObject table, Check check) {
    checks
        .computeIfAbsent(table, first -> new ArrayList<>())
        .addAll(
            level.makes(
                List.of(check.measuring(Dimension.TIMELINESS).describedAs(level.description()))));
  }

  private static Expectation check(
      MappingReader level, boolean isRetention, TimeElements.Element element) {
    KnownKeys.SERVICE_LEVEL.check(level);
    String name =
        Nodes.word(level.require("property", "a service level"), "service level", CHECKED);
    Scalar value = Nodes.scalar(level.require("value", name), "value");
    Duration age =
        isRetention
            ? Durations.retention(value, level.get("unit"))
            : Durations.read(value, level.get("unit"));
    String column = element.column().orElseThrow(() -> level.error(element.whyNoColumn()));
    if (isRetention
        && element
            .table()
            .property(column)
            .filter(each -> each.type().isDeclared() && !each.isPointInTime())
            .isPresent()) {
      throw level.error(quoted(column) + " is no date or timestamp, so its rows have no age");
    }
    return isRetention ? column(column).notOlderThan(age) : column(column).freshWithin(age);
  }
}
