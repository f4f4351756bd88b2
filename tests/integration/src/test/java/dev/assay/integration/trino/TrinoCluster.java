package dev.assay.integration.trino;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/**
 * The one cluster of this JVM: the one that {@code -Dassay.trino.url} names, or one that it starts
 * from the class path that the profile {@code trino} provides.
 */
public final class TrinoCluster {
  private static final String URL = System.getProperty("assay.trino.url", "");
  private static final String CLASS_PATH = System.getProperty("assay.trino.classpath", "");
  private static final Duration LONGEST_START = Duration.ofMinutes(4);

  static {
    if (!isAvailable()) {
      System.out.println("The tests on a Trino cluster are left out; run them with -Ptrino.");
    }
  }

  private TrinoCluster() {}

  public static boolean isAvailable() {
    return !URL.isBlank() || !CLASS_PATH.isBlank();
  }

  /** The JDBC URL, without a catalog. */
  static String url() {
    return URL.isBlank() ? Throwaway.URL : URL;
  }

  /** Starts on first use, and ends when this JVM's end closes its standard input. */
  private static final class Throwaway {
    private static final Path FOLDER = Path.of(CLASS_PATH).getParent();
    private static final Path ADDRESS = FOLDER.resolve("cluster.url");
    private static final Path LOG = FOLDER.resolve("cluster.log");
    private static final Process PROCESS = start();
    static final String URL = await();

    private static Process start() {
      Path sources = FOLDER.getParent();
      String home = System.getProperty("assay.trino.java.home", System.getProperty("java.home"));
      try {
        Files.deleteIfExists(ADDRESS);
        return new ProcessBuilder(
                Path.of(home, "bin", "java").toString(),
                "@" + sources.resolve("jvm.options"),
                "-cp",
                Files.readString(Path.of(CLASS_PATH)),
                sources.resolve("Cluster.java").toString(),
                sources.resolve("access-rules.json").toString(),
                ADDRESS.toString())
            .redirectErrorStream(true)
            .redirectOutput(LOG.toFile())
            .start();
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }

    private static String await() {
      Instant latest = Instant.now().plus(LONGEST_START);
      while (!Files.exists(ADDRESS) && PROCESS.isAlive() && Instant.now().isBefore(latest)) {
        LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
      }
      try {
        return Files.readString(ADDRESS);
      } catch (IOException failure) {
        PROCESS.destroyForcibly();
        throw new UncheckedIOException("Trino did not start; see " + LOG, failure);
      }
    }
  }
}
