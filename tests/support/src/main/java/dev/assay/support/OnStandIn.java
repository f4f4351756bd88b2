package dev.assay.support;

import dev.assay.ExpectationResult;
import dev.assay.Suite;
import dev.assay.Validator;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a database on the stand-in, and a validator whose statements it records. */
public abstract class OnStandIn {
  protected final List<String> sent = new ArrayList<>();
  protected RedshiftDatabase database;
  protected Validator validator;

  @BeforeEach
  protected void createDatabase() {
    database = open();
    validator = recording(database.dataSource());
  }

  protected RedshiftDatabase open() {
    return RedshiftDatabase.create();
  }

  @AfterEach
  protected void dropDatabase() {
    if (database != null) {
      database.close();
    }
  }

  protected Validator recording(DataSource source) {
    return Validator.on(Statements.intercept(source, sent::add));
  }

  protected Validator asUserWith(String... grants) {
    return recording(database.asNewUser(grants).dataSource());
  }

  /** For each check, its status and then its failing rows, or else its message. */
  public static List<String> answers(Validator validator, Suite suite) {
    return validator.validate(suite).results().stream().map(OnStandIn::answer).toList();
  }

  private static String answer(ExpectationResult result) {
    return result.status()
        + " "
        + (result.failingRows().isPresent() ? result.failingRows().getAsLong() : result.message());
  }

  /** The first cell of a statement's result, or nothing if it has no result. */
  public static String ask(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return "";
      }
      ResultSet result = statement.getResultSet();
      result.next();
      return result.getString(1);
    }
  }
}
