package dev.assay.redshift;

import dev.assay.dialect.Problem;
import dev.assay.dialect.Problem.Reach;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells Redshift's failures apart by their words, since most share the SQLSTATE XX000 or 57014. */
final class RedshiftErrors {
  private record Known(Pattern words, Problem problem) {
    Known(String words, Reach reach, String message) {
      this(Pattern.compile(words, Pattern.CASE_INSENSITIVE), new Problem(reach, message));
    }
  }

  private static final List<Known> KNOWN =
      List.of(
          new Known(
              "cancelled by WLM|Query Monitoring Rule",
              Reach.STATEMENT,
              "a workload management rule aborted the statement; narrow the scope, or choose a"
                  + " queue with higher limits through RedshiftDialect.withQueryGroup()"),
          // A timeout and a cancellation read alike.
          new Known(
              "cancell?ed on user's request|due to statement timeout",
              Reach.STATEMENT,
              "the statement timed out or was cancelled on the server; narrow the scope, or raise"
                  + " statement_timeout, which counts the wait in a queue too"),
          new Known(
              "ERROR: 1023|Serializable isolation violation|(conflict with|dropped by) concurrent transaction|deadlock detected",
              Reach.CONFLICT,
              Problem.CONFLICT),
          new Known(
              "permission denied to create temp",
              Reach.STATEMENT,
              "strict keys need a temporary table, and the user lacks the privilege; grant TEMP on"
                  + " the database"),
          new Known(
              "transaction is read-only",
              Reach.CHECK,
              "the SQL tried to write, and checks only read; if it is a plain query, such as one"
                  + " over a stale materialized view, use RedshiftDialect.withReadWriteTransaction()"),
          new Known(
              "Disk Full",
              Reach.STATEMENT,
              "the cluster ran out of disk for intermediate results; narrow the scope"),
          new Known(
              "Spectrum Scan Error",
              Reach.CHECK,
              "Spectrum could not read the table's files as they are; SYS_EXTERNAL_QUERY_ERROR has"
                  + " the cause, and withVisibleRowsOnly() lets it null, cut or drop values that do not fit"),
          // Both are answers to the probe in Masks.
          new Known(
              "DDM protected relation does not support session level config",
              Reach.CHECK,
              "a masking policy may hide values from this user; grant the role sys:secadmin, which"
                  + " shows whether one does, or accept masked values with withVisibleRowsOnly()"),
          new Known(
              "RLS protected relation does not support session level config",
              Reach.CHECK,
              "row-level security keeps this user from learning whether values are masked; grant the"
                  + " role sys:secadmin, or use withVisibleRowsOnly()"),
          new Known("Divide by zero", Reach.CHECK, "division by zero"),
          new Known("Numeric data overflow", Reach.CHECK, "a number is out of range"),
          new Known(
              "Invalid digit", Reach.CHECK, "a value cannot be converted to the type asked for"));

  private static final Map<String, String> BY_STATE =
      Map.of(
          "22P02",
          "a value cannot be converted to the type asked for",
          "25P02",
          "the transaction had already failed");

  private RedshiftErrors() {}

  static Optional<Problem> explain(SQLException failure) {
    // The lines after the first can quote a cell.
    String headline = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    return KNOWN.stream()
        .filter(known -> known.words().matcher(headline).find())
        .map(Known::problem)
        .findFirst()
        .or(() -> byState(failure));
  }

  /** The states that Redshift has from PostgreSQL. */
  private static Optional<Problem> byState(SQLException failure) {
    String state = String.valueOf(failure.getSQLState());
    if (state.startsWith("57P")) {
      return Optional.of(Problem.of(Reach.CONNECTION, Problem.DISCONNECTED, failure));
    } else if (state.equals("55P03")) {
      return Optional.of(Problem.of(Reach.LOCK, Problem.LOCK_TIMEOUT, failure));
    }
    return Optional.ofNullable(BY_STATE.get(state))
        .map(cause -> Problem.of(Reach.CHECK, cause, failure));
  }
}
