package dev.assay.studio.internal.folder;

import static java.util.Objects.requireNonNull;

import dev.assay.AssayException;
import dev.assay.contracts.Contract;
import dev.assay.contracts.form.ContractDraft;
import dev.assay.contracts.form.SavedContracts;
import dev.assay.sql.TableName;
import dev.assay.text.FileErrors;
import dev.assay.util.Arguments;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The only files that the studio reads and writes: the contracts inside one folder. Thread-safe.
 */
public final class ContractFolder {
  /** Names that are not hidden and do not climb, the last of them a YAML file's. */
  private static final Pattern PATH =
      Pattern.compile(
          "(?i)([^./\\\\:\\p{Cc}][^/\\\\:\\p{Cc}]*+/){0,30}[^./\\\\:\\p{Cc}][^/\\\\:\\p{Cc}]*\\.ya?ml");

  private final Path root;
  private final UnaryOperator<ContractDraft> placement;
  private final SavedContracts saved = SavedContracts.in(List.of());
  private volatile List<Path> files = List.of();

  /** Every draft passes through the placement, which chooses its server or schema. */
  public ContractFolder(Path folder, UnaryOperator<ContractDraft> placement) {
    this.placement = placement;
    Arguments.check(
        !Files.isRegularFile(folder),
        folder + " is a file; name the folder that holds the contracts");
    try {
      this.root =
          (Files.isDirectory(folder) ? folder : Files.createDirectories(folder)).toRealPath();
    } catch (IOException failure) {
      throw new AssayException("cannot open " + folder + ": " + FileErrors.cause(failure, folder));
    }
  }

  public String name() {
    return String.valueOf(Objects.requireNonNullElse(root.getFileName(), root));
  }

  /** Looks for the contracts anew, and gives their relative paths. */
  public List<String> list() {
    files =
        Contract.filesIn(root).stream()
            .filter(file -> PATH.matcher(relative(file)).matches() && isInside(file))
            .toList();
    return files.stream().map(this::relative).toList();
  }

  /** A text as the contract at this path, among the others that were last listed. */
  public ContractDraft draft(String path, String text) {
    return reader().apply(path, text);
  }

  /** As {@link #draft} for many texts, which then share one look at the others. */
  public BiFunction<String, String, ContractDraft> reader() {
    SavedContracts others = saved.refreshed(files);
    return (path, text) -> placement.apply(ContractDraft.of(text, resolve(path), others));
  }

  /** The file's text, or nothing if it does not exist. */
  public Optional<String> read(String path) {
    Path file = resolve(path);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    Arguments.check(
        files.contains(file) || list().contains(path), path + " is not a data contract");
    return Optional.of(Contract.textOf(file));
  }

  /** A path that no file has yet, named as {@code assay init} names a table's contract. */
  public String freePath(TableName table) {
    String stem =
        table.toString().replaceAll("[^\\p{L}\\p{N}._-]", "").replaceFirst("^\\.*$|^\\.+", "table");
    return IntStream.iterate(1, copy -> copy + 1)
        .mapToObj(copy -> stem + (copy == 1 ? "" : "-" + copy) + ".odcs.yaml")
        .filter(path -> !Files.exists(root.resolve(path), LinkOption.NOFOLLOW_LINKS))
        .findFirst()
        .orElseThrow();
  }

  /**
   * Writes the file in one step, unless it differs from what the page last read.
   *
   * @param expected its text then, or nothing if it did not exist
   * @return whether it was written
   */
  public synchronized boolean save(String path, Optional<String> expected, String text) {
    Path file = resolve(path);
    try {
      return AtomicFile.replace(file, text, () -> read(path).equals(expected));
    } catch (IOException failure) {
      throw new AssayException("cannot save " + path + ": " + FileErrors.cause(failure, file));
    }
  }

  private Path resolve(String path) {
    Arguments.check(
        PATH.matcher(path).matches() && isInside(root.resolve(path)),
        "a contract is a .yaml or .yml file inside the studio's folder, which \""
            + path
            + "\" is not");
    return root.resolve(path);
  }

  /** Whether no link leads the file, or the nearest of its folders that exists, out of the root. */
  private boolean isInside(Path file) {
    try {
      return Files.exists(file, LinkOption.NOFOLLOW_LINKS)
          ? file.toRealPath().startsWith(root)
          : !file.equals(root) && isInside(requireNonNull(file.getParent()));
    } catch (IOException brokenLink) {
      return false;
    }
  }

  private String relative(Path file) {
    return root.relativize(file).toString().replace(File.separatorChar, '/');
  }
}
