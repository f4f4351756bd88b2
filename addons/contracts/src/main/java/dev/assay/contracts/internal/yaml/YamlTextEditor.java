package dev.assay.contracts.internal.yaml;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Changes the characters of one node and no others, in the layout that the text already has. */
final class YamlTextEditor {
  private static final Pattern DASH = Pattern.compile(" *-(\\s|$)");

  private final String text;
  private final String newline;

  YamlTextEditor(String text) {
    this.text = text;
    this.newline = text.contains("\r\n") ? "\r\n" : "\n";
  }

  Splice put(Mapping parent, String key, @Nullable Object value) {
    Optional<Mapping.Entry> existing =
        parent.written().stream().filter(entry -> entry.key().text().equals(key)).findFirst();
    if (existing.isPresent()) {
      return replace(parent, existing.get(), value);
    } else if (parent.flow()) {
      String entry = YamlWriter.inline(key) + ": " + YamlWriter.inline(value);
      return appendInFlow(parent, spans(parent), entry);
    }
    int indent = parent.written().get(0).key().span().column() - 1;
    return insertAfter(parent, indented(entryLines(key, value), indent));
  }

  Splice append(Sequence list, Object item) {
    if (list.flow()) {
      return appendInFlow(list, spans(list), YamlWriter.inline(item));
    }
    int dash = dash(list.items().get(0));
    String lines =
        YamlWriter.isScalar(item)
            ? YamlWriter.inline(item)
            : YamlWriter.block(item).stripTrailing();
    return insertAfter(
        list, indented("- " + indented(lines, 2).substring(2), dash - lineStart(dash)));
  }

  Splice remove(Mapping parent, String key) {
    int index = parent.written().stream().map(entry -> entry.key().text()).toList().indexOf(key);
    if (index < 0) {
      return splice(0, 0, "");
    }
    List<Span> spans = spans(parent);
    Span entry = spans.get(index);
    if (parent.flow()) {
      return removeInFlow(parent, spans, index);
    } else if (spans.size() == 1) {
      return splice(entry.start(), entry.end(), "{}");
    } else if (startsLine(entry.start())) {
      return removeLines(entry.start(), entry.end());
    }
    // The entry shares its line with a dash, which passes to what follows.
    int next = spans.get(index + 1).start();
    String between = text.substring(lineEnd(entry.end()), next);
    return splice(entry.start(), next, between.isBlank() ? "" : between);
  }

  Splice remove(Sequence list, int index) {
    Node item = list.items().get(index);
    return list.flow()
        ? removeInFlow(list, spans(list), index)
        : removeLines(dash(item), item.span().end());
  }

  /** Puts a value on one line in the place of a key or an item. */
  Splice replace(Node old, Object value) {
    boolean quoted = value instanceof String && "\"'".indexOf(charAt(old.span().start())) >= 0;
    return splice(
        old.span().start(),
        old.span().end(),
        quoted && old instanceof Scalar scalar
            ? YamlWriter.quoted(value.toString(), scalar.style())
            : YamlWriter.inline(value));
  }

  /** Ends the line on which a node ends with a comment. */
  Splice comment(Node node, String comment) {
    int end = lineEnd(node.span().end());
    return splice(end, end, Comments.text(comment));
  }

  private Splice replace(Mapping parent, Mapping.Entry entry, @Nullable Object value) {
    Span old = entry.value().span();
    Span key = entry.key().span();
    String lines = entryLines(entry.key().text(), value);
    boolean quoted = value instanceof String && "\"'".indexOf(charAt(old.start())) >= 0;
    boolean oneLine = parent.flow() || !lines.contains("\n");
    if (quoted && entry.value() instanceof Scalar scalar) {
      String same = YamlWriter.quoted(String.valueOf(value), scalar.style());
      return splice(old.start(), old.end(), same);
    } else if (oneLine && (old.line() == key.line() || parent.flow())) {
      String words = parent.flow() ? YamlWriter.inline(value) : afterKey(lines).stripLeading();
      return splice(old.start(), old.end(), (old.start() == old.end() ? " " : "") + words);
    }
    // A comment on the key's line stays on that line.
    int colon = text.indexOf(':', key.end()) + 1;
    boolean wasOneLine = old.end() <= lineEnd(colon);
    int rest =
        wasOneLine ? Math.max(old.end(), colon) : old.line() > key.line() ? colon : lineEnd(colon);
    String comment = text.substring(rest, lineEnd(colon));
    String[] parts = afterKey(lines).split("\n", 2);
    String below = parts.length < 2 ? "" : newline + indented(parts[1], key.column() - 1);
    return splice(colon, lineEnd(old.end()), parts[0] + comment + below);
  }

