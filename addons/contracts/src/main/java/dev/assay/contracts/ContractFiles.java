package dev.assay.contracts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.contracts.internal.read.OtherContracts;
import dev.assay.contracts.internal.read.RunOptions;
import dev.assay.contracts.internal.yaml.Document;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.Span;
import dev.assay.contracts.internal.yaml.YamlReader;
import dev.assay.text.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds and reads the files of contracts. */
final class ContractFiles {
  /** Tells a contract from the other YAML of a repository, even if it does not parse. */
  private static final Pattern CONTRACT =
      Pattern.compile(
          "(?im)kind\\W{1,9}DataContract|^\\W?apiVersion\\W{1,9}v?3\\.|^schema:\\s*(#.*\\s*)?[-\\[]");

  private ContractFiles() {}

  static List<Contract> readAll(List<Path> filesAndFolders, Consumer<ContractException> onRefusal) {
    Map<Path, Document> documents = new LinkedHashMap<>();
    for (Path file : find(filesAndFolders)) {
      attempt(() -> documents.put(file, read(file)), onRefusal);
    }
    Map<Path, Node> roots = new HashMap<>();
    documents.forEach((file, document) -> roots.put(file, document.root()));
    RunOptions options = RunOptions.among(new OtherContracts(roots));
    List<Contract> contracts = new ArrayList<>();
    documents.forEach(
        (file, document) ->
            attempt(
                () -> contracts.add(new Contract(document, file.toString(), options)), onRefusal));
    return List.copyOf(contracts);
  }

  static Document read(Path file) {
    return Contract.document(text(file), file.toString());
  }

  static String text(Path file) {
    String source = file.toString();
    byte[] bytes = firstBytes(file);
    if (bytes.length > YamlReader.MOST_BYTES) {
      throw Contract.refusal(source, Span.TOP, YamlReader.TOO_LARGE);
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw Contract.refusal(source, Span.TOP, "the file is not UTF-8; save it as UTF-8");
    }
  }

  private static void attempt(Runnable reading, Consumer<ContractException> onRefusal) {
    try {
      reading.run();
    } catch (ContractException e) {
      onRefusal.accept(e);
    }
  }

  private static Collection<Path> find(List<Path> filesAndFolders) {
    Map<Path, Path> files = new LinkedHashMap<>();
    for (Path given : filesAndFolders) {
      List<Path> found = Files.isDirectory(given) ? under(given).toList() : List.of(given);
      if (found.isEmpty()) {
        throw Contract.refusal(
            given.toString(), Span.TOP, "the folder holds no contract in a .yaml or .yml file");
      }
      found.forEach(file -> files.putIfAbsent(file.toAbsolutePath().normalize(), file));
    }
    return files.values();
  }

  /** Links to folders are not followed, as they can form a cycle. */
  static Stream<Path> under(Path folder) {
    try (Stream<Path> listed = Files.list(folder)) {
      List<Path> entries = listed.filter(entry -> !name(entry).startsWith(".")).sorted().toList();
      return entries.stream()
          .flatMap(
              entry ->
                  Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
                      ? under(entry)
                      : Stream.of(entry).filter(ContractFiles::isContract));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot list the folder " + folder, e);
    }
  }

  /**
   * Without its NULs, a file in UTF-16 is found too, and then refused rather than passed over. So
   * is one that cannot be read.
   */
  private static boolean isContract(Path file) {
    return name(file).matches(".*\\.ya?ml")
        && (name(file).contains(".odcs.")
            || !Files.isReadable(file)
            || CONTRACT.matcher(new String(firstBytes(file), UTF_8).replace("\0", "")).find());
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
  }

  private static byte[] firstBytes(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(YamlReader.MOST_BYTES + 1);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + file + ": " + FileErrors.cause(e, file), e);
    }
  }
}
