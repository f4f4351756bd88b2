package dev.assay.h2;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.rowCount;
import static dev.assay.Expectations.scalar;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.ExpectationResult;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import dev.assay.dialect.Statements;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Views and functions that write, on a database without read-only transactions. */
public class H2ReadOnlyTest {
  private static final String PASSED = "no failing rows";

  private Connection connection;
  private Statements sql;

  @BeforeEach
  void connect() throws SQLException {
    connection = DriverManager.getConnection("jdbc:h2:mem:");
    sql = new JdbcStatements(connection);
    sql.execute("CREATE TABLE t AS SELECT 1 AS n; CREATE SEQUENCE q");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void aViewThatWritesIsRefusedHoweverACheckReachesIt() throws SQLException {
    sql.execute(
        """
        CREATE VIEW "zähler" AS SELECT NEXT VALUE FOR q AS n;
        CREATE VIEW above AS SELECT n FROM "zähler";
        CREATE SYNONYM aka FOR above""");
    String refusal = refusal("view PUBLIC.ABOVE", "NEXT VALUE FOR");

    assertThat(
            messages(
                table("above").expect(column("n").notNull()),
                query("SELECT n FROM above").expect(column("n").notNull()),
                table("t").where("n IN (SELECT n FROM above)").expect(rowCount().atLeast(1)),
                table("t")
                    .expect(
                        column("n").references("above", "n"),
                        everyRow("n <= (SELECT n FROM public.above)"),
                        scalar("SELECT n FROM aka").equalTo(1),
                        column("n").notNull())))
        .containsExactly(
            refusal,
            refusal,
            refusal,
            refusal,
            refusal,
            refusal("synonym PUBLIC.AKA", "NEXT VALUE FOR"),
            PASSED);
    assertThat(number("VALUES NEXT VALUE FOR q")).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sales, counter",
        "sales, public . /* a /* 'nested */ \"comment */ counter",
        "sales, `COUNTER`",
        "(SELECT $$'$$ AS a, 2*/**/3 AS b) sales, -- it's\n counter"
      })
  void aViewAfterAWordThatIsAlsoASchemasNameIsScreened(String from) throws SQLException {
    sql.execute("CREATE SCHEMA sales; CREATE TABLE sales AS SELECT 1 AS one");
    sql.execute("CREATE VIEW counter AS SELECT NEXT VALUE FOR q AS n");

    assertThat(messages(query("SELECT n FROM " + from).expect(column("n").atLeast(0))))
        .containsExactly(refusal("view PUBLIC.COUNTER", "NEXT VALUE FOR"));
    assertThat(number("VALUES NEXT VALUE FOR q")).isEqualTo(1);
  }

  @Test
  void aViewWritesNoFile(@TempDir Path folder) throws SQLException {
    Path file = folder.resolve("out.csv");
    sql.execute("CREATE VIEW export AS SELECT CSVWRITE('" + file + "', 'SELECT 1') AS n");

    assertThat(messages(table("export").expect(column("n").atLeast(0))))
        .containsExactly(refusal("view PUBLIC.EXPORT", "CSVWRITE"));
    assertThat(file).doesNotExist();
  }

  @Test
  void aFunctionWhoseSourceWritesLeavesTheCallersWorkUncommitted() throws SQLException {
    sql.execute(
        """
        CREATE ALIAS logged AS $$ int logged(Connection c, int n) throws SQLException {
          c.createStatement().execute("create table if not exists log (n int)");
          return n;
        } $$;
        CREATE VIEW v AS SELECT logged(n) AS n FROM t""");
    connection.setAutoCommit(false);
    sql.execute("INSERT INTO t VALUES (2)");

    assertThat(
            messages(
                table("t").expect(everyRow("logged(n) > 0")),
                table("v").expect(column("n").atLeast(0))))
        .containsExactly(
            refusal("function PUBLIC.LOGGED", "CREATE"), refusal("view PUBLIC.V", "CREATE"));
    connection.rollback();
    assertThat(number("SELECT COUNT(*) FROM t")).isEqualTo(1);
  }

  @Test
  void harmlessViewsAndFunctionsRunBesideOnesThatWrite() throws SQLException {
    sql.execute(
        """
        CREATE SCHEMA jobs;
        CREATE VIEW jobs.v AS SELECT NEXTVAL('public', 'q') AS n;
        CREATE VIEW v AS SELECT n, 'nextval' AS word FROM t;
        CREATE ALIAS root FOR 'java.lang.Math.sqrt';
        CREATE ALIAS known AS $$ boolean known(Connection c) throws SQLException {
          // "drop table t" would be wrong here
          if (c == null) throw new SQLException("update failed");
          return c.createStatement().executeQuery("select 'nextval' from t").next();
        } $$""");

    assertThat(messages(table("v").expect(everyRow("root(n) = 1"), everyRow("known()"))))
        .containsExactly(PASSED, PASSED);
  }

