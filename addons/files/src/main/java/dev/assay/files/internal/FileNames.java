package dev.assay.files.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.assay.catalog.CheckException;
import dev.assay.text.FileErrors;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files that a path or a glob names, and tells their format by their extension. */
public final class FileNames {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
  private static final Pattern EXTENSION = Pattern.compile("(?i)(\\.\\w{1,8})?(\\.gz)?$");

  enum Format {
    CSV,
    JSON_LINES,
    PARQUET
  }

  private FileNames() {}

  /** The file of this very name, else those that it matches as a glob, in order. */
  static List<Path> expand(String pattern) {
    Matcher wildcard = WILDCARD.matcher(pattern);
    Path plain = Path.of(wildcard.find() ? pattern.substring(0, wildcard.start()) + "_" : pattern);
    if (plain.equals(Path.of(pattern)) || new File(pattern).isFile()) {
      Path file = Path.of(pattern);
      if (!Files.isRegularFile(file)) {
        throw new CheckException(
            "cannot read %s: %s"
                .formatted(
                    file,
                    Files.isDirectory(file)
                        ? "it is a folder; name a file or a glob in it"
                        : Files.exists(file)
                            ? "it is no regular file, and is read more than once"
                            : "there is no such file"));
      }
      return List.of(file);
    }
    Path folder = Objects.requireNonNullElse(plain.getParent(), Path.of(""));
    String glob = pattern.substring(pattern.lastIndexOf('/', wildcard.start()) + 1);
    PathMatcher matcher =
        FileSystems.getDefault().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
    try (Stream<Path> below =
        Files.walk(
            folder,
            glob.contains("**") ? Integer.MAX_VALUE : glob.split("/", -1).length,
            FileVisitOption.FOLLOW_LINKS)) {
      List<Path> files =
          below
              .filter(file -> matcher.matches(folder.relativize(file)) && Files.isRegularFile(file))
              .sorted()
              .toList();
      if (files.isEmpty()) {
        throw new CheckException("no file matches " + pattern);
      }
      return files;
    } catch (IOException failure) {
      throw unreadable(folder, failure);
    } catch (UncheckedIOException failure) {
      throw unreadable(folder, requireNonNull(failure.getCause()));
    }
  }

  /** Differs once one of the files has been written to, added or removed. */
  public static Map<Path, List<Object>> versions(String pattern) {
    return expand(pattern).stream()
        .collect(toMap(path -> path, path -> new InputFile(path, Optional.empty()).version()));
  }

  /**
   * The file's name without its extension. That of a glob ends at its first wildcard, or is its
   * folder's.
   */
  public static String stem(String pattern) {
    Matcher wildcard = WILDCARD.matcher(pattern);
    boolean isGlob = wildcard.find() && !new File(pattern).isFile();
    String name = new File(isGlob ? pattern.substring(0, wildcard.start()) : pattern).getName();
    String stem =
        isGlob ? name.replaceFirst("[-_. \\d]*$", "") : EXTENSION.matcher(name).replaceFirst("");
    return stem.isBlank() ? "data" : stem;
  }

  static Format format(Path file) {
    return switch (extension(file)) {
      case ".parquet", ".parq", ".pq" -> Format.PARQUET;
      case ".jsonl", ".ndjson", ".json" -> Format.JSON_LINES;
      case ".xls", ".xlsx", ".ods", ".zip", ".bz2", ".zst", ".xz", ".orc", ".avro" ->
          throw new CheckException(
              file
                  + " is not CSV, TSV, JSON Lines or Parquet, plain or gzipped; save it as one of those");
      default -> Format.CSV;
    };
  }

  /** In lower case, and before any .gz. */
  static String extension(Path file) {
    String name =
        String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return name.substring(Math.max(0, name.lastIndexOf('.')));
  }

  static CheckException unreadable(Path file, IOException failure) {
    return new CheckException("cannot read " + file + ": " + FileErrors.cause(failure, file));
  }
}
