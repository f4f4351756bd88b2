package dev.assay.contracts.internal.read;

import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Node;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The contracts that were read together, among which a relationship finds its parent. */
public final class OtherContracts {
  static final OtherContracts NONE = new OtherContracts(Map.of());

  private final Map<Path, Mapping> byPath = new HashMap<>();
  private final Map<String, Set<Path>> byName = new HashMap<>();
  private final Map<String, Set<Path>> byTable = new HashMap<>();

  /** Further contracts. One of them gives way to a contract at the same path here. */
  private final Optional<Supplier<OtherContracts>> saved;

  /** Indexes each contract by its file's name, its id, its name and its tables. */
  public OtherContracts(Map<Path, Node> contracts) {
    this(contracts, Optional.empty());
  }

  private OtherContracts(Map<Path, Node> contracts, Optional<Supplier<OtherContracts>> saved) {
    this.saved = saved;
    contracts.forEach(this::add);
  }

  /**
   * A contract that takes its file's place among saved ones, which only a relationship asks for.
   */
  public static OtherContracts around(Path file, Node root, Supplier<OtherContracts> saved) {
    return new OtherContracts(Map.of(file, root), Optional.of(saved));
  }

  private void add(Path file, Node root) {
    if (root instanceof Mapping top && !byPath.containsKey(file.toAbsolutePath().normalize())) {
      index(file.toAbsolutePath().normalize(), top);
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
    String fileName = location.substring(location.lastIndexOf('/') + 1).replaceFirst("\\?.*", "");
    return beside(referringFile, location)
        .flatMap(this::contract)
        .or(() -> only(all -> all.byName, location))
        .or(() -> only(all -> all.byName, fileName));
  }

  /** The contract that lists this table, unless several do. */
  Optional<Mapping> listing(String table) {
    return only(all -> all.byTable, table);
  }

  boolean lists(String table) {
    return !files(all -> all.byTable, table).isEmpty();
  }

  private static Optional<Path> beside(String file, String location) {
    try {
      return Optional.of(Path.of(file).toAbsolutePath().resolveSibling(location).normalize());
    } catch (InvalidPathException notAPath) {
      return Optional.empty();
    }
  }

  private Optional<Mapping> contract(Path file) {
    return Optional.ofNullable(byPath.get(file))
        .or(() -> saved.flatMap(more -> more.get().contract(file)));
  }

  private Optional<Mapping> only(
      Function<OtherContracts, Map<String, Set<Path>>> index, String name) {
    Set<Path> files = name.isEmpty() ? Set.of() : files(index, name);
    return files.size() == 1 ? contract(files.iterator().next()) : Optional.empty();
  }

  private Set<Path> files(Function<OtherContracts, Map<String, Set<Path>>> index, String name) {
    Set<Path> files = new HashSet<>(index.apply(this).getOrDefault(name, Set.of()));
    saved.stream()
        .flatMap(more -> more.get().files(index, name).stream())
        .filter(file -> !byPath.containsKey(file))
        .forEach(files::add);
    return files;
  }
}
