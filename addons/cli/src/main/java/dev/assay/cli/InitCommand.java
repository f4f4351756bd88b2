package dev.assay.cli;

import dev.assay.AssayException;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.files.FileDatabase;
import dev.assay.profile.Baseline;
import dev.assay.profile.Profiler;
import dev.assay.profile.SchemaBaseline;
import dev.assay.profile.SchemaProfiler;
import dev.assay.sql.TableName;
import dev.assay.text.Text;
import dev.assay.util.Arguments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "init",
    description = "Suggest a contract for a table, a file, or each table of a schema, and save it.")
@SuppressWarnings("NullAway.Init") // picocli sets the required fields.
final class InitCommand extends DatabaseCommand {
  /** A column's line in a contract that Assay wrote for a file. */
  private static final Pattern PHYSICAL_TYPE = Pattern.compile("(?md)^ {8}physicalType: .*\\n");

  private record Draft(Baseline baseline, String contract) {}

  @Mixin TableOptions table;

  @Option(
      names = "--schema",
      paramLabel = "NAME",
      description = "Write a contract for each table of this schema.")
  @Nullable String schema;

  @Option(
      names = "--parent",
      paramLabel = "TABLE",
      description = "Also suggest references to this table. Can be repeated.")
  List<String> parents = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PATH",
      description =
          "The default is TABLE.odcs.yaml. With --schema it is a folder, by default named after the schema.")
  @Nullable Path output;

  @Option(names = "--force", description = "Replace files that exist.")
  boolean replaces;

  @Override
  public Integer call() {
    return schema == null ? ofTable() : ofSchema(schema);
  }

  private int ofSchema(String name) {
    Arguments.check(
        !table.isGiven(),
        "--schema takes no table or --file; for one table, name it as SCHEMA.TABLE");
    Path folder = output != null ? output : Path.of(name.replaceAll("[^\\p{L}\\p{N}_-]", ""));
    SchemaProfiler tables =
        profiler(validator())
            .schema(name)
            .inZone(table.zone)
            .sensitive(table.sensitive.toArray(String[]::new))
            .withListener(this::starting);
    SchemaBaseline baseline =
        replaces ? tables.replaceContracts(folder) : tables.writeContracts(folder);
    main.terminal.print(MessageRewriter.rewrite(baseline.toString()));
    main.terminal.note(
        "Wrote "
            + Text.count(baseline.tables().size(), "contract")
            + " to "
            + folder
            + (baseline.kept().isEmpty() ? "" : "; --force also replaces those that were kept"));
    return baseline.skipped().isEmpty() ? ExitCode.PASSED : ExitCode.COULD_NOT_RUN;
  }

  private void starting(String name) {
    if (main.cancellation.isCancelled()) {
      throw new AssayException("stopped before " + name + "; run it again for the rest");
    }
    main.terminal.progress("profiling " + name);
  }

  private Profiler profiler(Validator validator) {
    return Profiler.on(validator).withParents(parents.toArray(String[]::new));
  }

  private int ofTable() {
    Path file =
        output != null
            ? output
            : Path.of(
                table.name(main.terminal).replaceAll("[^\\p{L}\\p{N}._-]", "") + ".odcs.yaml");
    Arguments.check(
        replaces || !Files.exists(file),
        file + " exists; name another file with --output, or replace it with --force");
    Suite suite = table.suite(main.terminal);
    Draft draft =
        table.data.isGiven()
            ? table.data.read(this, List.of(suite), files -> ofFile(suite, files))
            : draft(suite, validator());
    if (main.cancellation.isCancelled()) {
      // Checks whose trial was cut short are missing from it.
      return ExitCode.COULD_NOT_RUN;
    }
    FileOutput.write(path -> save(draft.contract(), path), file);
    main.terminal.print(MessageRewriter.rewrite(draft.baseline().toString()));
    main.terminal.note("Wrote " + file);
    return ExitCode.PASSED;
  }

  private Draft draft(Suite suite, Validator validator) {
    main.terminal.progress("profiling " + suite.name());
    Baseline baseline = profiler(validator).suggest(suite);
    return new Draft(baseline, baseline.contract().text());
  }

  /**
   * The physical types of a text file are only DuckDB's guesses, which tomorrow's file need not
   * fit.
   */
  private Draft ofFile(Suite suite, FileDatabase files) {
    Draft draft = draft(suite, files.validatorOfReadableRows());
    if (!files.isText(TableName.parse(suite.name()))) {
      return draft;
    }
    // A ContractEditor would parse the whole contract again for each column.
    return new Draft(draft.baseline(), PHYSICAL_TYPE.matcher(draft.contract()).replaceAll(""));
  }

  private void save(String contract, Path file) throws IOException {
    Path folder = file.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    if (replaces) {
      Files.writeString(file, contract);
    } else {
      Files.writeString(file, contract, StandardOpenOption.CREATE_NEW);
    }
  }
}
