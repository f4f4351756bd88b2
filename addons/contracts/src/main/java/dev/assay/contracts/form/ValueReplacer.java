package dev.assay.contracts.form;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.assay.contracts.internal.read.Durations;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.Patch;
import dev.assay.contracts.internal.yaml.Scalar;
import dev.assay.contracts.internal.yaml.Sequence;
import dev.assay.contracts.internal.yaml.YamlException;
import dev.assay.contracts.internal.yaml.YamlReader;
import dev.assay.contracts.internal.yaml.YamlWriter;
import dev.assay.rule.Description;
import dev.assay.util.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Changes a rule's values where they stand, whatever its notation, by looking for the old ones in
 * its text. That is a guess, which reading back confirms.
 */
final class ValueReplacer {
  private static final Set<String> WITHOUT_VALUES =
      Set.of(
          "id",
          "name",
          "description",
          "severity",
          "dimension",
          "tags",
          "type",
          "engine",
          "version",
          "kind",
          "columns",
          "metric",
          "rule",
          "property",
          "unit",
          "element",
          "label");

  /** The check is of the first kind only while its text needs no translation. */
  private static final Map<String, String> TWINS =
      Map.of("matches", "matchesEcma", "scalar", "queryTemplate");

  private record Change(Object from, Object to, boolean ordered) {}

  private final Patch patch;
  private final Map<List<Object>, Node> places = new LinkedHashMap<>();
  private final List<Change> changes = new ArrayList<>();

  private ValueReplacer(Patch patch) {
    this.patch = patch;
  }

  /** Whether the two differ only in values, which were all found. */
  static boolean replace(
      Patch patch, Reading reading, WrittenRule rule, Description from, Description to) {
    ValueReplacer replacer = new ValueReplacer(patch);
    rule.paths().forEach(path -> replacer.collect(path, reading.node(path)));
    return replacer.pair(from, to, true) && replacer.replaceAll();
  }

  static String twin(String kind) {
    return TWINS.getOrDefault(kind, kind);
  }

  private void collect(List<Object> path, Node node) {
    places.put(path, node);
    if (node instanceof Mapping mapping) {
      mapping
          .entries()
          .forEach(
              (key, entry) -> {
                if (!WITHOUT_VALUES.contains(key)) {
                  collect(Lists.with(path, key), entry.value());
                }
              });
    } else if (node instanceof Sequence list) {
      for (int i = 0; i < list.items().size(); i++) {
        collect(Lists.with(path, i), list.items().get(i));
      }
    }
  }

  private boolean pair(Object from, Object to, boolean ordered) {
    if (from instanceof Description old && to instanceof Description call) {
      return twin(old.kind()).equals(twin(call.kind()))
          && (old.columns().equals(call.columns()) || !old.kind().equals(call.kind()))
          && old.arguments().size() == call.arguments().size()
          && IntStream.range(0, old.arguments().size())
              .allMatch(
                  i ->
                      pair(
                          old.arguments().get(i),
                          call.arguments().get(i),
                          !old.kind().equals("notMissing")));
    } else if (!isValue(from) || !isValue(to)) {
      return from.equals(to);
    }
    changes.add(new Change(from, to, ordered));
    return true;
  }

  private static boolean isValue(Object given) {
    return FormReader.items(given).stream()
        .noneMatch(
            each ->
                each instanceof Description || each instanceof Map || each instanceof Collection);
  }

  /** A value that stays still takes its place, so that an equal one after it finds its own. */
  private boolean replaceAll() {
    List<Change> inText = new ArrayList<>();
    for (Change change : changes) {
      Optional<List<Object>> path =
          places.entrySet().stream()
              .filter(place -> holds(place.getValue(), change.from()))
              .map(Map.Entry::getKey)
              .findFirst();
      if (path.isEmpty()) {
        inText.add(change);
        continue;
      }
      Node old = requireNonNull(places.remove(path.get()));
      if (!FormReader.items(change.from()).equals(FormReader.items(change.to()))) {
        patch.set(path.get(), replacement(old, change));
      }
    }
    return inText.stream().allMatch(change -> change.from().equals(change.to()))
        || replaceInText(inText);
  }

