package dev.assay.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.assay.AssayException;
import dev.assay.Expectations;
import dev.assay.Suite;
import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.addon.Database;
import dev.assay.addon.SimpleDataSource;
import dev.assay.catalog.CheckException;
import dev.assay.duckdb.DuckDbDialect;
import dev.assay.files.internal.FileChecks;
import dev.assay.files.internal.FileNames;
import dev.assay.files.internal.FileTable;
import dev.assay.files.internal.FileViews;
import dev.assay.files.internal.WantedTypes;
import dev.assay.files.internal.Workspace;
import dev.assay.rule.Description;
import dev.assay.rule.Rule;
import dev.assay.sql.TableName;
import dev.assay.text.Text;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Files that have been read, as the tables of an embedded DuckDB. Its SQL can read no other file,
 * and write none. For one thread.
 */
@CheckReturnValue
public final class FileDatabase implements AutoCloseable {
  private interface Work<T> {
    T run() throws SQLException;
  }

  private final Workspace workspace;
  private final List<DataFile> given;
  private final List<Object> versions;
  private final Map<TableName, FileTable> tables;
  private final List<Suite> suites;
  private final Validator validator;

  private FileDatabase(
      Workspace workspace,
      List<DataFile> given,
      List<Object> versions,
      Map<TableName, FileTable> tables,
      List<Suite> suites,
      UnaryOperator<Validator> setup) {
    this.workspace = workspace;
    this.given = given;
    this.versions = versions;
    this.tables = tables;
    this.suites = suites;
    this.validator =
        setup.apply(Validator.on(workspace.dataSource()).withDialect(new DuckDbDialect()));
  }

  static FileDatabase open(
      List<DataFile> given,
      List<Suite> suites,
      Optional<String> memoryLimit,
      UnaryOperator<Validator> setup) {
    Map<TableName, DataFile> files = FileTables.bind(given, suites);
    List<Object> versions = explaining(() -> versions(given));
    Validator limits =
        setup.apply(
            Validator.on(
                new SimpleDataSource(
                    () -> {
                      throw new SQLException("the files are yet to be read");
                    })));
    long start = System.nanoTime();
    Workspace workspace =
        explaining(
            () ->
                new Workspace(
                    memoryLimit,
                    () ->
                        limits.cancellation().isCancelled()
                            || limits
                                .timeout()
                                .filter(
                                    limit ->
                                        limit.minusNanos(System.nanoTime() - start).isNegative())
                                .isPresent()));
    try {
      return explaining(
          () -> {
            Map<TableName, FileTable> tables = new LinkedHashMap<>();
            for (Map.Entry<TableName, DataFile> file : files.entrySet()) {
              List<Suite> own = suitesOf(file.getKey(), suites);
              workspace.useZone(zoneOf(own));
              tables.put(
                  file.getKey(),
                  FileTable.open(
                      file.getValue().pattern, file.getValue().options, rules(own), workspace));
            }
            FileViews.create(tables, FileTables.checked(suites), workspace);
            return new FileDatabase(workspace, given, versions, tables, suites, setup);
          });
    } catch (RuntimeException | Error failure) {
      workspace.close();
      throw failure;
    }
  }

  /**
   * Runs the suites that it was opened with. A row or a cell that could not be read is a failing
   * row.
   */
  public ValidationReport validate() {
    int samples = validator.inspect(ZoneOffset.UTC, Database::samples);
    List<SuiteResult> results = new ArrayList<>();
    for (Suite suite : suites) {
      Optional<TableName> name = FileTables.of(suite);
      if (name.isEmpty()) {
        results.addAll(validator.validate(suite).suites());
        continue;
      }
      Optional<List<Suite>> ofTable =
          Optional.of(suitesOf(name.get(), suites)).filter(all -> all.get(0).equals(suite));
      FileChecks checks = new FileChecks(requireNonNull(tables.get(name.get())), suite, samples);
      results.add(run(checks, validator, ofTable));
    }
    // A file without a suite is still read by references and by SQL.
    tables.forEach(
        (name, table) -> {
          if (suitesOf(name, suites).isEmpty() && explaining(table::isIncomplete)) {
            Suite own = Expectations.table(name);
            SuiteResult none =
                new SuiteResult(
                    own.name(),
                    Instant.now(),
                    Duration.ZERO,
                    0,
                    OptionalLong.empty(),
                    true,
                    OptionalLong.empty(),
                    List.of());
            results.add(
                explaining(
                    () -> new FileChecks(table, own, 0).complete(none, Optional.of(List.of()))));
          }
        });
    return new ValidationReport(results);
  }

