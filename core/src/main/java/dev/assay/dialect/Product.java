package dev.assay.dialect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Identifies the connected database, for {@link Dialect#recognises}. */
public final class Product {
  private final Statements statements;
  private final String name;
  private final Map<String, String> answers = new LinkedHashMap<>();

  public Product(Statements statements) throws SQLException {
    this.statements = statements;
    this.name = statements.connection().getMetaData().getDatabaseProductName();
  }

  /** The driver's product name. Several databases can share a driver. */
  public String name() {
    return name;
  }

  /** The one value of a query, such as the server's version. It is sent once for all dialects. */
  public String ask(String query) throws SQLException {
    if (!answers.containsKey(query)) {
      answers.put(query, statements.list(query, row -> row.getString(1)).get(0));
    }
    return requireNonNull(answers.get(query));
  }

  @Override
  public String toString() {
    return name + answers.values().stream().map(answer -> " (" + answer + ")").collect(joining());
  }
}
