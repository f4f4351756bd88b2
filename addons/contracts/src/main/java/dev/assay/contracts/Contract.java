package dev.assay.contracts;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.contracts.internal.compare.TableChanges;
import dev.assay.contracts.internal.compare.VersionChanges;
import dev.assay.contracts.internal.read.ContractReader;
import dev.assay.contracts.internal.read.Diagnostics;
import dev.assay.contracts.internal.read.ParsedContract;
import dev.assay.contracts.internal.read.RunOptions;
import dev.assay.contracts.internal.yaml.Document;
import dev.assay.contracts.internal.yaml.Span;
import dev.assay.contracts.internal.yaml.YamlException;
import dev.assay.sql.TableName;
import dev.assay.text.FileErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A contract in the Open Data Contract Standard, versions 3.0 to 3.2. Immutable and thread-safe.
 *
 * <pre>{@code
 * Contract contract = Contract.read(Path.of("orders.odcs.yaml")).inSchema("staging");
 * Validator.on(dataSource).validate(contract.suites()).throwIfFailed();
 * }</pre>
 */
@CheckReturnValue
public final class Contract {
  static final String UNNAMED = "contract";

  private final Document document;
  private final String source;
  private final RunOptions options;
  private final ParsedContract parsed;
  private final List<Remark> warnings;
  private final Lint lint;

  Contract(Document document, String source, RunOptions options) {
    Diagnostics diagnostics = new Diagnostics(source);
    this.document = document;
    this.source = source;
    this.options = options;
    this.parsed = ContractReader.read(document.root(), options, diagnostics);
    if (!diagnostics.mistakes().isEmpty()) {
      throw new ContractException(diagnostics.mistakes());
    }
    this.warnings = diagnostics.warnings();
    this.lint = diagnostics.lint(parsed.suites());
  }

  /**
   * Reads a file in UTF-8.
   *
   * @throws ContractException listing all its mistakes
   * @throws UncheckedIOException if it cannot be read
   */
  public static Contract read(Path file) {
    return new Contract(ContractFiles.read(file), file.toString(), RunOptions.NONE);
  }

  /**
   * Reads several contracts, whose relationships then resolve among them. A folder gives the
   * contracts in its {@code .yaml} and {@code .yml} files and in those of its folders, in the order
   * of their names. Hidden entries and YAML of other kinds are passed over, and no file is read
   * twice.
   *
   * @throws ContractException listing the mistakes of all files, or a folder without a contract
   * @throws UncheckedIOException if one cannot be read
   */
  public static List<Contract> readAll(List<Path> filesAndFolders) {
    List<Remark> mistakes = new ArrayList<>();
    List<Contract> contracts =
        readAll(filesAndFolders, refusal -> mistakes.addAll(refusal.mistakes()));
    if (!mistakes.isEmpty()) {
      throw new ContractException(mistakes);
    }
    return contracts;
  }

  /**
   * As {@link #readAll(List)}, but hands over the mistakes of each refused file, and gives the
   * others.
   */
  public static List<Contract> readAll(
      List<Path> filesAndFolders, Consumer<ContractException> onRefusal) {
    return ContractFiles.readAll(filesAndFolders, onRefusal);
  }

  /** The files that {@link #readAll(List)} would read of a folder. None is parsed. */
  public static List<Path> filesIn(Path folder) {
    return ContractFiles.under(folder).toList();
  }

  /**
   * A file's text, whatever its mistakes, for a {@link ContractEditor}.
   *
   * @throws ContractException if it is too large, or not UTF-8
   */
  public static String textOf(Path file) {
    return ContractFiles.text(file);
  }

  /**
   * Reads YAML text.
   *
   * @throws ContractException listing all its mistakes
   */
  public static Contract parse(String yaml) {
    return ContractEditor.of(yaml).contract();
  }

  /** Writes suites as a contract that is named after the first. See {@link #builder}. */
  public static Contract of(Suite first, Suite... more) {
    ContractBuilder builder = builder(first.name()).add(first);
    for (Suite suite : more) {
      builder = builder.add(suite);
    }
    return builder.build();
  }

  /** Starts a contract that is written from suites. */
  public static ContractBuilder builder(String name) {
    return ContractBuilder.named(name);
  }

  /**
   * The checks, as one suite for each table.
   *
   * @throws ContractException if there is no table, or the servers disagree on the schema and none
   *     was chosen
   */
  public List<Suite> suites() {
    requireRunnable();
    return parsed.suites();
  }

  /** The same contract on the tables of another schema. */
  public Contract inSchema(String schema) {
    return with(options.inSchema(TableName.of(schema).table()));
  }

  /** The same contract in the schema of one of its servers. Connecting is up to you. */
  public Contract onServer(String server) {
    return with(options.onServer(server));
  }

  /**
   * The same contract with another table, by its dotted name, for the one of this {@code name},
   * which may be in a contract that was read with it.
   */
  public Contract withTable(String name, String table) {
    return with(options.withTable(name, TableName.parse(table)));
  }

  /** The same contract with every check that holds SQL reported as {@code NOT_EVALUATED}. */
  public Contract withoutSql() {
    return with(options.withoutSql());
  }

  /** The rules that cannot be run and the keys that are ignored, in the order of their lines. */
  public List<Remark> warnings() {
    return warnings;
  }

  /**
   * Sorts the {@link #warnings} by how much they matter, and adds what is doubtful in rules that
   * run.
   */
  public Lint lint() {
    return lint;
  }

  /** The file that it was read from, as messages name it. */
  public String source() {
    return source;
  }

  /** Its name, else its id; empty if it has neither. */
  public String name() {
    return parsed.name();
  }

  /** The contract's own version; empty if it has none. */
  public String version() {
    return parsed.version();
  }

  /** The YAML, exactly as it was read or edited. */
  public String text() {
    return document.text();
  }

  /**
   * Saves {@link #text} in UTF-8.
   *
   * @throws UncheckedIOException if it cannot be written
   */
  public void write(Path file) {
    try {
      Files.writeString(file, text());
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + file + ": " + FileErrors.cause(e, file), e);
    }
  }

  /** An editor on its text. */
  public ContractEditor edit() {
    return new ContractEditor(document, source, options);
  }

  /**
   * What a later version changes. Layout, order and other words for the same check do not count.
   */
  public List<Change> changesTo(Contract newer) {
    return VersionChanges.between(parsed, newer.parsed);
  }

  /** How the live tables differ from their declarations. Reads the catalog, and no rows. */
  public List<Change> changesIn(Validator database) {
    requireRunnable();
    return database.inspect(ZoneOffset.UTC, snapshot -> TableChanges.between(parsed, snapshot));
  }

  static Document document(String text, String source) {
    try {
      return Document.of(text);
    } catch (YamlException e) {
      throw refusal(source, e.span(), String.valueOf(e.getMessage()));
    }
  }

  static ContractException refusal(String source, Span at, String message) {
    return new ContractException(List.of(new Remark(source, at.line(), at.column(), message)));
  }

  private void requireRunnable() {
    if (parsed.whyNotRunnable().isPresent()) {
      throw new ContractException(List.of(parsed.whyNotRunnable().get()));
    }
  }

  private Contract with(RunOptions other) {
    return new Contract(document, source, other);
  }

  @Override
  public String toString() {
    return (name() + " " + version()).strip();
  }
}
