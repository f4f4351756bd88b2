package dev.assay.contracts.internal.read;

import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.Scalar;
import dev.assay.contracts.internal.yaml.Sequence;
import dev.assay.util.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/**
 * Constraints in a column's {@code customProperties}, where converters put those that the standard
 * had no key for.
 */
final class CustomOptions {
  private static final List<String> LISTS =
      List.of("enum", "enumValues", "allowedValues", "acceptedValues", "validValues");
  private static final List<String> OTHERS =
      List.of(
          "pattern",
          "minLength",
          "maxLength",
          "minimum",
          "maximum",
          "exclusiveMinimum",
          "exclusiveMaximum",
          "multipleOf");

  private CustomOptions() {}

  /** As options, without those that the column also states in the standard's way. */
  static MappingReader of(MappingReader column, MappingReader stated) {
    Map<String, Mapping.Entry> options = new LinkedHashMap<>();
    for (Mapping custom : column.anyMappings("customProperties").toList()) {
      String property = custom.text("property");
      WordMatcher.find(property, LISTS)
          .map(list -> "enum")
          .or(() -> WordMatcher.find(property, OTHERS))
          .filter(key -> !stated.has(key) && !column.has(key))
          .ifPresent(
              key ->
                  custom
                      .get("value")
                      .ifPresent(value -> options.putIfAbsent(key, entry(key, value))));
    }
    return new MappingReader(
        new Mapping(List.of(), options, true, column.node().span()), column.diagnostics());
  }

  /** The path of the custom property that has this value. */
  static List<Object> pathTo(MappingReader column, Node value) {
    List<Object> path = column.pathTo("customProperties");
    List<Node> items = column.items("customProperties");
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof Mapping custom
          && custom.get("value").equals(Optional.of(value))
          && column.get("customProperties").orElseThrow() instanceof Sequence) {
        return Lists.with(path, i);
      }
    }
    return path;
  }

  private static Mapping.Entry entry(String key, Node value) {
    return new Mapping.Entry(new Scalar(key, ScalarStyle.PLAIN, value.span()), value);
  }
}
