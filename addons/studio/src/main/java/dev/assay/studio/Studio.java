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
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A web page on this machine in which people build and run the contracts of a folder. Immutable:
 * each setting returns a copy.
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
  private Optional<Path> folder = Optional.empty();
  private Optional<History> history = Optional.empty();
  private Optional<String> server = Optional.empty();
  private Optional<String> schema = Optional.empty();
  private int port;
  private UnaryOperator<String> messages = UnaryOperator.identity();

  private Studio(Supplier<Tables> tables) {
    this.tables = tables;
  }

  /** On the tables of a database, which it reads with this validator's timeout and settings. */
  public static Studio on(Validator validator) {
    requireNonNull(validator, "validator is null");
    return new Studio(() -> new DatabaseTables(validator));
  }

  /** On files, which it reads again when they change. */
  public static Studio on(FileValidator files) {
    requireNonNull(files, "files is null");
    return new Studio(() -> new FileTables(files));
  }

  /**
   * On a small shop in memory, with a history. Its contracts are temporary, unless it is given a
   * folder.
   */
  public static Studio onDemo() {
    return new Studio(Demo::new);
  }

  /**
   * Edits the contracts in this folder, which is created if it is missing. The default is the
   * working directory.
   */
  public Studio withFolder(Path other) {
    return with(next -> next.folder = Optional.of(other));
  }

  /** Shows this history's trends and violations, and records the runs that the user asks it to. */
  public Studio withHistory(History other) {
    return with(next -> next.history = Optional.of(other));
  }

  /** Where a contract's servers have different schemas, takes that of the server of this name. */
  public Studio onServer(String name) {
    return with(next -> next.server = Optional.of(name));
  }

  /** Where a contract's servers leave the schema open, takes this one. */
  public Studio inSchema(String name) {
    return with(next -> next.schema = Optional.of(Arguments.name(name, "schema")));
  }

  /** Listens on this port of the loopback address. The default, 0, takes a free one. */
  public Studio withPort(int other) {
    Arguments.check(other >= 0 && other <= 65_535, "a port is 0 to 65535, not " + other);
    return with(next -> next.port = other);
  }

  /**
   * Passes the message of each failure through this before the page gets it, as to mask a secret.
   */
  public Studio withMessageFilter(UnaryOperator<String> filter) {
    return with(next -> next.messages = requireNonNull(filter, "filter is null"));
  }

  /**
   * Starts the server. It connects to the database only when the page asks for something.
   *
   * @throws AssayException if the port is taken, or the folder cannot be used
   */
  public StudioServer start() {
    Tables source = tables.get();
    Optional<Demo> demo = Optional.of(source).filter(Demo.class::isInstance).map(Demo.class::cast);
    StudioServer running = new StudioServer(source, messages);
    try {
      Path contracts =
          folder.orElseGet(
              () ->
                  demo.map(own -> own.writeContracts(running.temporaryFolder()))
                      .orElse(Path.of("")));
      running.start(
          new ContractFolder(contracts, draft -> draft.choosing(server, schema)),
          history.or(() -> demo.map(Demo::history)),
          port);
      return running;
    } catch (RuntimeException failure) {
      running.close();
      throw failure;
    }
  }

  private Studio with(Consumer<Studio> change) {
    Studio next = new Studio(tables);
    next.folder = folder;
    next.history = history;
    next.server = server;
    next.schema = schema;
    next.port = port;
    next.messages = messages;
    change.accept(next);
    return next;
  }
}
