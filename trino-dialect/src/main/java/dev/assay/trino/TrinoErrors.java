package dev.assay.trino;

import dev.assay.dialect.Problem;
import dev.assay.dialect.Problem.Reach;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Trino's failures, which have a {@code StandardErrorCode} and no SQLSTATE. */
final class TrinoErrors {
  private static final Pattern FAILED = Pattern.compile("Query failed \\(#(\\w+)\\): (.*)");

  /** Only the parser and the analyzer name a place in the statement, and they have seen no row. */
  private static final Pattern ABOUT_THE_SQL = Pattern.compile("line \\d+:\\d+: (.{1,200}).*");

  private static final int RAISED_BY_THE_QUERY = 0;
  private static final int PERMISSION_DENIED = 4;

  private TrinoErrors() {}

  static SQLException withSqlState(SQLException failure) {
    return state(failure)
        .map(state -> new SQLException(message(failure), state, failure.getErrorCode(), failure))
        .orElse(failure);
  }

  /** Empty where a standard SQLSTATE says as much. */
  static Optional<Problem> explain(SQLException failure) {
    Matcher failed = FAILED.matcher(String.valueOf(failure.getMessage()));
    if (state(failure).isPresent() || !failed.lookingAt()) {
      return Optional.empty();
    }
    int code = failure.getErrorCode();
    Matcher located = ABOUT_THE_SQL.matcher(failed.group(2));
    String query = " (Trino's query " + failed.group(1) + ")";
    if (code != RAISED_BY_THE_QUERY && located.matches()) {
      return Optional.of(new Problem(Reach.CHECK, "Trino rejects the SQL: " + located.group(1)));
    } else if (code == PERMISSION_DENIED) {
      return Optional.of(
          new Problem(
              Reach.CHECK,
              "the user lacks a privilege; Trino's access rules deny a table, column or function"
                  + query));
    }
    return Optional.of(
        switch (code) {
          case 31, 131_074 ->
              new Problem(Reach.STATEMENT, "the cluster refused to queue the statement" + query);
          case 35, 40, 65_543 ->
              new Problem(Reach.CHECK, "the statement is too large for Trino" + query);
          case 37, 131_073, 131_076, 131_078, 131_079 ->
              new Problem(Reach.CHECK, "the statement is past the cluster's memory limit" + query);
          case 131_075, 131_077, 131_081 ->
              new Problem(
                  Reach.STATEMENT,
                  "the statement is past the cluster's limit on time, CPU or bytes read" + query);
          default ->
              new Problem(
                  Reach.CHECK,
                  "Trino reported error "
                      + code
                      + ", whose text is withheld because it can quote data"
                      + query);
        });
  }

  private static Optional<String> state(SQLException failure) {
    String message = String.valueOf(failure.getMessage());
    if (failure.getSQLState() != null) {
      return Optional.empty();
    } else if (!message.startsWith("Query failed")) {
      return driversState(failure);
    }
    return Optional.ofNullable(
        switch (failure.getErrorCode()) {
          case 2, 3, 38, 131_080 -> "57014";
          case 7 -> "22023";
          case 8 -> "22012";
          case 9 -> "22018";
          case 19 -> "22003";
          case 22 -> "25P02";
          case 28 -> "21000";
          default -> null;
        });
  }

  /** The failures that the server did not report. */
  private static Optional<String> driversState(SQLException failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof IOException) {
        return Optional.of("08006");
      } else if (String.valueOf(cause.getMessage()).startsWith("Authentication failed")) {
        return Optional.of("28000");
      }
    }
    return Optional.empty();
  }

  /** The driver says only "Error executing query", and leaves the reason to a cause. */
  private static String message(SQLException failure) {
    Throwable cause = failure.getCause();
    return cause == null || !"Error executing query".equals(failure.getMessage())
        ? String.valueOf(failure.getMessage())
        : failure.getMessage() + ": " + cause.getMessage();
  }
}
