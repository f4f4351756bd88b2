package dev.assay.integration.runs;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Statements;
import dev.assay.h2.H2Dialect;
import dev.assay.sql.Syntax;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ViolationsSqlTest {
  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRES"})
  void itListsTheSameRowsInASessionOfAnotherZone(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Connection console = database.connect()) {
      database.execute(
          "CREATE TABLE t (v int, at timestamp with time zone, wall timestamp)",
          """
          INSERT INTO t VALUES (1, '2026-01-01 01:00:00+00', '2026-01-01 01:00:00'),
            (1, '2026-01-01 23:00:00+00', '2026-01-01 23:00:00')""");
      ValidationReport report =
          Validator.on(database.dataSource())
              .validate(
                  table("t")
                      .expect(
                          column("v").unique().perDay("at"),
                          column("at").references("t", "wall"),
                          column("wall").references("t", "at")));
      Statements sql = new JdbcStatements(console);
      sql.execute("SET TIME ZONE 'Asia/Tokyo'");

      List<Integer> listed = new ArrayList<>();
      for (ExpectationResult result : report.results()) {
        listed.add(sql.list(result.violationsSql().orElseThrow(), row -> row.getInt(1)).size());
      }

      assertThat(report.results())
          .map(result -> result.failingRows().orElseThrow())
          .containsExactly(2L, 0L, 0L);
      assertThat(listed).containsExactly(2, 0, 0);
    }
  }

  /** With a sensitive column it names every other, which for a wide table outweighs the report. */
  @Test
  void itIsWrittenOnlyWhenItIsAskedFor() {
    try (TestDatabase database = Engine.H2.create()) {
      database.execute("CREATE TABLE t (v int, email varchar(9), unchecked int)");
      Suite suite = table("t").sensitive("email").expect(column("v").notNull().unique());
      List<String> written = new ArrayList<>();

      ValidationReport report =
          Validator.on(database.dataSource()).withDialect(noting(written)).validate(suite);

      assertThat(written).contains("v").doesNotContain("unchecked");
      assertThat(report.results())
          .allSatisfy(
              result -> assertThat(result.violationsSql().orElseThrow()).contains("unchecked"));
    }
  }

  /** H2's dialect, which also notes each name that it writes. */
  private static Dialect noting(List<String> written) {
    Dialect h2 = new H2Dialect();
    Syntax syntax =
        proxy(
            Syntax.class,
            (self, method, arguments) -> {
              if (method.getName().equals("name")) {
                written.add(arguments[0].toString());
              }
              return method.invoke(h2.syntax(), arguments);
            });
    return proxy(
        Dialect.class,
        (self, method, arguments) ->
            method.getName().equals("syntax") ? syntax : method.invoke(h2, arguments));
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
