package dev.assay.contracts.internal.yaml;

import static java.util.Objects.requireNonNull;

import dev.assay.util.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds comments to printed YAML. The emitter would put those of a list or a map on later lines. */
final class Comments {
  private Comments() {}

  static String addTo(String yaml, @Nullable Object printed) {
    Map<List<Object>, String> comments = new HashMap<>();
    collect(printed, List.of(), comments);
    if (comments.isEmpty()) {
      return yaml;
    }
    Document document = Document.of(yaml);
    String[] lines = yaml.split("\n", -1);
    comments.forEach(
        (path, comment) -> {
          Mapping parent = (Mapping) document.find(path.subList(0, path.size() - 1)).orElseThrow();
          Scalar key =
              requireNonNull(parent.entries().get((String) path.get(path.size() - 1))).key();
          lines[key.span().line() - 1] += text(comment);
        });
    return String.join("\n", lines);
  }

  static String text(String comment) {
    return " # " + comment.replaceAll("[\\s\\p{C}\\p{Z}]+", " ").strip();
  }

  private static void collect(
      @Nullable Object value, List<Object> path, Map<List<Object>, String> comments) {
    if (value instanceof YamlWriter.Commented commented) {
      comments.put(path, commented.comment());
      collect(commented.value(), path, comments);
    } else if (value instanceof YamlWriter.Inline inline) {
      collect(inline.value(), path, comments);
    } else if (value instanceof Map<?, ?> map) {
      map.forEach((key, child) -> collect(child, Lists.with(path, String.valueOf(key)), comments));
    } else if (value instanceof List<?> items) {
      for (int i = 0; i < items.size(); i++) {
        collect(items.get(i), Lists.with(path, i), comments);
      }
    }
  }
}
