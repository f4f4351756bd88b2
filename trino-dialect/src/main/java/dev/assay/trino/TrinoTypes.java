package dev.assay.trino;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.ColumnType.Trait;
import dev.assay.catalog.TypeName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Trino's types as Assay's. */
final class TrinoTypes {
  static final String KEY = "key";
  static final String VALUE = "value";

  private static final Pattern CONTAINER = Pattern.compile("(?s)(array|map|row)\\((.*)\\)");
  private static final Pattern FIELD =
      Pattern.compile("(?s)(?:\"((?:[^\"]|\"\")*+)\"|([^ (]+)) (.*)");

  /** The types of which Trino makes no JSON, wherever they are in a container. */
  private static final Pattern NO_JSON =
      Pattern.compile("\\b(time|timestamp|date|interval|uuid|ipaddress|varbinary|char)\\b");

  private TrinoTypes() {}

  /** The type that the catalog or the driver spells so. */
  static ColumnType of(String written) {
    String name = written.strip().toLowerCase(Locale.ROOT);
    Matcher container = CONTAINER.matcher(name);
    if (!container.matches()) {
      return scalar(name);
    }
    List<String> inside = split(container.group(2));
    Map<String, ColumnType> parts = new HashMap<>();
    ColumnType type = ColumnType.named(name, 0, 0).alsoNamed(List.of(container.group(1)));
    if (container.group(1).equals("array")) {
      ColumnType element = of(inside.get(0));
      parts.put(ColumnType.ELEMENT, element);
      type =
          ColumnType.named(
                  ColumnType.usualName(element.name()) + "[]", element.size(), element.scale())
              .alsoNamed(List.of(name, "array"));
    } else if (container.group(1).equals("map")) {
      parts.put(KEY, of(inside.get(0)));
      parts.put(VALUE, of(inside.get(1)));
    } else {
      inside.stream()
          .map(FIELD::matcher)
          .filter(Matcher::matches)
          .forEach(field -> parts.put(fieldName(field), of(field.group(3))));
    }
    // With a NULL inside, = would be NULL, and a check would skip the row.
    return type.with(Trait.NO_EQUALITY)
        .with(Trait.JSON_FUNCTIONS)
        .withParts(parts)
        .withTextForm("JSON_FORMAT(CAST(" + forJson(name, "{0}", 0) + " AS JSON))");
  }

  private static ColumnType scalar(String name) {
    TypeName parsed = TypeName.parse(name);
    List<Integer> sizes = parsed.sizes();
    String plain = name.replaceFirst("\\([\\d, ]+\\)", "");
    int first = sizes.isEmpty() ? 0 : sizes.get(0);
    ColumnType type =
        plain.startsWith("time")
            ? ColumnType.named(plain, 0, first)
            : ColumnType.named(plain, first, sizes.size() < 2 ? 0 : sizes.get(1));
    return switch (plain) {
      case "decimal" -> type.with(Trait.FIXED_DIGITS);
      case "json" ->
          type.with(Trait.NO_EQUALITY).with(Trait.JSON_FUNCTIONS).withTextForm("JSON_FORMAT({0})");
      case "varbinary" -> type.alsoNamed(List.of("bytea")).withTextForm("LOWER(TO_HEX({0}))");
      case "timestamp with time zone" -> type.with(Trait.OWN_ZONE);
      case "ipaddress" -> type.with(Trait.EXACT_TEXT);
      default -> type;
    };
  }

  /** SQL for a value with text in place of each part of which Trino makes no JSON. */
  private static String forJson(String type, String value, int depth) {
    Matcher container = CONTAINER.matcher(type);
    if (!container.matches()) {
      return NO_JSON.matcher(type).lookingAt()
          ? scalar(type).textForm().orElse("CAST({0} AS VARCHAR)").replace("{0}", value)
          : value;
    }
    List<String> inside = split(container.group(2));
    String key = "assay_key" + depth;
    String item = "assay_part" + depth;
    if (container.group(1).equals("array")) {
      String element = forJson(inside.get(0), item, depth + 1);
      return element.equals(item)
          ? value
          : "TRANSFORM(%s, %s -> %s)".formatted(value, item, element);
    } else if (container.group(1).equals("map")) {
      return "TRANSFORM_VALUES(TRANSFORM_KEYS(%1$s, (%2$s, %3$s) -> %4$s), (%2$s, %3$s) -> %5$s)"
          .formatted(
              value,
              key,
              item,
              forJson(inside.get(0), key, depth + 1),
              forJson(inside.get(1), item, depth + 1));
    }
    boolean changes = false;
    List<String> fields = new ArrayList<>();
    for (String each : inside) {
      Matcher field = FIELD.matcher(each);
      String own = value + "[" + (fields.size() + 1) + "]";
      String converted = forJson(field.matches() ? field.group(3) : each, own, depth);
      changes |= !converted.equals(own);
      fields.add("CAST(" + converted + " AS JSON)");
    }
    return changes
        ? "IF(%s IS NOT NULL, ARRAY[%s])".formatted(value, String.join(", ", fields))
        : value;
  }

  private static String fieldName(Matcher field) {
    return field.group(1) == null ? field.group(2) : field.group(1).replace("\"\"", "\"");
  }

  /** The parts between the commas that are in no brackets or quotes. */
  private static List<String> split(String list) {
    List<String> parts = new ArrayList<>();
    boolean quoted = false;
    int start = 0;
    for (int at = 0, depth = 0; at < list.length(); at++) {
      char next = list.charAt(at);
      quoted ^= next == '"';
      depth += quoted ? 0 : next == '(' ? 1 : next == ')' ? -1 : 0;
      if (next == ',' && depth == 0 && !quoted) {
        parts.add(list.substring(start, at).strip());
        start = at + 1;
      }
    }
    parts.add(list.substring(start).strip());
    return parts;
  }
}
