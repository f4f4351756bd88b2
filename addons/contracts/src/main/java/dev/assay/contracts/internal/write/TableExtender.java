package dev.assay.contracts.internal.write;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.Check;
import dev.assay.Expectations;
import dev.assay.Severity;
import dev.assay.catalog.TableColumn;
import dev.assay.contracts.internal.checks.DeclaredType;
import dev.assay.contracts.internal.checks.LogicalType;
import dev.assay.contracts.internal.checks.PhysicalType;
import dev.assay.contracts.internal.read.ParsedContract;
import dev.assay.contracts.internal.read.Property;
import dev.assay.contracts.internal.yaml.Document;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.Patch;
import dev.assay.contracts.internal.yaml.Scalar;
import dev.assay.contracts.internal.yaml.Sequence;
import dev.assay.contracts.internal.yaml.YamlWriter;
import dev.assay.rule.ColumnTemplate;
import dev.assay.rule.Description;
import dev.assay.rule.SchemaRule;
import dev.assay.sql.Source;
import dev.assay.util.Arguments;
import dev.assay.util.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Adds checks and columns to a table of an existing contract, as {@link TableWriter} writes them.
 */
public final class TableExtender {
  /** The ways to write a check, from the plainest. */
  public enum Notation {
    KEY,
    STANDARD,
    CUSTOM
  }

  private final ParsedContract.ParsedTable table;
  private final boolean isOlder;
  private final Map<String, Property> listed = new HashMap<>();
  private final Map<String, TableColumn> live = new HashMap<>();
  private final ElementBuilder added;
  private final ColumnKeyWriter keys;

  /** A column that it has to list gets the logical type of the live one. */
  public TableExtender(ParsedContract.ParsedTable table, List<TableColumn> liveColumns) {
    this.table = table;
    this.isOlder = table.object().isVersionThreeZero();
    table.object().properties().forEach(each -> listed.putIfAbsent(each.column(), each));
    liveColumns.forEach(each -> live.put(each.name(), each));
    this.added = new ElementBuilder(table.object().name());
    this.keys =
        new ColumnKeyWriter(
            added,
            table.suite().source() instanceof Source.Named named
                ? Optional.of(named.name())
                : Optional.empty());
  }

  public void list(TableColumn column, boolean withPhysicalType) {
    Optional<PhysicalType> physical =
        DeclaredType.of(column).physical().filter(type -> withPhysicalType);
    added
        .property(column.name())
        .setType(new DeclaredType(column.name(), logicalType(column), physical));
  }

  public void markSensitive(String column) {
    column(column).set("classification", "restricted");
  }

  /**
   * Writes a check in the first notation from the given one that seems to say it, and returns that.
   *
   * @param otherKeys for its entry of {@code quality}
   */
  public Notation add(
      Check check, Notation first, Optional<String> comment, Map<String, Object> otherKeys) {
    Optional<ElementBuilder> holder =
        first == Notation.KEY && otherKeys.isEmpty() && keyIsFree(check)
            ? keys.write(check)
            : Optional.empty();
    if (holder.isPresent()) {
      comment.ifPresent(text -> holder.get().comment(ColumnKeyWriter.keyOf(check), text));
      return Notation.KEY;
    }
    Optional<Map<String, Object>> standard =
        first == Notation.CUSTOM ? Optional.empty() : StandardRuleWriter.write(check, table);
    Description rule = check.rule().describe();
    List<String> columns = standard.isPresent() ? StandardRuleWriter.columns(rule) : rule.columns();
    // Listing a column demands that it exists, which a schema rule or a mere warning must not.
    boolean underColumn =
        columns.size() == 1
            && !columns.get(0).equals(ColumnTemplate.PLACEHOLDER)
            && (standard.isPresent()
                || listed.containsKey(columns.get(0))
                || added.hasProperty(columns.get(0))
                || (check.severity() == Severity.BLOCKING
                    && !(check.rule() instanceof SchemaRule)));
    Map<String, Object> item =
        CustomRuleWriter.labelled(
            check, standard.orElseGet(() -> CustomRuleWriter.body(check)), comment);
    item.putAll(otherKeys);
    (underColumn ? column(columns.get(0)) : added)
        .add("quality", comment.isPresent() ? YamlWriter.oneLine(item) : item);
    return standard.isPresent() ? Notation.STANDARD : Notation.CUSTOM;
  }

