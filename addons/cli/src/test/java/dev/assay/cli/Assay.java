package dev.assay.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the built jar as a process, in a folder and with variables of the test's own. */
record Assay(Path folder, Map<String, String> variables, List<String> jvmOptions) {
  record Result(int code, String out, String err) {}

  static Assay in(Path folder) {
    return new Assay(folder, Map.of("TERM", "xterm"), ClassArchive.OPTIONS);
  }

  Assay on(TestDatabase database) {
    return with("ASSAY_URL", database.url())
        .with("ASSAY_USER", database.user())
        .with("ASSAY_PASSWORD", database.password());
  }

  Assay with(String name, String value) {
    Map<String, String> more = new HashMap<>(variables);
    more.put(name, value);
    return new Assay(folder, more, jvmOptions);
  }

  Assay withProperty(String name, Object value) {
    return new Assay(
        folder,
        variables,
        Stream.concat(jvmOptions.stream(), Stream.of("-D" + name + "=" + value)).toList());
  }

  Result run(String... arguments) throws IOException, InterruptedException {
    return await(start(arguments));
  }

  Process start(String... arguments) throws IOException {
    return launch(command(arguments));
  }

  /** Runs a line of the shell, which alone can pass bytes that the JVM's locale does not have. */
  Result runInShell(String arguments) throws IOException, InterruptedException {
    return await(
        launch(
            List.of(
                "sh", "-c", command().stream().collect(joining("' '", "'", "' ")) + arguments)));
  }

  /** Starts it on a pseudo-terminal, where both streams arrive as the result's {@code out}. */
  Process startOnTerminal(String... arguments) throws IOException {
    assumeTrue(
        System.getProperty("os.name").equals("Linux") && Files.exists(Path.of("/usr/bin/script")),
        "Needs util-linux's script");
    // A shell starts a background job with SIGINT ignored, which every child inherits.
    // The trap makes every run of the tests such a job.
    String line =
        command(arguments).stream()
            .collect(joining("' '", "trap '' INT; exec env --default-signal=INT '", "'"));
    return launch(List.of("script", "--quiet", "--return", "--command", line, "/dev/null"));
  }

  @CanIgnoreReturnValue
  Result await(Process process) throws IOException, InterruptedException {
    try {
      assertThat(process.waitFor(3, TimeUnit.MINUTES)).as("the command ended").isTrue();
    } finally {
      process.destroyForcibly();
    }
    return new Result(process.exitValue(), read("stdout"), read("stderr"));
  }

  String read(String file) throws IOException {
    return Files.readString(folder.resolve(file));
  }

  private Process launch(List<String> command) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("stdout").toFile())
            .redirectError(folder.resolve("stderr").toFile());
    builder
        .environment()
        .keySet()
        .removeIf(
            name ->
                name.matches("ASSAY_.*|AWS_.*|(?i:.*_PROXY)|NO_COLOR|CLICOLOR.*|.*JAVA.*_OPTIONS"));
    builder.environment().putAll(variables);
    return builder.start();
  }

  private List<String> command(String... arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String jar = Path.of("target", "assay.jar").toAbsolutePath().toString();
    return Stream.of(
            List.of(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"),
            jvmOptions,
            List.of("-jar", jar),
            List.of(arguments))
        .flatMap(List::stream)
        .toList();
  }
}
