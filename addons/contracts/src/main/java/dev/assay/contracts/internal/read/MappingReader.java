package dev.assay.contracts.internal.read;

import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.Scalar;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A mapping of the contract. A wrong value is noted as a mistake, and reads as absent. */
record MappingReader(Mapping node, Diagnostics diagnostics) {
  /** Notes keys that are given twice, of which YAML readers silently keep one. */
  static MappingReader of(Node node, String what, Diagnostics diagnostics) {
    if (!(node instanceof Mapping mapping)) {
      throw Nodes.expected(node, what, "a mapping of keys to values");
    }
    Set<String> seen = new HashSet<>();
    for (Mapping.Entry entry : mapping.written()) {
      if (!seen.add(entry.key().text())) {
        diagnostics.mistake(
            entry.key(), "the key " + WordMatcher.quoted(entry.key().text()) + " is given twice");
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
    return get(key)
        .orElseThrow(() -> new ReadException(node, owner + " needs " + WordMatcher.quoted(key)));
  }

  <T> Optional<T> read(String key, BiFunction<Node, String, T> reading) {
    return get(key).flatMap(value -> diagnostics.attempt(value, () -> reading.apply(value, key)));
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

  MappingReader section(String key) {
    return read(key, (value, what) -> of(value, what, diagnostics))
        .orElse(new MappingReader(Mapping.EMPTY, diagnostics));
  }

  List<MappingReader> sections(String key) {
    return read(key, Nodes::list).orElse(List.of()).stream()
        .flatMap(
            item ->
                diagnostics
                    .attempt(item, () -> of(item, "an entry of " + key, diagnostics))
                    .stream())
        .toList();
  }

  /** The value of an entry of {@code customProperties}. */
  Optional<Node> customProperty(String name) {
    return get("customProperties").stream()
        .flatMap(all -> Nodes.oneOrMore(all).stream())
        .flatMap(item -> item instanceof Mapping entry ? Stream.of(entry) : Stream.empty())
        .filter(entry -> entry.get("property").map(Node::data).equals(Optional.of(name)))
        .flatMap(entry -> entry.get("value").stream())
        .findFirst();
  }

  /** Notes every other key as a mistake, and every blank value, which may be one that # hides. */
  void allowOnly(String what, Collection<String> keys) {
    node.entries().values().stream()
        .map(Mapping.Entry::key)
        .filter(key -> !keys.contains(key.text()))
        .forEach(key -> diagnostics.mistake(key, WordMatcher.notFound(what, key.text(), keys)));
    for (Mapping.Entry entry : node.written()) {
      if (entry.value() instanceof Scalar value && value.isNull() && value.text().isEmpty()) {
        diagnostics.mistake(
            entry.key(), entry.key().text() + " has no value; quote one that starts with #");
      }
    }
  }
}