  @Test
  void aNameInUnicodeEscapesIsReadAsH2ReadsIt() throws SQLException {
    assertThat(
            messages(
                table("t")
                    .expect(
                        everyRow("U&\"NEXTVA\\004c\"('q') > 0"),
                        everyRow("U&\"NEXTVA!004c\" UESCAPE '!' ('q') > 0"),
                        everyRow("U&\"\\004e\" = 1"))))
        .containsExactly(
            "checks only read, and the SQL would write with NEXTVAL, as H2 reads it",
            "checks only read, and the SQL would write with a name that UESCAPE hides",
            PASSED);
    assertThat(number("VALUES NEXT VALUE FOR q")).isEqualTo(1);
  }

  @Test
  void aCompiledFunctionThatEndsTheCallersTransactionEndsTheRun() throws SQLException {
    sql.execute("CREATE ALIAS compiled FOR '" + getClass().getName() + ".createsATable'");
    connection.setAutoCommit(false);
    sql.execute("INSERT INTO t VALUES (2)");

    Suite suite = table("t").expect(everyRow("compiled()"));

    assertThatThrownBy(() -> Validator.on(connection).validate(suite).throwIfFailed())
        .hasMessage(
            "the run cannot go on: a function or trigger ended the transaction, as any DDL does on H2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          " insert\\ninto t values 1"             | INSERT INTO
          "merge into t key (n) values 1"        | MERGE INTO
          "delete  from t"                       | DELETE FROM
          "update t set n = 2"                   | UPDATE
          "commit;"                              | COMMIT
          "drop all objects"                     | DROP
          "select nextval('q')"                  | NEXTVAL
          "nextval('q')"                         | NEXTVAL
          "select n from counter"                | NEXT VALUE FOR
          '"' + "truncate table t"               | TRUNCATE
          "update the docs" + "commit it"        |
          "select 'counter'" /* "drop table t" */ |
          """)
  void aFunctionIsJudgedByItsStrings(String strings, String means) throws SQLException {
    sql.execute("CREATE VIEW counter AS SELECT NEXT VALUE FOR q AS n");
    sql.execute(
        "CREATE ALIAS f AS $$ boolean f(Connection c) { return (" + strings + ") != null; } $$");

    assertThat(messages(table("t").expect(everyRow("f()"))))
        .containsExactly(means == null ? PASSED : refusal("function PUBLIC.F", means));
  }

  @Test
  void aTextBlockCountsOnlyInAFunctionThatHasAConnection() throws SQLException {
    String body = " { return \"\"\"\n delete from t\"\"\" != null; } $$";
    sql.execute("CREATE ALIAS f AS $$ boolean f(Connection c)" + body);
    sql.execute("CREATE ALIAS g AS $$ boolean g()" + body);

    assertThat(messages(table("t").expect(everyRow("f()"), everyRow("g()"))))
        .containsExactly(refusal("function PUBLIC.F", "DELETE FROM"), PASSED);
  }

  @Test
  void aViewMayHaveTheNameOfOneOfAssaysCommands() throws SQLException {
    sql.execute("CREATE VIEW zone AS SELECT NEXT VALUE FOR q AS n");
    sql.execute("CREATE VIEW savepoint AS SELECT n FROM zone");
    connection.setAutoCommit(false);

    assertThat(messages(table("t").expect(column("n").atLeast(1)))).containsExactly(PASSED);
  }

  @Test
  void anAddOnsStatementsAreGuardedEvenSeveralAtOnce() throws SQLException {
    sql.execute("CREATE VIEW counter AS SELECT NEXT VALUE FOR q AS n");

    assertThatThrownBy(
            () ->
                Validator.on(connection)
                    .inspect(
                        ZoneOffset.UTC,
                        run ->
                            run.read(
                                guarded -> guarded.execute("SELECT 1; SELECT n FROM counter"))))
        .hasMessage(refusal("view PUBLIC.COUNTER", "NEXT VALUE FOR"));
  }

  /** Called by H2. */
  public static boolean createsATable(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return !statement.execute("CREATE TABLE IF NOT EXISTS log (n int)");
    }
  }

  private List<String> messages(Suite... suites) {
    return Validator.on(connection).validate(List.of(suites)).results().stream()
        .map(ExpectationResult::message)
        .toList();
  }

  private int number(String query) throws SQLException {
    return sql.list(query, row -> row.getInt(1)).get(0);
  }

  private static String refusal(String object, String means) {
    return "checks only read, and the %s would write with %s; store its results in a table and check that"
        .formatted(object, means);
  }
}