  /**
   * Runs some of the checks that it was opened with, and judges types by the cells as {@link
   * #validate()} does. Several threads may call it at once.
   *
   * @param setup for this call alone, as to cancel it
   */
  public ValidationReport validate(Suite part, UnaryOperator<Validator> setup) {
    Validator own = setup.apply(validator);
    Optional<FileTable> table = FileTables.of(part).map(tables::get);
    if (table.isEmpty()) {
      return own.validate(part);
    }
    FileChecks checks =
        new FileChecks(table.get(), part, own.inspect(ZoneOffset.UTC, Database::samples));
    return new ValidationReport(List.of(run(checks, own, Optional.empty())));
  }

  private SuiteResult run(FileChecks checks, Validator on, Optional<List<Suite>> ofTable) {
    SuiteResult counted = on.validate(checks.toRun()).suites().get(0);
    // The cells are read on the workspace's one connection.
    synchronized (workspace) {
      return explaining(() -> checks.complete(counted, ofTable));
    }
  }

  /**
   * A validator on the files' tables, for a profiler or a reconciler.
   *
   * @throws AssayException if a row or a cell could not be read, and so is missing from them
   */
  public Validator validator() {
    tables.forEach(
        (name, table) -> {
          if (explaining(table::isIncomplete)) {
            throw new AssayException(
                "some rows of %s cannot be read; validate() lists them, and validatorOfReadableRows() goes on without them"
                    .formatted(name));
          }
        });
    return validator;
  }

  /**
   * As {@link #validator}, though the tables lack any malformed row, and have NULL for any cell
   * that did not fit its type.
   */
  public Validator validatorOfReadableRows() {
    return validator;
  }

  /**
   * What was left out of the files or guessed about them, unreadable rows included. It holds no
   * cell value.
   */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    for (FileTable table : tables.values()) {
      notes.addAll(explaining(table::notes));
      explaining(() -> table.unreadable(0))
          .filter(faults -> faults.count() > 0)
          .ifPresent(
              faults ->
                  notes.add(
                      "%s cannot be read; %s."
                          .formatted(
                              Text.count(faults.count(), "row"), faults.advice().orElseThrow())));
    }
    return notes;
  }

  /** Whether a table's files are text, whose types were only guessed or asked for. */
  public boolean isText(TableName table) {
    return requireNonNull(tables.get(table), "no such table").sources().isEmpty();
  }

  /**
   * Whether opening the files again, for these suites, would give the same tables: no file has
   * changed, and the suites want the same types.
   */
  public boolean isCurrentFor(List<Suite> others) {
    return FileTables.bind(given, others).keySet().equals(tables.keySet())
        && readingOf(others).equals(readingOf(suites))
        && explaining(() -> versions(given)).equals(versions);
  }

  /** All that suites decide of how the files are read. */
  private List<Object> readingOf(List<Suite> any) {
    List<Object> reading = new ArrayList<>();
    reading.add(
        FileTables.checked(any).stream()
            .flatMap(table -> table.schema().stream())
            .collect(toSet()));
    tables.forEach(
        (name, table) -> {
          List<Suite> own = suitesOf(name, any);
          WantedTypes wanted = new WantedTypes(rules(own));
          reading.add(zoneOf(own));
          table
              .columns()
              .forEach(column -> reading.add(List.of(wanted.declared(column), wanted.of(column))));
        });
    return reading;
  }

  /** Frees DuckDB's memory, and deletes its temporary files. */
  @Override
  public void close() {
    workspace.close();
  }

  private static List<Object> versions(List<DataFile> files) {
    return files.stream().<Object>map(file -> FileNames.versions(file.pattern)).toList();
  }

  private static ZoneId zoneOf(List<Suite> ofTable) {
    return ofTable.isEmpty() ? ZoneOffset.UTC : ofTable.get(0).zone();
  }

  private static List<Suite> suitesOf(TableName table, List<Suite> suites) {
    return suites.stream()
        .filter(suite -> FileTables.of(suite).equals(Optional.of(table)))
        .toList();
  }

  private static List<Description> rules(List<Suite> suites) {
    return suites.stream()
        .flatMap(
            suite ->
                Stream.concat(
                    suite.checks().stream()
                        .flatMap(
                            check ->
                                Stream.concat(
                                    Stream.of(check.rule()), check.conditions().stream())),
                    suite.scope().stream()))
        .map(Rule::describe)
        .toList();
  }

  /** DuckDB's own words can quote a cell. */
  private static <T> T explaining(Work<T> work) {
    try {
      return work.run();
    } catch (CheckException failure) {
      throw new AssayException(String.valueOf(failure.getMessage()));
    } catch (SQLException failure) {
      throw new AssayException(
          "DuckDB could not work on the files: "
              + String.valueOf(failure.getMessage())
                  .replaceFirst("(?s)^(?:.*\nError: )?([\\w ]+ Error).*|.+", "$1"));
    }
  }
}
