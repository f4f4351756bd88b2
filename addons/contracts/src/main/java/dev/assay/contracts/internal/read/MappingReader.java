package dev.assay.contracts.internal.read;

import static dev.assay.contracts.internal.WordMatcher.notFound;
import static dev.assay.contracts.internal.WordMatcher.quoted;

import dev.assay.Check;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.Scalar;
import dev.assay.contracts.internal.yaml.Span;
import dev.assay.util.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads typed values from a YAML mapping. A wrong value is recorded as a mistake, and reads as
 * absent.
 *
 * @param path the keys and indexes that lead here from the top, where that is known
 */
record MappingReader(Mapping node, Diagnostics diagnostics, List<Object> path) {
  private static final Set<String> PROSE =
      Set.of(
          "description",
          "businessName",
          "businessImpact",
          "examples",
          "authoritativeDefinitions",
          "status",
          "version");

  MappingReader(Mapping node, Diagnostics diagnostics) {
    this(node, diagnostics, List.of());
  }

  /** Records keys that are given twice, of which YAML readers silently keep one. */
  static MappingReader of(Node node, String what, Diagnostics diagnostics) {
    if (!(node instanceof Mapping mapping)) {
      throw Nodes.expected(node, what, "a mapping of keys to values");
    }
    Set<String> seen = new HashSet<>();
    for (Mapping.Entry entry : mapping.written()) {
      String key = entry.key().text();
      if (!seen.add(key)) {
        String message = "the key " + quoted(key) + " is given twice";
        if (PROSE.contains(key)) {
          diagnostics.warning(entry.key(), message);
        } else {
          diagnostics.mistake(entry.key(), message);
        }
      }
    }
    return new MappingReader(mapping, diagnostics);
  }

  boolean has(String key) {
    return node.entries().containsKey(key);
  }

  Optional<Node> get(String key) {
    return node.get(key);
  }

  Node require(String key, String owner) {
    return get(key).orElseThrow(() -> error(owner + " needs " + quoted(key)));
  }

  String requireText(String key, String owner) {
    return Nodes.text(require(key, owner), key);
  }

  <T> Optional<T> read(String key, BiFunction<Node, String, T> reader) {
    return get(key).flatMap(value -> diagnostics.attempt(value, () -> reader.apply(value, key)));
  }

  /** As {@link #read}, for a key that makes no check: a wrong value is a warning. */
  <T> Optional<T> label(String key, BiFunction<Node, String, T> reader) {
    return diagnostics.leniently(node, () -> read(key, reader));
  }

  /** The {@code description}, without what no database can store; empty if there is none. */
  String description() {
    return label("description").orElse("").replaceAll("[\\x00\\p{Cs}]", "");
  }

  Optional<String> label(String key) {
    return label(key, Nodes::text);
  }

  /**
   * The name in the database. The standard allows any text, so one that no database can have is
   * changed, and the run then reports that it is missing.
   */
  Optional<String> databaseName(String key) {
    return text(key).filter(name -> !name.isEmpty()).map(Nodes::usableName);
  }

  Optional<String> text(String key) {
    return read(key, Nodes::text);
  }

  boolean flag(String key) {
    return read(key, Nodes::flag).orElse(false);
  }

  Optional<String> word(String key, Collection<String> words) {
    return read(key, (value, what) -> Nodes.word(value, what, words));
  }

  List<String> texts(String key) {
    return read(key, Nodes::texts).orElse(List.of());
  }

  /** The items of a list, a lone value, or nothing. */
  List<Node> items(String key) {
    return get(key).map(Nodes::oneOrMore).orElse(List.of());
  }

  MappingReader mapping(String key) {
    return read(key, (value, what) -> of(value, what, diagnostics).at(pathTo(key)))
        .orElse(new MappingReader(Mapping.EMPTY, diagnostics));
  }

  /** Reads each mapping of a list, and leaves out those that are wrong. */
  <T> List<T> readEach(String key, Function<MappingReader, T> reader) {
    List<Node> items = read(key, Nodes::list).orElse(List.of());
    List<T> read = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      Node item = items.get(i);
      List<Object> place = Lists.plus(path, List.of(key, i));
      diagnostics
          .attempt(item, () -> reader.apply(of(item, "an entry of " + key, diagnostics).at(place)))
          .ifPresent(read::add);
    }
    return List.copyOf(read);
  }

  /** The mappings under a key that is not validated. Anything else there is ignored. */
  Stream<Mapping> anyMappings(String key) {
    return items(key).stream().filter(Mapping.class::isInstance).map(Mapping.class::cast);
  }

  /** The value of an entry of {@code customProperties}. */
  Optional<Node> customProperty(String name) {
    return anyMappings("customProperties")
        .filter(entry -> entry.text("property").equals(name))
        .flatMap(entry -> entry.get("value").stream())
        .findFirst();
  }

  /** Records every other key as a mistake, and every blank value, which may be one that # hides. */
  void allowOnly(String what, Collection<String> keys) {
    node.entries().values().stream()
        .map(Mapping.Entry::key)
        .filter(key -> !keys.contains(key.text()))
        .forEach(key -> diagnostics.mistake(key, notFound(what, key.text(), keys)));
    for (Mapping.Entry entry : node.written()) {
      if (entry.value() instanceof Scalar value && value.isNull() && value.text().isEmpty()) {
        diagnostics.mistake(
            entry.key(), entry.key().text() + " has no value; quote one that starts with #");
      }
    }
  }

  /** Warns if an earlier entry of the same list had this name. */
  void warnOfRepeat(String what, String name, Set<String> seen) {
    if (!seen.add(name)) {
      diagnostics.warning(node, "the " + what + " " + quoted(name) + " is listed twice");
    }
  }

  /** An exception that points at this mapping. */
  ReadException error(String message) {
    return new ReadException(node, message);
  }

  /** Other entries at the same place. */
  MappingReader with(Map<String, Mapping.Entry> entries) {
    return new MappingReader(
        new Mapping(node.written(), entries, node.flow(), node.span()), diagnostics, path);
  }

  /** The path of a key as the text spells it, which may be a synonym. */
  List<Object> pathTo(String key) {
    Optional<Span> place =
        Optional.ofNullable(node.entries().get(key)).map(entry -> entry.key().span());
    return Lists.with(
        path,
        node.written().stream()
            .map(Mapping.Entry::key)
            .filter(written -> place.equals(Optional.of(written.span())))
            .map(Scalar::text)
            .findFirst()
            .orElse(key));
  }

  /** Notes that this whole mapping is the rule that makes the checks. */
  List<Check> makes(List<Check> checks) {
    return diagnostics.origins().note(checks, List.of(path));
  }

  /** Notes that one key is the rule that makes the checks. */
  List<Check> makes(String key, List<Check> checks) {
    return diagnostics.origins().note(checks, List.of(pathTo(key)));
  }

  private MappingReader at(List<Object> place) {
    return new MappingReader(node, diagnostics, place);
  }
}
