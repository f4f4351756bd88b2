package dev.assay.cli;

import dev.assay.AssayException;
import dev.assay.Cancellation;
import dev.assay.contracts.ContractException;
import dev.assay.text.Passwords;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.logging.LogManager;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one command, and turns whatever goes wrong into a line and an exit code. */
@Command(
    name = "assay",
    description =
        "Checks data where it lives: in Amazon Redshift, PostgreSQL, Trino, DuckDB, H2 or files.",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    footer = "%nExit codes: 0 passed, 1 bad data, 2 wrong usage or contract, 3 could not run.",
    subcommands = {
      ValidateCommand.class,
      ExplainCommand.class,
      PlanCommand.class,
      RowsCommand.class,
      ProfileCommand.class,
      InitCommand.class,
      ImportCommand.class,
      LintCommand.class,
      DiffCommand.class,
      HistoryCommand.class,
      AcceptCommand.class,
      PruneCommand.class,
      LoadCommand.class,
      DoctorCommand.class,
      StudioCommand.class
    })
public final class Main {
  private static final int SECONDS_TO_STOP = 10;

  final Terminal terminal;
  final Cancellation cancellation = new Cancellation();

  final Clock clock;
  private final Map<String, String> environment;

  Main(Terminal terminal, Map<String, String> environment, Clock clock) {
    this.terminal = terminal;
    this.environment = environment;
    this.clock = clock;
  }

  /** Ends the JVM with the command's exit code. */
  public static void main(String[] arguments) {
    // The drivers log a URL that they cannot parse, with its password.
    LogManager.getLogManager().reset();
    Secrets secrets = new Secrets(List.of(arguments), System.getenv());
    Main main =
        new Main(new Terminal(secrets, System.out, System.err), System.getenv(), Clock.systemUTC());
    CountDownLatch finished = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> main.stopQuery(finished)));
    int code = main.run(arguments);
    finished.countDown();
    // After Ctrl-C the JVM is already on its way out, with the signal's own code.
    if (!main.cancellation.isCancelled()) {
      System.exit(code);
    }
  }

  Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }

  int run(String[] arguments) {
    Stream<String> inputs = Secrets.inputs(List.of(arguments), environment);
    // The JVM has already put this character in place of each byte that it could not decode.
    if (inputs.anyMatch(text -> text.contains("\uFFFD"))) {
      return fail(
          ExitCode.WRONG_USAGE,
          "an argument or variable has characters that this locale's encoding, "
              + System.getProperty("native.encoding")
              + ", cannot read; use a UTF-8 locale, such as LC_ALL=C.UTF-8");
    }
    try {
      int code =
          new CommandLine(this)
              .setExpandAtFiles(false)
              .setParameterExceptionHandler((mistake, given) -> explain(mistake))
              .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure))
              .execute(arguments);
      return terminal.lostOutput()
          ? fail(ExitCode.COULD_NOT_RUN, "cannot write to standard output")
          : code;
    } catch (VirtualMachineError | LinkageError failure) {
      // Left alone, the JVM would exit with 1, which means bad data.
      return fail(ExitCode.COULD_NOT_RUN, failure.toString());
    }
  }

  private void stopQuery(CountDownLatch finished) {
    cancellation.cancel();
    try {
      if (!finished.await(SECONDS_TO_STOP, TimeUnit.SECONDS)) {
        terminal.error("the database did not answer; its query may still be running");
      }
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
    }
  }

  private int explain(Exception failure) {
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof ParameterException mistake) {
      String command = mistake.getCommandLine().getCommandSpec().qualifiedName();
      return fail(ExitCode.WRONG_USAGE, describe(mistake) + "; see " + command + " --help");
    } else if (failure instanceof ContractException wrong) {
      wrong.mistakes().forEach(terminal::note);
      return ExitCode.WRONG_USAGE;
    } else if (failure instanceof IllegalArgumentException) {
      return fail(ExitCode.WRONG_USAGE, message);
    }
    return fail(
        ExitCode.COULD_NOT_RUN,
        failure instanceof AssayException ? message : "unexpected " + failure);
  }

  /** Only the first stray argument is named, since what follows it may be a password. */
  private static String describe(ParameterException mistake) {
    if (mistake instanceof UnmatchedArgumentException stray && !stray.getUnmatched().isEmpty()) {
      String argument = stray.getUnmatched().get(0);
      if (Secrets.isPasswordOption(argument)) {
        return "others can read a password among the arguments, so set ASSAY_PASSWORD or use"
            + " --ask-password";
      }
      List<String> near = stray.getSuggestions();
      return "unknown argument "
          + Passwords.masked(argument)
          + (near.isEmpty() ? "" : " (" + near.get(0) + "?)");
    }
    return String.valueOf(mistake.getMessage());
  }

  private int fail(int code, String message) {
    terminal.error(message);
    return code;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"assay " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
