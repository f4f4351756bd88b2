package dev.assay.studio.internal.data;

import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.pipeline.history.History;
import dev.assay.profile.TableBrowser;
import dev.assay.sql.TableName;
import dev.assay.studio.internal.http.Job;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The data that the studio reads. Thread-safe. */
public interface Tables extends AutoCloseable {

  /** What the page calls it: "database", "files" or "demo". */
  String kind();

  List<TableName> list(Job job);

  /**
   * Lends a validator on which the tables have the types that these suites give them. Only the
   * first suite's table must exist.
   */
  <T> T read(List<Suite> suites, Job job, Function<Reading, T> work);

  /** Runs suites as {@code assay validate} would, and records them if there is a history. */
  ValidationReport validate(List<Suite> suites, Optional<History> history, Job job);

  @Override
  default void close() {}

  /**
   * A way to read the tables.
   *
   * @param notes what the tables lack of their files
   * @param hasGuessedTypes whether a table is a file of text, whose types tomorrow's need not have
   * @param runner runs some of the suites' checks as a whole run would, on a validator that it has
   *     set up
   */
  record Reading(
      Validator validator,
      List<String> notes,
      Predicate<TableName> hasGuessedTypes,
      BiFunction<Suite, UnaryOperator<Validator>, ValidationReport> runner) {
    public TableBrowser catalog() {
      return TableBrowser.on(validator);
    }
  }
}
