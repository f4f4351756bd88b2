package dev.assay.examples.guides;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.examples.Printed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The fenced blocks of a page under docs/guides. */
record Guide(String name, List<String> blocks) {
  private static final Path ROOT = Path.of(System.getProperty("assay.root"));
  private static final Pattern BLOCK = Pattern.compile("(?s)```\\w*\n(.*?)```");

  static final Path EXAMPLES = ROOT.resolve("examples");

  static Guide read(String name) throws IOException {
    String page = Files.readString(ROOT.resolve("docs/guides/" + name + ".md"));
    return new Guide(name, BLOCK.matcher(page).results().map(it -> it.group(1).strip()).toList());
  }

  void showsOutputOf(ThrowingCallable program) {
    Printed printed = Printed.by(program);
    assertThat(printed.thrown()).isEmpty();
    showsOutput(printed.text());
  }

  /** One block is all of this output, in which every run is taken to last 0.1 s. */
  void showsOutput(String output) {
    shows(output.replace("\r\n", "\n").replaceAll("[\\d.]+ s\\)", "0.1 s)"));
  }

  /** One block is all of this file under examples/. */
  void showsFile(String path) throws IOException {
    shows(Files.readString(EXAMPLES.resolve(path)));
  }

  private void shows(String text) {
    assertThat(blocks).as("the blocks of %s.md", name).contains(text.strip());
  }
}
