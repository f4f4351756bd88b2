package dev.assay.examples.guides;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the script of docs/guides/contract-in-ci.md as a CI job would. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the script needs sh")
class ContractInCiTest {
  private static final String SOURCES = "src/main/ci/";

  @TempDir Path job;

  @Test
  void aNegativeTotalFailsTheJob() throws IOException, InterruptedException, SQLException {
    Files.createDirectory(job.resolve("released"));
    for (String file :
        List.of("check-contract.sh", "orders.odcs.yaml", "released/orders.odcs.yaml")) {
      Files.copy(Guide.EXAMPLES.resolve(SOURCES + file), job.resolve(file));
    }
    writeLauncherJar(job.resolve("assay.jar"));
    String url = "jdbc:h2:" + job.resolve("shop") + ";DATABASE_TO_LOWER=TRUE";
    try (Connection connection = DriverManager.getConnection(url, "ci", "ci-password");
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE TABLE orders (id int, total numeric(10, 2))");
      sql.execute("INSERT INTO orders VALUES (1, 20), (2, -5), (3, 12.5)");
    }
    Path log = job.resolve("log");

    int exitCode = runScript(url, log);

    Guide guide = Guide.read("contract-in-ci");
    guide.showsOutput(Files.readString(log));
    guide.showsFile(SOURCES + "check-contract.sh");
    guide.showsFile(SOURCES + "orders.odcs.yaml");
    assertThat(exitCode).isEqualTo(1);
    assertThat(job.resolve("TEST-orders.xml")).content().contains("<failure");
    assertThat(job.resolve("comment.md")).content().startsWith("### FAIL");
  }

  private int runScript(String url, Path log) throws IOException, InterruptedException {
    ProcessBuilder script =
        new ProcessBuilder("sh", "check-contract.sh")
            .directory(job.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    Map<String, String> variables = script.environment();
    // The JVM announces its option variables on standard error.
    variables.keySet().removeIf(name -> name.startsWith("ASSAY_") || name.endsWith("_OPTIONS"));
    variables.putAll(Map.of("ASSAY_URL", url, "ASSAY_USER", "ci", "ASSAY_PASSWORD", "ci-password"));
    Path java = Path.of(System.getProperty("java.home"), "bin");
    variables.merge("PATH", java.toString(), (rest, first) -> first + File.pathSeparator + rest);
    Process process = script.start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("the script ends").isTrue();
      return process.exitValue();
    } finally {
      process.destroy();
    }
  }

  /** The real jar exists only after the package phase, so this one points at the class path. */
  private static void writeLauncherJar(Path jar) throws IOException {
    Manifest manifest = new Manifest();
    Attributes main = manifest.getMainAttributes();
    main.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    main.put(Attributes.Name.MAIN_CLASS, "dev.assay.cli.Main");
    main.put(
        Attributes.Name.CLASS_PATH,
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toUri().toString())
            .collect(joining(" ")));
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
  }
}
