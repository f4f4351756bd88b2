package dev.assay.contracts.form;

import dev.assay.contracts.Contract;
import dev.assay.contracts.ContractException;
import dev.assay.contracts.internal.read.OtherContracts;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.YamlException;
import dev.assay.contracts.internal.yaml.YamlReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The files in which drafts find the parents of their relationships, as they are when the first one
 * looks. Thread-safe.
 */
public final class SavedContracts {
  private record Parsed(List<Object> version, Optional<Node> root) {}

  private final List<Path> files;
  private final Map<Path, Parsed> cache;
  private @Nullable OtherContracts index;

  private SavedContracts(List<Path> files, Map<Path, Parsed> cache) {
    this.files = List.copyOf(files);
    this.cache = cache;
  }

  /** Reads nothing yet. */
  public static SavedContracts in(List<Path> files) {
    return new SavedContracts(files, new ConcurrentHashMap<>());
  }

  /** A later view, which parses only the files that have changed since an earlier one did. */
  public SavedContracts refreshed(List<Path> current) {
    return new SavedContracts(current, cache);
  }

  synchronized OtherContracts index() {
    if (index == null) {
      cache.keySet().retainAll(Set.copyOf(files));
      Map<Path, Node> roots = new HashMap<>();
      files.forEach(file -> root(file).ifPresent(root -> roots.put(file, root)));
      index = new OtherContracts(roots);
    }
    return index;
  }

  /** A file that cannot be read holds no parent, which the relationship then reports. */
  private Optional<Node> root(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      List<Object> version =
          List.of(
              attributes.lastModifiedTime(),
              attributes.size(),
              String.valueOf(attributes.fileKey()));
      Parsed parsed = cache.get(file);
      if (parsed == null || !parsed.version().equals(version)) {
        parsed = new Parsed(version, parse(file));
        cache.put(file, parsed);
      }
      return parsed.root();
    } catch (IOException | UncheckedIOException unreadable) {
      return Optional.empty();
    }
  }

  private static Optional<Node> parse(Path file) {
    try {
      return Optional.of(YamlReader.read(Contract.textOf(file)));
    } catch (ContractException | YamlException notYaml) {
      return Optional.empty();
    }
  }
}
