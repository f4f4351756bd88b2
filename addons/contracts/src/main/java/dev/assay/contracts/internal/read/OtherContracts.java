package dev.assay.contracts.internal.read;

import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.YamlException;
import dev.assay.contracts.internal.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The contracts that were read together, among which a relationship finds its parent. */
public final class OtherContracts {
  static final OtherContracts NONE = new OtherContracts(Map.of());

  private final Map<Path, Mapping> byPath = new HashMap<>();
  private final Map<String, Set<Path>> byName = new HashMap<>();
  private final Map<String, Set<Path>> byTable = new HashMap<>();

  /** The files that are yet to be read. */
  private final List<Path> unread = new ArrayList<>();

  /** Indexes each contract by its file's name, its id, its name and its tables. */
  public OtherContracts(Map<Path, Node> contracts) {
    contracts.forEach(this::add);
  }

  /** One contract, and others that are read once a relationship looks for its parent. */
  public static OtherContracts around(Path file, Node root, List<Path> others) {
    OtherContracts contracts = new OtherContracts(Map.of(file, root));
    contracts.unread.addAll(others);
    return contracts;
  }

  private void add(Path file, Node root) {
    if (root instanceof Mapping top && !byPath.containsKey(file.toAbsolutePath().normalize())) {
      index(file.toAbsolutePath().normalize(), top);
    }
  }

  private synchronized void readAll() {
    unread.forEach(file -> read(file).ifPresent(root -> add(file, root)));
    unread.clear();
  }

  /** A file that cannot be read holds no parent, which the relationship then reports. */
  private static Optional<Node> read(Path file) {
    try {
      return Files.size(file) > YamlReader.MOST_BYTES
          ? Optional.empty()
          : Optional.of(YamlReader.read(Files.readString(file)));
    } catch (IOException | YamlException unreadable) {
      return Optional.empty();
    }
  }

  private void index(Path file, Mapping top) {
    byPath.put(file, top);
    for (String name :
        List.of(String.valueOf(file.getFileName()), top.text("id"), top.text("name"))) {
      byName.computeIfAbsent(name, first -> new HashSet<>()).add(file);
    }
    new MappingReader(top, new Diagnostics(""))
        .anyMappings("schema")
        .flatMap(table -> Stream.of(table.text("name"), table.text("physicalName")))
        .forEach(name -> byTable.computeIfAbsent(name, first -> new HashSet<>()).add(file));
  }

  /**
   * The contract that a reference names before its {@code #}: by the path from the referring file,
   * else by its id or name, else by the last part of the path or URL.
   */
  Optional<Mapping> at(String location, String referringFile) {
    readAll();
    String fileName = location.substring(location.lastIndexOf('/') + 1).replaceFirst("\\?.*", "");
    return beside(referringFile, location)
        .map(byPath::get)
        .or(() -> only(byName, location))
        .or(() -> only(byName, fileName));
  }

  /** The contract that lists this table, unless several do. */
  Optional<Mapping> listing(String table) {
    readAll();
    return only(byTable, table);
  }

  boolean lists(String table) {
    readAll();
    return byTable.containsKey(table);
  }

  private static Optional<Path> beside(String file, String location) {
    try {
      return Optional.of(Path.of(file).toAbsolutePath().resolveSibling(location).normalize());
    } catch (InvalidPathException notAPath) {
      return Optional.empty();
    }
  }

  private Optional<Mapping> only(Map<String, Set<Path>> index, String name) {
    Set<Path> files = name.isEmpty() ? Set.of() : index.getOrDefault(name, Set.of());
    return files.size() == 1 ? files.stream().findFirst().map(byPath::get) : Optional.empty();
  }
}
