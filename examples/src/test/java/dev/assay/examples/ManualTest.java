package dev.assay.examples;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;

/** Holds the README and the pages under docs/ to code that the build compiles and runs. */
class ManualTest {
  private static final Path ROOT = Path.of(System.getProperty("assay.root"));
  private static final Pattern JAVA = Pattern.compile("(?s)```java\n(.*?)```");
  private static final Pattern CLASS_OR_IMPORT =
      Pattern.compile("(?m)^import |\\b(class|record) [A-Z]");
  private static final Pattern LINK = Pattern.compile("]\\((?!http)([^)#\\s]*)(?:#([^)\\s]+))?\\)");

  @Test
  void theReadmesSuitePrintsTheReadmesReport() throws IOException {
    JdbcDataSource dataSource = new JdbcDataSource();
    dataSource.setURL(
        "jdbc:h2:mem:;MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE;TIME ZONE=UTC;INIT=RUNSCRIPT FROM 'classpath:/dev/assay/examples/orders.sql'");

    Suite orders =
        table("orders")
            .identifiedBy("order_id")
            .expect(
                column("order_id").notNull().unique(),
                column("status").in("pending", "paid", "shipped"),
                column("total").between(0, 10_000),
                column("email").matches("^[^@\\s]+@[^@\\s]+$").asWarning(),
                column("created_at").freshWithin(Duration.ofHours(24)),
                column("customer_id").references("customers", "id"));

    ValidationReport report = Validator.on(dataSource).validate(orders);

    assertThat(Files.readString(ROOT.resolve("README.md")))
        .contains(
            report
                .toString()
                .replaceFirst("[\\d.]+ s\\)", "0.1 s)")
                .replaceFirst("newest is 3h.*", "newest is 3h old"));
  }

  @Test
  void everyJavaBlockIsInATestOrAnExample() throws IOException {
    StringBuilder code = new StringBuilder();
    for (Path file : files(ROOT, ".java")) {
      Path within = ROOT.relativize(file);
      if (within.startsWith("examples")
          || within.toString().replace('\\', '/').contains("src/test/")) {
        code.append(bare(Files.readString(file)));
      }
    }
    List<String> blocks = new ArrayList<>();
    for (Path page : pages()) {
      blocks.addAll(javaBlocks(page));
    }

    assertThat(blocks).isNotEmpty().filteredOn(block -> code.indexOf(bare(block)) < 0).isEmpty();
  }

  @Test
  void everyGuideShowsAWholeProgramAsItIsUnderExamples() throws IOException {
    List<String> programs = new ArrayList<>();
    for (Path file : files(ROOT.resolve("examples/src"), ".java")) {
      programs.add(Files.readString(file).replaceFirst("^package .*\n\n", ""));
    }

    for (Path guide : files(ROOT.resolve("docs/guides"), ".md")) {
      List<String> whole =
          javaBlocks(guide).stream().filter(CLASS_OR_IMPORT.asPredicate()).toList();
      assertThat(whole)
          .as("programs in %s that no file matches", guide)
          .filteredOn(block -> !programs.contains(block))
          .isEmpty();
      assertThat(!whole.isEmpty() || Files.readString(guide).contains("#!/bin/sh"))
          .as("%s shows a program or a script", guide)
          .isTrue();
    }
  }

  @Test
  void theReadmeLinksToEveryGuideAndReferencePage() throws IOException {
    String readme = Files.readString(ROOT.resolve("README.md"));

    for (String folder : List.of("docs/guides/", "docs/reference/")) {
      for (Path page : files(ROOT.resolve(folder), ".md")) {
        assertThat(readme).contains("(" + folder + page.getFileName() + ")");
      }
    }
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    for (Path page : pages()) {
      for (Matcher link = LINK.matcher(prose(page)); link.find(); ) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        assertThat(target).as("a link in %s", page).exists();
        if (link.group(2) != null) {
          assertThat(anchors(target)).as("a link in %s", page).contains(link.group(2));
        }
      }
    }
  }

  private static List<String> javaBlocks(Path page) throws IOException {
    return JAVA.matcher(Files.readString(page)).results().map(block -> block.group(1)).toList();
  }

  private static String prose(Path page) throws IOException {
    return Files.readString(page).replaceAll("(?s)```.*?```|`[^`\n]*`", "");
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip().replace(' ', '-'))
        .toList();
  }

  /** Code without its imports and its layout, which the formatter chooses by depth. */
  private static String bare(String code) {
    return code.replaceAll("(?m)^import .*$", "").replaceAll("\\s+", "");
  }

  private static List<Path> pages() throws IOException {
    return Stream.concat(
            Stream.of(ROOT.resolve("README.md")), files(ROOT.resolve("docs"), ".md").stream())
        .toList();
  }

  private static List<Path> files(Path folder, String ending) throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList()) {
        // Other modules may be writing to their target folders.
        if (Files.isDirectory(entry) && !entry.endsWith("target") && !entry.endsWith(".git")) {
          found.addAll(files(entry, ending));
        } else if (entry.toString().endsWith(ending)) {
          found.add(entry);
        }
      }
    }
    return found;
  }
}
