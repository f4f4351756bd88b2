package dev.assay.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.assay.Expectations;
import dev.assay.Validator;
import dev.assay.profile.Profile;
import dev.assay.profile.Profiler;
import dev.assay.support.PostgresServer;
import dev.assay.support.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Times the profile of 300 columns of short texts against that of 100, on a throwaway PostgreSQL.
 * The wider rows do not fit a page, so some of their texts are stored out of line. The argument is
 * the number of rows.
 */
public final class WideProfileBenchmark {
  private WideProfileBenchmark() {}

  public static void main(String[] arguments) throws SQLException {
    int rows = arguments.length == 0 ? 3_000 : Integer.parseInt(arguments[0]);
    try (PostgresServer server = PostgresServer.start("fsync=off");
        TestDatabase database = server.createDatabase()) {
      Race race = new Race();
      for (int columns : List.of(100, 300)) {
        String table = "wide" + columns;
        database.execute(create(table, columns, rows), "VACUUM ANALYZE " + table);
        Profiler profiler = Profiler.on(Validator.on(database.dataSource()));
        race = race.add(table, () -> check(profiler.profile(Expectations.table(table)), columns));
      }
      List<Double> times = List.copyOf(race.medians(0, 3).values());
      System.out.printf(
          Locale.ROOT,
          "| 100 columns, ms | 300 columns | times the time |%n|--:|--:|--:|%n| %,.0f | %,.0f | %.1f |%n",
          times.get(0),
          times.get(1),
          times.get(1) / times.get(0));
    }
  }

  /**
   * Every other column has distinct texts of 32 characters, and the rest have seven codes of two.
   */
  private static String create(String table, int columns, int rows) {
    return IntStream.range(0, columns)
        .mapToObj(i -> (i % 2 == 0 ? "md5(i || '/" + i + "')" : "'k' || i % 7") + " AS c" + i)
        .collect(
            joining(
                ", ",
                "CREATE TABLE " + table + " AS SELECT ",
                " FROM generate_series(1, " + rows + ") i"));
  }

  private static void check(Profile profile, int columns) {
    if (profile.columns().size() != columns) {
      throw new IllegalStateException("columns were skipped: " + profile.skipped());
    }
  }
}
