package dev.assay.cli;

import dev.assay.Suite;
import dev.assay.profile.Profiler;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "profile", description = "Describe each column of a table.")
@SuppressWarnings("NullAway.Init") // picocli sets the required fields.
final class ProfileCommand implements Callable<Integer> {
  @ParentCommand Main main;
  @Mixin DatabaseOptions database;
  @Mixin TableOptions table;

  @Option(names = "--where", paramLabel = "SQL", description = "Read only these rows.")
  @Nullable String condition;

  @Option(
      names = "--sample",
      paramLabel = "FRACTION",
      description = "Estimate distributions from this part of the rows; 1 counts every value.")
  @Nullable Double fraction;

  @Option(
      names = "--show",
      paramLabel = "COLUMN",
      description = "Show this column's withheld values. Can be repeated.")
  List<String> shown = new ArrayList<>();

  @Override
  public Integer call() {
    Suite rows = condition == null ? table.suite() : table.suite().where(condition);
    Profiler profiler =
        Profiler.on(database.validator(main)).withValuesOf(shown.toArray(String[]::new));
    main.terminal.progress("profiling " + rows.name());
    main.terminal.print(
        (fraction == null ? profiler : profiler.withSample(fraction)).profile(rows));
    return ExitCode.PASSED;
  }
}
