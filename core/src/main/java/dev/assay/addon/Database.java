package dev.assay.addon;

import dev.assay.Cancellation;
import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.catalog.CheckException;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Snapshot;
import dev.assay.dialect.Statements;
import dev.assay.rule.Readings;
import dev.assay.rule.Rows;
import dev.assay.sql.Select;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A read-only snapshot in which an add-on sends its own queries, under a validator's timeout and
 * other settings. Every method throws {@link CheckException}, with a message that is safe to log,
 * if it fails.
 */
public interface Database {
  Dialect dialect();

  /** How many samples the validator asks for. */
  int samples();

  /** False if it reads in a transaction that was open already, which others may be using. */
  boolean ownsTransaction();

  /** False if each statement sees what others have committed since the last. */
  boolean keepsSnapshot();

  /** The validator's cancellation. */
  Cancellation cancellation();

  /** From now on also stops for this one, such as that of another database in the same work. */
  void alsoCancelOn(Cancellation other);

  /** The rows in a suite's scope. Its checks play no part. */
  Rows rows(Suite suite);

  /** A suite's checks as a run names them: a selection of columns gives one for each. */
  List<Check> checks(Suite suite);

  /**
   * The rows that fail one of a suite's checks. Empty if it judges the table as a whole.
   *
   * @param count how many a run found, or 0 if none has run. It only decides the way to reach them
   */
  Optional<FailingRows> failingRows(Suite suite, Check check, long count);

  /** Streams a query's rows. Values have the types that {@link Readings} lists. */
  void forEachRow(Select select, Consumer<Readings> row);

  /** The rows of a query that is known to return few. */
  List<Readings> query(Select select);

  /** See {@link Snapshot#prepareToCompare}. */
  void prepareToCompare(boolean idles);

  /** Runs any other reading work on the connection. */
  <T> T read(Work<T> work);

  /** Work that sends statements. */
  interface Work<T> {
    T run(Statements statements) throws SQLException;
  }
}