  /** The document with all that was added. */
  public Document applyTo(Document document) {
    Patch patch = new Patch(document);
    Map<String, Object> built = added.build();
    List<Object> unlisted = new ArrayList<>();
    for (Object item : (List<?>) built.getOrDefault("properties", List.of())) {
      Map<?, ?> column = (Map<?, ?>) item;
      Property known = listed.get(String.valueOf(column.get("name")));
      if (known == null) {
        unlisted.add(column);
      } else {
        merge(patch, known.path(), known.node(), column);
      }
    }
    patch.append(Lists.with(table.object().path(), "properties"), unlisted);
    merge(patch, table.object().path(), table.object().node(), built);
    return patch.apply();
  }

  private static void merge(Patch patch, List<Object> owner, Mapping node, Map<?, ?> built) {
    built.forEach(
        (key, value) -> {
          if (Set.of("name", "logicalType", "properties").contains(key.toString())) {
            return;
          }
          List<Object> path = Lists.with(owner, key);
          Node old = node.get(key.toString()).orElse(Mapping.EMPTY);
          Object plain = YamlWriter.plain(value);
          if (old instanceof Sequence list
              && !list.items().isEmpty()
              && plain instanceof List<?> items) {
            patch.append(
                path,
                value instanceof YamlWriter.Commented given
                    ? Lists.plus(
                        List.of(commented((Map<?, ?>) items.get(0), given.comment())),
                        items.subList(1, items.size()))
                    : items);
          } else if (old instanceof Mapping options
              && !options.entries().isEmpty()
              && plain instanceof Map<?, ?> more) {
            Map<?, ?> entries =
                value instanceof YamlWriter.Commented given
                    ? commented(more, given.comment())
                    : more;
            entries.forEach((option, bound) -> patch.set(Lists.with(path, option), bound));
            if (options.flow() && value instanceof YamlWriter.Commented given) {
              patch.comment(path, given.comment());
            }
          } else {
            Arguments.check(
                !(old instanceof Scalar)
                    || plain instanceof Boolean
                    || plain instanceof String
                    || plain instanceof Number,
                "it would replace other text");
            patch.set(path, value);
          }
        });
  }

  private static Map<String, Object> commented(Map<?, ?> map, String comment) {
    Map<String, Object> copy = new LinkedHashMap<>();
    map.forEach(
        (key, value) ->
            copy.put(
                key.toString(), copy.isEmpty() ? new YamlWriter.Commented(value, comment) : value));
    return copy;
  }

  /** Whether a key could say the check without taking the place of one that is there. */
  private boolean keyIsFree(Check check) {
    Description rule = check.rule().describe();
    if (!StandardRuleWriter.isWholeTable(table.suite())
        || check.rule() instanceof SchemaRule
        || !check.equals(Expectations.check(check.rule()))) {
      return false;
    } else if (rule.kind().equals("primaryKey")) {
      rule.columns().forEach(this::column);
      return table.object().properties().stream().noneMatch(Property::isInPrimaryKey);
    } else if (rule.columns().size() != 1) {
      return !isOlder;
    }
    Set<String> options =
        column(rule.columns().get(0))
            .type()
            .map(type -> ColumnKeyWriter.options(rule, type).keySet())
            .orElse(Set.of());
    Property known = listed.get(rule.columns().get(0));
    Set<String> taken =
        known != null
                && known.node().get("logicalTypeOptions").orElse(Mapping.EMPTY)
                    instanceof Mapping given
            ? given.entries().keySet()
            : Set.of();
    // A minimum beside a maximum is read as one check.
    return options.stream()
            .noneMatch(
                key ->
                    taken.contains(key.replaceFirst("^min", "max"))
                        || taken.contains(key.replaceFirst("^max", "min")))
        && !(isOlder
            && (rule.kind().equals("references")
                || options.stream().anyMatch(key -> key.startsWith("exclusive"))));
  }

  @CanIgnoreReturnValue
  private ElementBuilder column(String name) {
    ElementBuilder column = added.property(name);
    Property known = listed.get(name);
    Optional<LogicalType> type =
        known != null
            ? known
                .type()
                .logical()
                .map(own -> own == LogicalType.DATE_OR_TIMESTAMP ? LogicalType.DATE : own)
            : Optional.ofNullable(live.get(name)).flatMap(this::logicalType);
    column.setType(new DeclaredType(name, type, Optional.empty()));
    return column;
  }

  /** Version 3.0 calls a timestamp a date, and has no time. */
  private Optional<LogicalType> logicalType(TableColumn column) {
    return LogicalType.of(column.type())
        .filter(type -> !isOlder || type != LogicalType.TIME)
        .map(type -> isOlder && type == LogicalType.TIMESTAMP ? LogicalType.DATE : type);
  }
}
