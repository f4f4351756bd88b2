package dev.assay.studio;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.assay.AssayException;
import dev.assay.Validator;
import dev.assay.files.FileValidator;
import dev.assay.pipeline.history.History;
import dev.assay.studio.internal.data.DatabaseTables;
import dev.assay.studio.internal.data.Demo;
import dev.assay.studio.internal.data.FileTables;
import dev.assay.studio.internal.data.Tables;
import dev.assay.studio.internal.folder.ContractFolder;
import dev.assay.util.Arguments;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A web page on this machine in which people build and run the contracts of a folder. Immutable:
 * each {@code with} method returns a copy.
 *
 * <pre>{@code
 * try (StudioServer server = Studio.on(Validator.on(dataSource)).withFolder(contracts).start()) {
 *   System.out.println(server.address());
 *   System.in.read();
 * }
 * }</pre>
 */
@CheckReturnValue
public final class Studio {
  private final Supplier<Tables> tables;
  private final Optional<Path> folder;
  private final Optional<History> history;
  private final int port;
  private final UnaryOperator<String> messages;

  private Studio(
      Supplier<Tables> tables,
      Optional<Path> folder,
      Optional<History> history,
      int port,
      UnaryOperator<String> messages) {
    this.tables = tables;
    this.folder = folder;
    this.history = history;
    this.port = port;
    this.messages = messages;
  }

  /** On the tables of a database, which it reads with this validator's timeout and settings. */
  public static Studio on(Validator validator) {
    requireNonNull(validator, "validator is null");
    return of(() -> new DatabaseTables(validator));
  }

  /** On files, which it reads again when they change. */
  public static Studio on(FileValidator files) {
    requireNonNull(files, "files is null");
    return of(() -> new FileTables(files));
  }

  /**
   * On a small shop in memory, with a history. Its contracts are temporary, unless it is given a
   * folder.
   */
  public static Studio onDemo() {
    return of(Demo::new);
  }

  /**
   * Edits the contracts in this folder, which is created if it is missing. The default is the
   * working directory.
   */
  public Studio withFolder(Path other) {
    return new Studio(tables, Optional.of(other), history, port, messages);
  }

  /** Shows this history's trends and violations, and records the runs that the user asks it to. */
  public Studio withHistory(History other) {
    return new Studio(tables, folder, Optional.of(other), port, messages);
  }

  /** Listens on this port of the loopback address. The default, 0, takes a free one. */
  public Studio withPort(int other) {
    Arguments.check(other >= 0 && other <= 65_535, "a port is 0 to 65535, not " + other);
    return new Studio(tables, folder, history, other, messages);
  }

  /**
   * Passes the message of each failure through this before the page gets it, as to mask a secret.
   */
  public Studio withMessageFilter(UnaryOperator<String> filter) {
    return new Studio(tables, folder, history, port, requireNonNull(filter, "filter is null"));
  }

  /**
   * Starts the server. It connects to the database only when the page asks for something.
   *
   * @throws AssayException if the port is taken, or the folder cannot be used
   */
  public StudioServer start() {
    Tables source = tables.get();
    Optional<Demo> demo = Optional.of(source).filter(Demo.class::isInstance).map(Demo.class::cast);
    StudioServer server = new StudioServer(source, messages);
    try {
      Path contracts =
          folder.orElseGet(
              () ->
                  demo.map(own -> own.writeContracts(server.temporaryFolder()))
                      .orElse(Path.of("")));
      server.start(new ContractFolder(contracts), history.or(() -> demo.map(Demo::history)), port);
      return server;
    } catch (RuntimeException failure) {
      server.close();
      throw failure;
    }
  }

  private static Studio of(Supplier<Tables> tables) {
    return new Studio(tables, Optional.empty(), Optional.empty(), 0, UnaryOperator.identity());
  }
}
