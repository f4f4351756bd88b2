package dev.assay.contracts.internal.yaml;

import dev.assay.util.Arguments;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the comments that went with the lines that an edit rewrote, and puts them back. */
public final class LostComments {
  private static final Pattern ITEM = Pattern.compile("- +(?:value: +)?(['\"]?)(.*)\\1");
  private static final Pattern SIGN = Pattern.compile("(?<!\\S)#");

  /**
   * One comment.
   *
   * @param code what stood before it on its line
   */
  public record Comment(String code, String text) {
    /** The value beside it, if its line is an item of a list. */
    public Optional<String> item() {
      return Optional.of(ITEM.matcher(code)).filter(Matcher::matches).map(found -> found.group(2));
    }
  }

  private LostComments() {}

  public static List<Comment> between(Document before, Document after) {
    Map<String, Integer> left = new HashMap<>();
    comments(after).forEach(comment -> left.merge(words(comment), 1, Integer::sum));
    List<Comment> lost = new ArrayList<>();
    for (Comment comment : comments(before)) {
      if (left.merge(words(comment), -1, Integer::sum) < 0) {
        lost.add(comment);
      }
    }
    return lost;
  }

  /** Gives each comment a line of its own, above the one on which a node starts. */
  public static Document putAbove(Document document, Node node, List<String> comments) {
    String text = document.text();
    int start = text.lastIndexOf('\n', node.span().start() - 1) + 1;
    int indent = start;
    while (text.startsWith(" ", indent)) {
      indent++;
    }
    String margin = text.substring(start, indent);
    String newline = text.contains("\r\n") ? "\r\n" : "\n";
    String lines =
        comments.stream().map(each -> margin + each + newline).collect(Collectors.joining());
    try {
      Document edited = Document.of(new Splice(start, start, lines).applyTo(text));
      Arguments.check(
          Objects.equals(edited.root().data(), document.root().data()),
          "the line starts inside a value");
      return edited;
    } catch (YamlException broken) {
      throw new IllegalArgumentException("the line starts inside a value", broken);
    }
  }

  private static List<Comment> comments(Document document) {
    String text = document.text();
    BitSet inValues = new BitSet();
    markScalars(document.root(), inValues);
    List<Comment> comments = new ArrayList<>();
    Matcher sign = SIGN.matcher(text);
    int from = 0;
    while (sign.find(from)) {
      from = sign.end();
      if (!inValues.get(sign.start())) {
        from = text.indexOf('\n', from) < 0 ? text.length() : text.indexOf('\n', from);
        comments.add(
            new Comment(
                text.substring(text.lastIndexOf('\n', sign.start()) + 1, sign.start()).strip(),
                text.substring(sign.start(), from).strip()));
      }
    }
    return comments;
  }

  private static void markScalars(Node node, BitSet characters) {
    if (node instanceof Mapping mapping) {
      for (Mapping.Entry entry : mapping.written()) {
        markScalars(entry.key(), characters);
        markScalars(entry.value(), characters);
      }
    } else if (node instanceof Sequence list) {
      list.items().forEach(item -> markScalars(item, characters));
    } else {
      characters.set(node.span().start(), node.span().end());
    }
  }

  /** A comment that an edit moves may be spaced anew. */
  private static String words(Comment comment) {
    return Comments.text(comment.text().substring(1));
  }
}
