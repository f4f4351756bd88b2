package dev.assay.contracts.internal.yaml;

import static java.util.Objects.requireNonNull;

import dev.assay.util.Arguments;
import dev.assay.util.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Many edits of a document, which is then read back only once. Paths are those of the document
 * before any of them, and a value that is set changes only in the parts that differ.
 */
public final class Patch {
  private final Document document;
  private final List<PatchStep> steps = new ArrayList<>();
  private final Set<List<Object>> removed = new LinkedHashSet<>();

  public Patch(Document document) {
    this.document = document;
  }

  public static List<Object> parent(List<Object> path) {
    return path.subList(0, path.size() - 1);
  }

  /** Sets a key or an item, whose parent must exist. */
  public void set(List<Object> path, Object value) {
    Optional<Node> found = document.find(path);
    Object plain = YamlWriter.plain(value);
    if (found.isPresent() && Objects.equals(found.get().data(), Document.dataOf(value))) {
      return;
    }
    Node old = found.orElse(Mapping.EMPTY);
    if (old instanceof Mapping mapping
        && !mapping.entries().isEmpty()
        && plain instanceof Map<?, ?> map
        && !Collections.disjoint(map.keySet(), mapping.entries().keySet())) {
      Map<String, Object> entries = new LinkedHashMap<>();
      map.forEach((key, child) -> entries.put(String.valueOf(key), child));
      replaceKeys(path, mapping.entries().keySet(), entries);
    } else if (old instanceof Sequence list && plain instanceof Collection<?> items) {
      setItems(path, list, List.copyOf(items));
    } else {
      steps.add(new PatchStep.Put(path, value));
    }
  }

  /** Changes only the parts in which two values differ, however the text spells the others. */
  public void update(List<Object> path, Object before, Object after) {
    if (YamlWriter.inline(before).equals(YamlWriter.inline(after))) {
      return;
    }
    Node node = document.find(path).orElse(Mapping.EMPTY);
    if (node instanceof Mapping mapping
        && !mapping.entries().isEmpty()
        && YamlWriter.plain(before) instanceof Map<?, ?> old
        && YamlWriter.plain(after) instanceof Map<?, ?> map) {
      Map<String, Object> added = new LinkedHashMap<>();
      map.forEach(
          (key, value) -> {
            Object earlier = old.get(key);
            if (earlier == null) {
              added.put(key.toString(), value);
            } else {
              update(Lists.with(path, key), earlier, value);
            }
          });
      replaceKeys(
          path,
          old.keySet().stream().filter(key -> !map.containsKey(key)).map(Object::toString).toList(),
          added);
    } else if (node instanceof Sequence list
        && before instanceof List<?> old
        && after instanceof List<?> items
        && old.size() == items.size()
        && old.size() == list.items().size()) {
      for (int i = 0; i < items.size(); i++) {
        update(Lists.with(path, i), old.get(i), items.get(i));
      }
    } else {
      set(path, after);
    }
  }

  /**
   * Sets some keys of a mapping, and removes others. A new key takes the line of one that goes, and
   * so its position and comment.
   */
  public void replaceKeys(List<Object> path, Collection<String> old, Map<String, Object> entries) {
    Set<String> present = ((Mapping) document.find(path).orElseThrow()).entries().keySet();
    Deque<String> going =
        new ArrayDeque<>(
            old.stream()
                .filter(key -> present.contains(key) && !entries.containsKey(key))
                .toList());
    entries.forEach(
        (key, value) -> {
          if (present.contains(key) || going.isEmpty()) {
            set(Lists.with(path, key), value);
          } else {
            List<Object> place = Lists.with(path, going.pop());
            set(place, value);
            steps.add(new PatchStep.Rename(place, key));
          }
        });
    going.forEach(key -> remove(Lists.with(path, key)));
  }

  /** Adds to the end of a list, and makes the list if it is missing. */
  public void append(List<Object> path, List<?> items) {
    if (document.find(path).orElse(Mapping.EMPTY) instanceof Sequence list
        && !list.items().isEmpty()) {
      items.forEach(item -> steps.add(new PatchStep.Append(path, item)));
    } else if (!items.isEmpty()) {
      Arguments.check(
          document
              .find(path)
              .filter(node -> !node.isNull() && !(node instanceof Sequence))
              .isEmpty(),
          "it is not a list");
      steps.add(new PatchStep.Put(path, items));
    }
  }

  /** Removes a key or an item. A list or mapping goes with the last thing in it. */
  public void remove(List<Object> path) {
    removed.add(path);
  }

  /** Ends the line on which a value ends with a comment. */
  public void comment(List<Object> path, String text) {
    steps.add(new PatchStep.Comment(path, text));
  }

