package dev.assay.contracts.internal.yaml;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One edit of a {@link Patch}, both of the text and of the data that it should then hold. */
sealed interface PatchStep {
  List<Object> path();

  Splice splice(Document document, YamlTextEditor editor);

  /** Makes the same edit in the maps and lists of {@link Node#data}. */
  void change(Object data);

  record Put(List<Object> path, Object value) implements PatchStep {
    @Override
    public Splice splice(Document document, YamlTextEditor editor) {
      return node(document, Patch.parent(path)) instanceof Mapping parent
          ? editor.put(parent, last(path).toString(), value)
          : editor.replace(node(document, path), value);
    }

    @Override
    public void change(Object data) {
      if (last(path) instanceof Integer index) {
        list(data, Patch.parent(path)).set(index, Document.dataOf(value));
      } else {
        map(data, Patch.parent(path)).put(last(path), Document.dataOf(value));
      }
    }
  }

  record Append(List<Object> path, Object item) implements PatchStep {
    @Override
    public Splice splice(Document document, YamlTextEditor editor) {
      return editor.append((Sequence) node(document, path), item);
    }

    @Override
    public void change(Object data) {
      list(data, path).add(Document.dataOf(item));
    }
  }

  record Rename(List<Object> path, String key) implements PatchStep {
    @Override
    public Splice splice(Document document, YamlTextEditor editor) {
      Mapping parent = (Mapping) node(document, Patch.parent(path));
      return editor.replace(requireNonNull(parent.entries().get(last(path).toString())).key(), key);
    }

    @Override
    public void change(Object data) {
      Map<Object, @Nullable Object> parent = map(data, Patch.parent(path));
      parent.put(key, parent.remove(last(path)));
    }
  }

  record Remove(List<Object> path) implements PatchStep {
    @Override
    public Splice splice(Document document, YamlTextEditor editor) {
      Node parent = node(document, Patch.parent(path));
      return last(path) instanceof Integer index
          ? editor.remove((Sequence) parent, index)
          : editor.remove((Mapping) parent, last(path).toString());
    }

    @Override
    public void change(Object data) {
      if (last(path) instanceof Integer index) {
        list(data, Patch.parent(path)).remove(index.intValue());
      } else {
        map(data, Patch.parent(path)).remove(last(path));
      }
    }
  }

  record Comment(List<Object> path, String text) implements PatchStep {
    @Override
    public Splice splice(Document document, YamlTextEditor editor) {
      return editor.comment(node(document, path), text);
    }

    @Override
    public void change(Object data) {}
  }

  private static Object last(List<Object> path) {
    return path.get(path.size() - 1);
  }

  private static Node node(Document document, List<Object> path) {
    return document
        .find(path)
        .orElseThrow(() -> new IllegalArgumentException("nothing stands at " + path));
  }

  @SuppressWarnings("unchecked")
  private static List<@Nullable Object> list(Object data, List<Object> path) {
    return (List<@Nullable Object>) find(data, path);
  }

  @SuppressWarnings("unchecked")
  private static Map<Object, @Nullable Object> map(Object data, List<Object> path) {
    return (Map<Object, @Nullable Object>) find(data, path);
  }

  private static Object find(Object data, List<Object> path) {
    Object found = data;
    for (Object step : path) {
      found =
          requireNonNull(
              step instanceof Integer index
                  ? ((List<?>) found).get(index)
                  : ((Map<?, ?>) found).get(step));
    }
    return found;
  }
}