  private static String entryLines(String key, @Nullable Object value) {
    String lines = YamlWriter.block(Collections.singletonMap(key, value));
    return lines.substring(0, lines.length() - 1);
  }

  private static String afterKey(String entryLines) {
    Mapping mapping = (Mapping) YamlReader.read(entryLines);
    return entryLines.substring(mapping.written().get(0).key().span().end() + 1);
  }

  private Splice appendInFlow(Node parent, List<Span> children, String child) {
    if (children.isEmpty()) {
      return splice(parent.span().end() - 1, parent.span().end() - 1, child);
    }
    Span last = children.get(children.size() - 1);
    String gap =
        startsLine(last.start())
            ? newline + text.substring(lineStart(last.start()), last.start())
            : " ";
    return splice(last.end(), last.end(), "," + gap + child);
  }

  private Splice removeInFlow(Node parent, List<Span> children, int index) {
    Span child = children.get(index);
    if (children.size() == 1) {
      return splice(child.start(), parent.span().end() - 1, "");
    }
    boolean last = index == children.size() - 1;
    int from = last ? children.get(index - 1).end() : child.start();
    int to = last ? child.end() : children.get(index + 1).start();
    String gap = last ? text.substring(from, child.start()) : text.substring(child.end(), to);
    return splice(from, to, gap.contains("#") ? gap.replaceFirst("^\\s*,", "") : "");
  }

  private Splice insertAfter(Node node, String lines) {
    int end = lineEnd(node.span().end());
    return splice(end, end, newline + lines);
  }

  private Splice removeLines(int start, int end) {
    int from = lineStart(start);
    return from < newline.length() + 1
        ? splice(from, Math.min(text.length(), lineEnd(end) + newline.length()), "")
        : splice(from - (text.startsWith("\r\n", from - 2) ? 2 : 1), lineEnd(end), "");
  }

  /** The offset of the dash that introduces an item, on its line or one above. */
  private int dash(Node item) {
    int line = lineStart(item.span().start());
    while (line > 1 && !DASH.matcher(text).region(line, lineEnd(line)).lookingAt()) {
      line = lineStart(line - 1);
    }
    return text.indexOf('-', line);
  }

  private String indented(String lines, int indent) {
    return lines
        .lines()
        .map(line -> line.isEmpty() ? line : " ".repeat(indent) + line)
        .collect(joining(newline));
  }

  private static List<Span> spans(Mapping mapping) {
    return mapping.written().stream()
        .map(entry -> entry.key().span().until(entry.value().span().end()))
        .toList();
  }

  private static List<Span> spans(Sequence list) {
    return list.items().stream().map(Node::span).toList();
  }

  private boolean startsLine(int at) {
    return text.substring(lineStart(at), at).isBlank();
  }

  private int lineStart(int at) {
    int start = text.lastIndexOf('\n', at - 1) + 1;
    return start == 0 && text.startsWith("\uFEFF") ? 1 : start;
  }

  private int lineEnd(int at) {
    int end = at;
    while (charAt(end) != '\n' && charAt(end) != '\r') {
      end++;
    }
    return end;
  }

  private char charAt(int at) {
    return at < text.length() ? text.charAt(at) : '\n';
  }

  private static Splice splice(int from, int to, String replacement) {
    return new Splice(from, to, replacement);
  }
}
