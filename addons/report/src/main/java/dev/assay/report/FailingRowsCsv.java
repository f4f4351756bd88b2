package dev.assay.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.AssayException;
import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.CheckLookup;
import dev.assay.addon.Database;
import dev.assay.addon.FailingRows;
import dev.assay.catalog.CheckException;
import dev.assay.report.internal.Csv;
import dev.assay.text.Text;
import dev.assay.util.Arguments;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * All failing rows of one row or set check, as CSV. They are streamed from one snapshot. Sensitive
 * columns are masked, and text that starts like a formula gets a leading apostrophe. Immutable.
 *
 * <pre>{@code
 * long rows = FailingRowsCsv.of(orders, "email not null").writeTo(file, validator);
 * }</pre>
 */
public final class FailingRowsCsv {
  private final Suite suite;
  private final String check;

  private FailingRowsCsv(Suite suite, String check) {
    this.suite = suite;
    this.check = check;
  }

  /** The rows that fail the suite's check of this name, as a report prints it, or of this id. */
  public static FailingRowsCsv of(Suite suite, String check) {
    return of(List.of(suite), check);
  }

  /** As {@link #of(Suite, String)}, for a check that only one of the suites has. */
  public static FailingRowsCsv of(List<Suite> suites, String check) {
    requireNonNull(check, "check is null");
    List<Suite> found = new CheckLookup(check).candidates(suites);
    Arguments.check(
        found.size() == 1,
        "\"%s\" could be a check of %s; choose one table"
            .formatted(check, Text.list(found.stream().map(Suite::name).toList())));
    return new FailingRowsCsv(found.get(0), check);
  }

  /**
   * Writes a header and the rows as UTF-8, and creates missing folders. A file of that name is
   * replaced only once the last row is written.
   *
   * @return the number of rows
   * @throws IllegalArgumentException if the check judges the table as a whole
   * @throws AssayException if the rows cannot be read
   */
  @CanIgnoreReturnValue
  public long writeTo(Path file, Validator validator) throws IOException {
    boolean exists = Files.exists(file);
    if (exists && !Files.isRegularFile(file)) {
      throw new IOException("it is not a regular file");
    }
    Path target = exists ? file.toRealPath() : file.toAbsolutePath();
    Path folder = requireNonNull(target.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path draft = Files.createTempFile(folder, ".assay-", ".csv.part");
    try {
      long rows = validator.inspect(suite.zone(), database -> write(database, draft));
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      return rows;
    } catch (UncheckedIOException failure) {
      throw new IOException(requireNonNull(failure.getCause()).getMessage(), failure);
    } catch (CheckException failure) {
      throw new AssayException(
          "cannot read the rows that fail \"" + check + "\": " + failure.getMessage());
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Starts the file anew, since the validator repeats this if it loses its snapshot. */
  private long write(Database database, Path file) {
    FailingRows failing = failingRows(database);
    AtomicLong rows = new AtomicLong();
    try (Writer out =
        new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8))) {
      out.write(Csv.line(failing.columns()));
      database.forEachRow(
          failing.query(),
          row -> {
            append(out, Csv.line(row.values()));
            rows.incrementAndGet();
          });
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return rows.get();
  }

  private static void append(Writer out, String line) {
    try {
      out.write(line);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private FailingRows failingRows(Database database) {
    List<Check> found =
        new CheckLookup(check).find(List.of(suite), database::checks).get(0).checks();
    List<String> ids = found.stream().map(Check::id).distinct().toList();
    Arguments.check(
        ids.size() == 1,
        "several checks are named \"" + check + "\"; give one of their ids: " + Text.list(ids));
    return database
        .failingRows(suite, found.get(0), 0)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "\"" + check + "\" judges the table as a whole, so it has no failing rows"));
  }
}
