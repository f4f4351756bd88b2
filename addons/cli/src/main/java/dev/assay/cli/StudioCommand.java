package dev.assay.cli;

import dev.assay.Validator;
import dev.assay.pipeline.history.History;
import dev.assay.studio.Studio;
import dev.assay.studio.StudioServer;
import dev.assay.util.Arguments;
import java.awt.AWTError;
import java.awt.Desktop;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "studio",
    description =
        "Build and run contracts in the browser. Without --url or --file it opens on a demo.")
@SuppressWarnings("NullAway.Init") // picocli sets the required fields.
final class StudioCommand extends DatabaseCommand {
  private static final long MILLIS_BETWEEN_LOOKS = 100;

  @Parameters(
      arity = "0..1",
      paramLabel = "FOLDER",
      description = "Holds the contracts. The default is the working directory.")
  @Nullable Path folder;

  @Option(names = "--port", paramLabel = "N", description = "The default is a free one.")
  int port;

  @Option(names = "--no-browser", description = "Only print the address.")
  boolean printsOnly;

  @Option(
      names = "--server",
      paramLabel = "NAME",
      description = "For a contract whose servers have different schemas.")
  @Nullable String serverName;

  @Option(
      names = "--schema",
      paramLabel = "NAME",
      description = "For a contract whose servers leave the schema open.")
  @Nullable String schema;

  @Mixin FileOptions data;
  @Mixin HistoryOptions historyOptions;

  @Override
  public Integer call() throws InterruptedException {
    Studio studio = studio().withPort(port).withMessageFilter(main.terminal::masked);
    studio = folder == null ? studio : studio.withFolder(folder);
    studio = serverName == null ? studio : studio.onServer(serverName);
    studio = schema == null ? studio : studio.inSchema(schema);
    try (StudioServer server = studio.start()) {
      main.terminal.printLine(server.address());
      main.terminal.note(
          "The studio is at this address, on this machine only. Stop it with Ctrl-C.");
      if (!printsOnly) {
        browse(server.singleUseAddress());
      }
      while (!main.cancellation.isCancelled()) {
        Thread.sleep(MILLIS_BETWEEN_LOOKS);
      }
    }
    return ExitCode.PASSED;
  }

  private Studio studio() {
    boolean isElsewhere = historyOptions.isElsewhere(this);
    if (data.isGiven()) {
      Studio studio = Studio.on(data.validator(this));
      return isElsewhere || historyOptions.isGiven()
          ? studio.withHistory(historyOptions.openForRecording(this))
          : studio;
    } else if (!hasAddress()) {
      Arguments.check(
          !historyOptions.isGiven(),
          "the demo has its own history; name a database with --url or ASSAY_URL");
      redshift.requireNone();
      main.terminal.note("No --url or --file was given, so this is a demo on generated data.");
      return Studio.onDemo();
    }
    Validator validator = validator();
    // A wrong address or password is better said here than on a page.
    boolean canWrite =
        validator.inspect(
            ZoneOffset.UTC, database -> database.read(database.dialect()::writer).isPresent());
    if (!canWrite && !isElsewhere) {
      Arguments.check(
          !historyOptions.isGiven(),
          "Assay writes nothing to this database, so the history needs another; name it with --history-url");
      return Studio.on(validator);
    }
    History history = historyOptions.openForRecording(this);
    return Studio.on(validator).withHistory(isElsewhere ? history.withoutViolations() : history);
  }

  /** On a thread of its own, since some desktops return only when the browser ends. */
  private void browse(URI address) {
    Thread opener =
        new Thread(
            () -> {
              try {
                Desktop.getDesktop().browse(address);
              } catch (IOException | RuntimeException | LinkageError | AWTError noDesktop) {
                main.terminal.note("No browser could be started; open the address in yours.");
              }
            });
    opener.setDaemon(true);
    opener.start();
  }
}
