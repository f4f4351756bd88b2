package dev.assay.contracts.internal.yaml;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A text and its nodes. A path is a list of keys and indexes. Each edit is read back, and refused
 * unless it changed exactly the value that it was meant to.
 */
public record Document(String text, Node root) {
  /** Stands for the new value of a key or item that an edit removes. */
  private static final Object REMOVED = new Object();

  public static Document of(String text) {
    return new Document(text, YamlReader.read(text));
  }

  public Optional<Node> find(List<Object> path) {
    Optional<Node> node = Optional.of(root);
    for (Object step : path) {
      node = node.flatMap(parent -> child(parent, step));
    }
    return node;
  }

  /** Sets a key, and makes the mappings on the way to it that are missing. */
  public Document put(List<Object> path, @Nullable Object value) {
    String key = (String) last(path);
    Optional<Node> parent = find(parent(path)).filter(node -> !node.isNull());
    if (parent.isEmpty() && path.size() > 1 && last(parent(path)) instanceof String) {
      return put(parent(path), Collections.singletonMap(key, value));
    } else if (parent.isPresent() && parent.get() instanceof Mapping mapping) {
      return verified(new YamlTextEditor(text).put(mapping, key, value), path, dataOf(value));
    }
    throw new IllegalArgumentException(
        line(find(parent(path)).orElse(root)) + " holds no keys, so it has no " + key);
  }

  /** Adds to the end of a list, and makes the list if it is missing. */
  public Document append(List<Object> path, Object item) {
    Optional<Node> node = find(path).filter(found -> !found.isNull());
    if (node.isPresent() && !(node.get() instanceof Sequence)) {
      throw new IllegalArgumentException(line(node.get()) + " is not a list");
    } else if (node.orElse(root) instanceof Sequence list && !list.items().isEmpty()) {
      List<@Nullable Object> longer = list.data();
      longer.add(dataOf(item));
      return verified(new YamlTextEditor(text).append(list, item), path, longer);
    }
    return put(path, List.of(item));
  }

  /** Removes a key or an item. A list goes with its last item. */
  public Document remove(List<Object> path) {
    Node parent = find(parent(path)).orElseThrow();
    if (parent instanceof Mapping mapping) {
      return verified(new YamlTextEditor(text).remove(mapping, (String) last(path)), path, REMOVED);
    }
    Sequence list = (Sequence) parent;
    return list.items().size() == 1 && path.size() > 1
        ? remove(parent(path))
        : verified(new YamlTextEditor(text).remove(list, (Integer) last(path)), path, REMOVED);
  }

  private Document verified(Splice edit, List<Object> path, @Nullable Object value) {
    String refusal =
        line(find(path).or(() -> find(parent(path))).orElse(root))
            + " cannot be edited without changing something else";
    Document document;
    try {
      document = of(edit.applyTo(text));
    } catch (YamlException e) {
      throw new IllegalArgumentException(refusal + ": " + e.getMessage(), e);
    }
    if (!Objects.equals(document.root.data(), changed(root, path, value))) {
      throw new IllegalArgumentException(refusal + "; spell out the alias that shares it first");
    }
    return document;
  }

  /** The data that the node should have after an edit. */
  private static @Nullable Object changed(Node node, List<Object> path, @Nullable Object value) {
    if (path.isEmpty()) {
      return value;
    }
    Object step = path.get(0);
    Object next = changed(child(node, step).orElse(node), path.subList(1, path.size()), value);
    if (node instanceof Sequence list) {
      List<@Nullable Object> items = list.data();
      items.set((Integer) step, next);
      items.remove(REMOVED);
      return items;
    }
    Map<String, @Nullable Object> entries = ((Mapping) node).data();
    entries.put((String) step, next);
    entries.values().remove(REMOVED);
    return entries;
  }

  private static Optional<Node> child(Node parent, Object step) {
    if (parent instanceof Sequence list && step instanceof Integer index) {
      return index < list.items().size() ? Optional.of(list.items().get(index)) : Optional.empty();
    }
    return parent instanceof Mapping mapping && step instanceof String key
        ? Optional.ofNullable(mapping.entries().get(key)).map(Mapping.Entry::value)
        : Optional.empty();
  }

  static @Nullable Object dataOf(@Nullable Object value) {
    return ((Sequence) YamlReader.read("[" + YamlWriter.inline(value) + "]")).data().get(0);
  }

  private static String line(Node node) {
    return "the value at line " + node.span().line();
  }

  private static List<Object> parent(List<Object> path) {
    return path.subList(0, path.size() - 1);
  }

  private static Object last(List<Object> path) {
    return path.get(path.size() - 1);
  }
}
