package dev.assay.files;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.assay.AssayException;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.sql.TableName;
import dev.assay.util.Arguments;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Checks files where they lie, in an embedded DuckDB. Immutable and thread-safe: each {@code with}
 * method returns a copy.
 *
 * <pre>{@code
 * ValidationReport report = FileValidator.on(DataFile.of("orders.csv")).validate(contract.suites());
 * }</pre>
 *
 * <p>A file stands for the table that it is named after. A single one stands for the single table
 * that is checked.
 */
@CheckReturnValue
public final class FileValidator {
  private final List<DataFile> files;
  private final Optional<String> memoryLimit;
  private final UnaryOperator<Validator> setup;

  private FileValidator(
      List<DataFile> files, Optional<String> memoryLimit, UnaryOperator<Validator> setup) {
    this.files = files;
    this.memoryLimit = memoryLimit;
    this.setup = setup;
  }

  /** Each file or glob is one table. */
  public static FileValidator on(DataFile... files) {
    Arguments.check(files.length > 0, "name at least one file");
    return new FileValidator(List.of(files), Optional.empty(), UnaryOperator.identity());
  }

  /**
   * Limits DuckDB's memory, as in {@code 500MB}. The rest goes to temporary files. The default is
   * 80% of the machine's.
   */
  public FileValidator withMemoryLimit(String limit) {
    Arguments.check(
        limit.matches("(?i)\\d+(\\.\\d+)? ?[MGT]i?B"),
        "a memory limit is such as 500MB or 4GB, not " + limit);
    return new FileValidator(files, Optional.of(limit), setup);
  }

  /**
   * Sets up the validator that runs the checks, after any earlier set-up. Its timeout and
   * cancellation stop the reading of the files too.
   */
  public FileValidator withValidator(UnaryOperator<Validator> other) {
    requireNonNull(other, "setup is null");
    return new FileValidator(files, memoryLimit, plain -> other.apply(setup.apply(plain)));
  }

  /** The tables that the files are named after, or were given. Nothing is read. */
  public List<TableName> tables() {
    return files.stream().map(DataFile::table).toList();
  }

  /** Runs a suite. */
  public ValidationReport validate(Suite suite) {
    return validate(List.of(suite));
  }

  /**
   * Reads the files with the types that the suites want, and runs the suites.
   *
   * @throws AssayException if a file cannot be read at all
   */
  public ValidationReport validate(List<Suite> suites) {
    try (FileDatabase database = open(suites)) {
      return database.validate();
    }
  }

  /**
   * Reads the files, to profile or reconcile them. Types are those that the suites want, and are
   * otherwise guessed.
   */
  public FileDatabase open(List<Suite> suites) {
    return FileDatabase.open(files, suites, memoryLimit, setup);
  }
}