  /**
   * The edited document.
   *
   * @throws IllegalArgumentException if anything else would change too, as through an alias
   */
  public Document apply() {
    List<PatchStep> all = new ArrayList<>(steps);
    all.addAll(removals());
    // In this order, no step changes the path of a later one.
    all.sort(
        Comparator.comparing(
                (PatchStep step) ->
                    step instanceof PatchStep.Remove || step instanceof PatchStep.Rename)
            .thenComparing(
                step -> -step.path().size() - (step instanceof PatchStep.Append ? 1 : 0)));
    return all.isEmpty() ? document : apply(document, all);
  }

  private void setItems(List<Object> path, Sequence list, List<?> items) {
    List<Node> old = list.items();
    List<?> wanted = (List<?>) requireNonNull(Document.dataOf(items));
    if (old.size() == items.size() && (list.flow() || !movesAnItem(list.data(), wanted))) {
      for (int i = 0; i < items.size(); i++) {
        set(Lists.with(path, i), items.get(i));
      }
      return;
    }
    List<Integer> going = new ArrayList<>();
    List<Object> kept = new ArrayList<>();
    for (int i = 0; i < old.size(); i++) {
      if (kept.size() < items.size()
          && Objects.equals(old.get(i).data(), wanted.get(kept.size()))) {
        kept.add(old.get(i) instanceof Scalar same ? same : items.get(kept.size()));
      } else {
        going.add(i);
      }
    }
    List<?> added = items.subList(kept.size(), items.size());
    if (kept.isEmpty() || (list.flow() && going.size() > 1)) {
      kept.addAll(added);
      steps.add(new PatchStep.Put(path, list.flow() ? new YamlWriter.Inline(kept) : kept));
    } else {
      going.forEach(index -> remove(Lists.with(path, index)));
      append(path, added);
    }
  }

  /** An item that took another's place would also take its comment. */
  private static boolean movesAnItem(List<?> old, List<?> wanted) {
    Set<?> present = new HashSet<>(old);
    return IntStream.range(0, old.size())
        .anyMatch(
            i -> !Objects.equals(old.get(i), wanted.get(i)) && present.contains(wanted.get(i)));
  }

  /** The later items of a list go first, so that the earlier keep their indexes. */
  private List<PatchStep.Remove> removals() {
    Set<List<Object>> paths = new LinkedHashSet<>(removed);
    Map<List<Object>, Long> counts =
        removed.stream().collect(Collectors.groupingBy(Patch::parent, Collectors.counting()));
    counts.forEach(
        (parent, count) -> {
          Node node = document.find(parent).orElseThrow();
          int size =
              node instanceof Sequence list
                  ? list.items().size()
                  : ((Mapping) node).entries().size();
          if (count == size
              && !parent.isEmpty()
              && parent.get(parent.size() - 1) instanceof String
              && steps.stream().noneMatch(step -> isWithin(step.path(), parent))) {
            paths.add(parent);
          }
        });
    return paths.stream()
        .filter(path -> paths.stream().noneMatch(outer -> isWithin(parent(path), outer)))
        .sorted(
            Comparator.comparingInt(
                path -> path.get(path.size() - 1) instanceof Integer index ? -index : 0))
        .map(PatchStep.Remove::new)
        .toList();
  }

  private static boolean isWithin(List<Object> path, List<Object> outer) {
    return path.size() >= outer.size() && path.subList(0, outer.size()).equals(outer);
  }

  /** Steps that touch the same characters are made one after the other. */
  private static Document apply(Document document, List<PatchStep> steps) {
    Optional<Document> edited = atOnce(document, steps);
    if (edited.isPresent()) {
      return edited.get();
    }
    Arguments.check(steps.size() > 1, "it cannot be edited without changing something else");
    int half = steps.size() / 2;
    return apply(apply(document, steps.subList(0, half)), steps.subList(half, steps.size()));
  }

  private static Optional<Document> atOnce(Document document, List<PatchStep> steps) {
    YamlTextEditor editor = new YamlTextEditor(document.text());
    List<Splice> splices =
        steps.stream()
            .sorted(Comparator.comparing(step -> !(step instanceof PatchStep.Comment)))
            .map(step -> step.splice(document, editor))
            .sorted(Comparator.comparingInt(Splice::from).thenComparingInt(Splice::to))
            .toList();
    StringBuilder text = new StringBuilder();
    int at = 0;
    for (Splice splice : splices) {
      if (splice.from() < at) {
        return Optional.empty();
      }
      text.append(document.text(), at, splice.from()).append(splice.replacement());
      at = splice.to();
    }
    text.append(document.text(), at, document.text().length());
    Object expected = requireNonNull(document.root().data());
    steps.forEach(step -> step.change(expected));
    try {
      return Optional.of(Document.of(text.toString()))
          .filter(edited -> expected.equals(edited.root().data()));
    } catch (YamlException broken) {
      return Optional.empty();
    }
  }
}
