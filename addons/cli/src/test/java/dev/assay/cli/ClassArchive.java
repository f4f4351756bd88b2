package dev.assay.cli;

import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The classes of a typical command, archived once, so that each test's JVM need not parse them. */
final class ClassArchive {
  /** An archive that does not fit is ignored, and the JVM's word on that would be in the output. */
  static final List<String> OPTIONS = List.of("-XX:SharedArchiveFile=" + create(), "-Xlog:disable");

  private ClassArchive() {}

  private static Path create() {
    try (TestDatabase database =
        Orders.create(Engine.POSTGRES.isAvailable() ? Engine.POSTGRES : Engine.H2)) {
      Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "classes");
      Path archive = folder.resolve("assay.jsa");
      Files.writeString(folder.resolve("orders.yaml"), Orders.CONTRACT);
      new Assay(folder, Map.of(), List.of("-XX:ArchiveClassesAtExit=" + archive))
          .on(database)
          .run("validate", "orders.yaml", "--html", "report.html", "--json", "report.json");
      return archive;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(interrupted);
    }
  }
}
