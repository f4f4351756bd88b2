package dev.assay.contracts.internal.yaml;

import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.StreamDataWriter;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.emitter.Emitter;
import org.snakeyaml.engine.v2.events.DocumentEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.MappingEndEvent;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceEndEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.events.StreamEndEvent;
import org.snakeyaml.engine.v2.events.StreamStartEvent;

/** Prints maps, lists, numbers, booleans and text. Any other value is printed as its text. */
public final class YamlWriter {
  /** Quotes all that a reader of YAML 1.1 or 1.2 could take for something other than text. */
  private static final Pattern AMBIGUOUS =
      Pattern.compile(
          "(?is)|y|n|yes|no|on|off|true|false|null|[-+.~=<].*|\\d[\\d_.,:+\\- etzxoba-f]*");

  /** The longest map or list that {@link #compact} puts on one line. */
  private static final int LONGEST_INLINE = 100;

  /** The longest item that {@link #oneLine} puts on one line, which it shares with no key. */
  private static final int LONGEST_ITEM = 180;

  record Inline(Object value) {}

  /** A key's value, and a comment for the end of the key's line. */
  public record Commented(Object value, String comment) {}

  private static final class Output extends StringWriter implements StreamDataWriter {}

  private static final DumpSettings SETTINGS =
      DumpSettings.builder()
          .setIndicatorIndent(2)
          .setIndentWithIndicator(true)
          .setSplitLines(false)
          .setWidth(Integer.MAX_VALUE)
          .build();

  private final Output output = new Output();
  private final Emitter emitter = new Emitter(SETTINGS, output);

  private YamlWriter() {}

  /** Lines that end in a line feed; lists of scalars stand in brackets. */
  public static String block(@Nullable Object value) {
    return Comments.addTo(new YamlWriter().print(value, false), value);
  }

  /** The value, to be printed on one line if that is short. */
  public static Object compact(Object value) {
    return inline(value).length() <= LONGEST_INLINE ? new Inline(value) : value;
  }

  /** As {@link #compact}, for an item of a list. */
  public static Object oneLine(Object item) {
    return inline(item).length() <= LONGEST_ITEM ? new Inline(item) : item;
  }

  /** A value without its layout and comment. */
  public static Object plain(Object value) {
    if (value instanceof Commented commented) {
      return plain(commented.value());
    }
    return value instanceof Inline inline ? plain(inline.value()) : value;
  }

  /** A node as a value that prints with the quotes that it has. */
  public static Object printable(Node node) {
    if (node instanceof Mapping mapping) {
      Map<String, Object> map = new LinkedHashMap<>();
      mapping.entries().forEach((key, entry) -> map.put(key, printable(entry.value())));
      return map;
    }
    return node instanceof Sequence list
        ? list.items().stream().map(YamlWriter::printable).toList()
        : node;
  }

  /** One line, for use anywhere. */
  public static String inline(@Nullable Object value) {
    String list = new YamlWriter().print(Collections.singletonList(value), true).strip();
    return list.substring(1, list.length() - 1);
  }

  /** Text on one line, in a given style of quotes where that can hold it. */
  static String quoted(String text, ScalarStyle style) {
    boolean single = style == ScalarStyle.SINGLE_QUOTED && text.chars().allMatch(c -> c >= ' ');
    return inline(new Scalar(text, single ? style : ScalarStyle.DOUBLE_QUOTED, Span.TOP));
  }

  /** A map that keeps the order of these keys and values. */
  public static Map<String, Object> map(Object... keysAndValues) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }

  /** A copy of a map, with a key set or added at the end. */
  public static Map<String, Object> with(Map<String, Object> map, String key, Object value) {
    Map<String, Object> copy = new LinkedHashMap<>(map);
    copy.put(key, value);
    return copy;
  }

  static boolean isScalar(@Nullable Object value) {
    return !(value instanceof Map || value instanceof Collection || value instanceof Inline);
  }

  private String print(@Nullable Object value, boolean flow) {
    emitter.emit(new StreamStartEvent());
    emitter.emit(new DocumentStartEvent(false, Optional.empty(), Map.of()));
    add(value, flow);
    emitter.emit(new DocumentEndEvent(false));
    emitter.emit(new StreamEndEvent());

    return output.toString();
  }

  private void add(@Nullable Object value, boolean flow) {
    if (value instanceof Inline inline) {
      add(inline.value(), true);
    } else if (value instanceof Commented commented) {
      add(commented.value(), flow);
    } else if (value instanceof Map<?, ?> map) {
      emitter.emit(new MappingStartEvent(Optional.empty(), Optional.empty(), true, style(flow)));
      for (Map.Entry<?, ?> entry : ordered(map)) {
        add(entry.getKey(), true);
        add(entry.getValue(), flow);
      }
      emitter.emit(new MappingEndEvent());
    } else if (value instanceof Collection<?> items) {
      boolean bracketed = flow || items.stream().allMatch(YamlWriter::isScalar);
      emitter.emit(
          new SequenceStartEvent(Optional.empty(), Optional.empty(), true, style(bracketed)));
      items.forEach(item -> add(item, bracketed));
      emitter.emit(new SequenceEndEvent());
    } else if (value instanceof Scalar given) {
      add(given.text(), given.style());
    } else if (value instanceof BigDecimal number) {
      add(number.toPlainString(), ScalarStyle.PLAIN);
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      add(String.valueOf(value), ScalarStyle.PLAIN);
    } else {
      add(value.toString(), styleOf(value.toString(), flow));
    }
  }

  /** The order of {@code Map.of} differs from run to run, and a file must not. */
  private static List<Map.Entry<?, ?>> ordered(Map<?, ?> map) {
    List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
    if (!(map instanceof LinkedHashMap)) {
      entries.sort(Comparator.comparing(entry -> String.valueOf(entry.getKey())));
    }
    return entries;
  }

  private void add(String text, ScalarStyle style) {
    ImplicitTuple untagged = new ImplicitTuple(true, true);
    emitter.emit(new ScalarEvent(Optional.empty(), Optional.empty(), untagged, text, style));
  }

  private static ScalarStyle styleOf(String text, boolean flow) {
    if (text.chars().anyMatch(c -> isInvisible(c) && c != '\n')) {
      return ScalarStyle.DOUBLE_QUOTED;
    } else if (text.contains("\n")) {
      boolean tidy = !flow && !text.endsWith("\n\n") && text.charAt(0) > ' ';
      return tidy ? ScalarStyle.LITERAL : ScalarStyle.DOUBLE_QUOTED;
    }
    return AMBIGUOUS.matcher(text).matches() ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN;
  }

  private static boolean isInvisible(int c) {
    return Character.isISOControl(c) || c == 0x2028 || c == 0x2029 || c == 0xFEFF;
  }

  private static FlowStyle style(boolean flow) {
    return flow ? FlowStyle.FLOW : FlowStyle.BLOCK;
  }
}
