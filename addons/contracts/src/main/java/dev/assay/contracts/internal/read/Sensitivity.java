package dev.assay.contracts.internal.read;

import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.Scalar;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The ways in which a contract says that a column's values must not be shown. */
final class Sensitivity {
  private static final Set<String> OPEN =
      Set.of("public", "internal", "open", "none", "unclassified", "unrestricted", "");
  private static final Set<String> PERSONAL = Set.of("pii", "phi", "personal", "sensitive");
  private static final Set<String> DENIALS = Set.of("false", "no", "non", "none", "not");

  private Sensitivity() {}

  /**
   * A classification is free text, so any that is not known to be open counts. A column is shown
   * whole, so it is as sensitive as anything that is nested in it.
   */
  static boolean isMarked(MappingReader column) {
    return column
            .text("classification")
            .filter(word -> WordMatcher.find(word, OPEN).isEmpty())
            .isPresent()
        || column.texts("tags").stream().anyMatch(Sensitivity::saysPersonal)
        || mappings(column, "customProperties")
            .anyMatch(
                custom -> saysPersonal(text(custom, "property") + " " + text(custom, "value")))
        || Stream.concat(mappings(column, "properties"), mappings(column, "items"))
            .anyMatch(nested -> isMarked(new MappingReader(nested, column.diagnostics())));
  }

  /** Whether another format's key, such as {@code pii}, marks a column that nothing else masks. */
  static boolean wouldBeLost(MappingReader column, String key) {
    return !isMarked(column) && saysPersonal("pii " + text(column.node(), key));
  }

  /** As {@code pii:true} and {@code PII.Email} do, and {@code non-pii} does not. */
  private static boolean saysPersonal(String label) {
    List<String> words = List.of(label.toLowerCase(Locale.ROOT).split("\\P{L}+", -1));
    return !Collections.disjoint(words, PERSONAL) && Collections.disjoint(words, DENIALS);
  }

  private static Stream<Mapping> mappings(MappingReader section, String key) {
    return section.get(key).stream()
        .flatMap(node -> Nodes.oneOrMore(node).stream())
        .filter(Mapping.class::isInstance)
        .map(Mapping.class::cast);
  }

  private static String text(Mapping mapping, String key) {
    return mapping
        .get(key)
        .filter(Scalar.class::isInstance)
        .map(Node::data)
        .map(Object::toString)
        .orElse("");
  }
}