  /** The Catalyst variant writes values inside a text, as in "[1, 9]" and "<= 6h". */
  private boolean replaceInText(List<Change> inText) {
    for (Map.Entry<List<Object>, Node> place : places.entrySet()) {
      List<Object> path = place.getKey();
      if (path.get(path.size() - 1).equals("mustBe") && place.getValue() instanceof Scalar old) {
        StringBuilder text = new StringBuilder();
        int at = 0;
        for (Change change : inText) {
          Matcher found =
              Pattern.compile(
                      "(?<![\\w.])" + Pattern.quote(FormReader.text(change.from())) + "(?![\\w.])")
                  .matcher(old.text());
          if (!found.find(at)) {
            return false;
          }
          text.append(old.text(), at, found.start()).append(FormReader.text(change.to()));
          at = found.end();
        }
        patch.set(path, text + old.text().substring(at));
        return true;
      }
    }
    return false;
  }

  private static boolean holds(Node node, Object value) {
    if (value instanceof Collection<?> values) {
      List<Node> items = items(node).stream().filter(item -> !item.isNull()).toList();
      Set<String> keys = items.stream().map(item -> key(item, values)).collect(toSet());
      return !items.isEmpty()
          && keys.equals(values.stream().map(each -> FormReader.text(each)).collect(toSet()));
    }
    return node instanceof Scalar
        && key(node, List.of(value)).equalsIgnoreCase(FormReader.text(value));
  }

  /** An item's text as a form would show it, if it has the type of these values. */
  private static String key(Node item, Collection<?> like) {
    Node node = item instanceof Mapping labelled ? labelled.get("value").orElse(item) : item;
    if (!(node instanceof Scalar scalar)) {
      return String.valueOf(node.data());
    }
    Object model = like.isEmpty() ? "" : like.iterator().next();
    Optional<?> value =
        model instanceof Duration
            ? Durations.parse(scalar.text())
            : TypedText.like(model, scalar.text());
    return value.map(each -> FormReader.text(each)).orElse(scalar.text());
  }

  private static List<Node> items(Node node) {
    try {
      Node list =
          node instanceof Scalar text && text.text().startsWith("[")
              ? YamlReader.read(text.text())
              : node;
      return list instanceof Sequence sequence ? sequence.items() : List.of();
    } catch (YamlException noList) {
      return List.of();
    }
  }

  private static Object replacement(Node old, Change change) {
    if (!(change.from() instanceof Collection<?> earlier)) {
      boolean lowered =
          old instanceof Scalar word
              && word.text().equals(change.from().toString().toLowerCase(Locale.ROOT))
              && !word.text().equals(change.from().toString());
      return lowered
          ? change.to().toString().toLowerCase(Locale.ROOT)
          : change.to() instanceof Duration ? FormReader.text(change.to()) : change.to();
    }
    List<Node> items = items(old);
    Map<String, Object> wanted = new LinkedHashMap<>();
    if (!change.ordered()) {
      items.forEach(item -> wanted.put(key(item, earlier), item));
    }
    Map<String, Object> values = new LinkedHashMap<>();
    FormReader.items(change.to())
        .forEach(
            value -> values.put(FormReader.text(value), fresh(value, items.get(items.size() - 1))));
    wanted.keySet().retainAll(values.keySet());
    wanted.putAll(values);
    items.stream()
        .filter(item -> !item.isNull())
        .forEach(item -> wanted.replace(key(item, earlier), YamlWriter.printable(item)));
    List<Object> list = new ArrayList<>(wanted.values());
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i).isNull()) {
        list.add(Math.min(i, list.size()), items.get(i));
      }
    }
    return old instanceof Scalar ? YamlWriter.inline(list) : list;
  }

  /** A new item in the style of another. */
  private static Object fresh(Object value, Node sibling) {
    if (sibling instanceof Mapping) {
      return Map.of("value", value);
    }
    return value instanceof String text && sibling instanceof Scalar quoted && !quoted.isPlain()
        ? quoted.withText(text)
        : value;
  }
}
