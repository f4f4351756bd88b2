package dev.assay.contracts.internal.write;

import dev.assay.Check;
import dev.assay.Expectations;
import dev.assay.contracts.internal.checks.DeclaredType;
import dev.assay.contracts.internal.checks.LogicalType;
import dev.assay.contracts.internal.yaml.YamlWriter;
import dev.assay.rule.Description;
import dev.assay.rule.SchemaRule;
import dev.assay.sql.TableName;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes checks as keys such as {@code required}. A key takes no name, description, tag or
 * severity.
 */
public final class ColumnKeyWriter {
  private static final Pattern SHORTHAND = Pattern.compile("[A-Za-z_]\\w*\\.[A-Za-z_]\\w*");

  private final ElementBuilder table;

  private final Optional<TableName> tableName;
  private List<String> primaryKey = List.of();

  ColumnKeyWriter(ElementBuilder table, Optional<TableName> tableName) {
    this.table = table;

    this.tableName = tableName;
  }

  List<String> primaryKey() {
    return primaryKey;
  }

  /** The element that now holds the check, if the standard has a key for it. */
  Optional<ElementBuilder> write(Check check) {
    Description rule = check.rule().describe();
    if (!check.equals(Expectations.check(check.rule()))
        || check.description().isPresent()
        || rule.columns().isEmpty()) {
      return Optional.empty();
    } else if (rule.kind().equals("primaryKey")) {
      return primaryKey(rule.columns());
    } else if (rule.kind().equals("references")) {
      return relationship(rule);
    } else if (rule.columns().size() > 1
        || (check.rule() instanceof SchemaRule && !(check.rule() instanceof DeclaredType))) {
      return Optional.empty();
    }
    ElementBuilder property = table.property(rule.columns().get(0));
    if (check.rule() instanceof DeclaredType declared) {
      property.setType(declared);
    } else if (rule.kind().equals("notNull") || rule.kind().equals("unique")) {
      property.set(rule.kind().equals("unique") ? "unique" : "required", true);
    } else if (!property.tryAddOptions(
        property.type().map(type -> options(rule, type)).orElse(Map.of()))) {
      return Optional.empty();
    }
    return Optional.of(property);
  }

  /** The key that {@link #write} uses for a check. */
  static String keyOf(Check check) {
    return switch (check.rule().describe().kind()) {
      case "notNull" -> "required";
      case "unique" -> "unique";
      case "primaryKey" -> "primaryKey";
      case "references" -> "relationships";
      default -> check.rule() instanceof DeclaredType ? "name" : "logicalTypeOptions";
    };
  }

  private Optional<ElementBuilder> primaryKey(List<String> key) {
    if (!primaryKey.isEmpty()) {
      return Optional.empty();
    }
    primaryKey = key;
    for (int i = 0; i < key.size(); i++) {
      table.property(key.get(i)).set("primaryKey", true);
      if (key.size() > 1) {
        table.property(key.get(i)).set("primaryKeyPosition", i + 1);
      }
    }
    return Optional.of(table.property(key.get(0)));
  }

  private Optional<ElementBuilder> relationship(Description rule) {
    if (!(rule.arguments().get(0) instanceof Description source)
        || !source.kind().equals("table")
        || !(rule.arguments().get(1) instanceof List<?> parentColumns)) {
      return Optional.empty();
    }
    TableName parent = TableName.parse(source.arguments().get(0).toString());
    List<String> from = rule.columns().stream().map(column -> table.name() + "." + column).toList();
    List<String> to = parentColumns.stream().map(column -> parent.table() + "." + column).toList();
    if (!parent.schema().equals(tableName.flatMap(TableName::schema))
        || !Stream.concat(from.stream(), to.stream()).allMatch(SHORTHAND.asMatchPredicate())) {
      return Optional.empty();
    }
    ElementBuilder holder = to.size() == 1 ? table.property(rule.columns().get(0)) : table;
    holder.add(
        "relationships",
        to.size() == 1 ? Map.of("to", to.get(0)) : YamlWriter.map("from", from, "to", to));
    return Optional.of(holder);
  }

  /** The standard's schema allows each option on some types only. */
  public static Map<String, Object> options(Description rule, LogicalType type) {
    List<Object> given = rule.arguments();
    Map<String, Object> options = new LinkedHashMap<>();
    List<String> keys =
        switch (type) {
          case STRING -> textKeys(rule);
          case INTEGER, NUMBER -> boundKeys(rule, BigDecimal.class);
          case DATE, TIMESTAMP, TIME -> boundKeys(rule, Temporal.class);
          default -> List.of();
        };
    for (int i = 0; keys.size() == given.size() && i < keys.size(); i++) {
      boolean format = keys.get(i).equals("format");
      options.put(
          keys.get(i), format ? given.get(i).toString().toLowerCase(Locale.ROOT) : given.get(i));
    }
    return options;
  }

  private static List<String> textKeys(Description rule) {
    return switch (rule.kind()) {
      case "lengthBetween" -> List.of("minLength", "maxLength");
      case "lengthAtLeast" -> List.of("minLength");
      case "lengthAtMost" -> List.of("maxLength");
      case "matches", "matchesEcma" ->
          StandardRuleWriter.pattern(rule).map(same -> List.of("pattern")).orElse(List.of());
      case "hasFormat" -> List.of("format");
      default -> List.of();
    };
  }

  private static List<String> boundKeys(Description rule, Class<?> valueType) {
    if (!rule.arguments().stream().allMatch(valueType::isInstance)) {
      return List.of();
    }
    return switch (rule.kind()) {
      case "between" -> List.of("minimum", "maximum");
      case "atLeast" -> List.of("minimum");
      case "atMost" -> List.of("maximum");
      case "greaterThan" -> List.of("exclusiveMinimum");
      case "lessThan" -> List.of("exclusiveMaximum");
      case "multipleOf" -> List.of("multipleOf");
      default -> List.of();
    };
  }
}
