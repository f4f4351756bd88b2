package dev.assay.studio.internal.http;

import dev.assay.AssayException;
import dev.assay.text.FileErrors;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Reports and CSV files for the browser to fetch, in a temporary folder that only this user can
 * read.
 */
public final class Outputs implements AutoCloseable {
  private static final int MOST_KEPT = 20;

  /** Writes one file. */
  public interface Content {
    void writeTo(Path file) throws IOException;
  }

  private final Path folder;
  private final Recent<Path> files =
      new Recent<>(MOST_KEPT, "file", file -> file.toFile().delete());

  public Outputs() {
    try {
      this.folder = Files.createTempDirectory("assay-studio");
    } catch (IOException failure) {
      throw new AssayException(
          "cannot create a temporary folder: " + FileErrors.cause(failure, Path.of("")));
    }
  }

  public Path folder() {
    return folder;
  }

  /** Writes a file of the extension {@code html} or {@code csv}, and gives its relative address. */
  public String add(String extension, Content content) {
    Path file = folder.resolve(UUID.randomUUID() + "." + extension);
    try {
      content.writeTo(file);
    } catch (IOException failure) {
      throw new AssayException("cannot write a temporary file: " + FileErrors.cause(failure, file));
    }
    return "output/" + files.add(file);
  }

  void serve(Context request) throws IOException {
    Path file =
        files
            .find(request.pathParam("name"))
            .orElseThrow(
                () -> new NotFoundResponse("This file is gone. Ask the studio for it again."));
    String type = file.toString().endsWith(".html") ? "text/html" : "text/csv";
    request.contentType(type + "; charset=utf-8").result(Files.newInputStream(file));
  }

  @Override
  public void close() {
    try (Stream<Path> all = Files.walk(folder)) {
      all.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (NoSuchFileException closedBefore) {
      // Nothing is left to delete.
    } catch (IOException failure) {
      throw new AssayException("cannot delete " + folder, failure);
    }
  }
}
