package dev.assay.integration.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Status;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.JdbcStatements;
import dev.assay.postgres.EagerRewrites;
import dev.assay.testkit.internal.OneConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** One scenario, run in each way that must give the same answers. */
final class Trial {
  private static final int SAMPLES = 5;
  private static final Clock CLOCK = Clock.fixed(World.NOW, ZoneOffset.UTC);

  /** What shows in a plan when PostgreSQL's rewrites apply. */
  static final Map<String, String> REWRITES =
      Map.of(
          "tables with the clean-row gate", "\"gated\"",
          "tables with a proof by index", "proved_by_unique_index",
          "tables with a gapless-parent test", "NOT BETWEEN (SELECT MIN(");

  private final Stage stage;
  private final long seed;
  private final Tally tally;
  private final World world;
  private final Scenario scenario;

  Trial(Target engine, Stage stage, long seed, Tally tally) {
    this.stage = stage;
    this.seed = seed;
    this.tally = tally;
    // Neighbouring seeds would start alike.
    world = World.draw(engine, new Random(seed * 0x9E3779B97F4A7C15L));
    scenario = new Scenario(world);
  }

  void run() throws SQLException {
    stage.set(world);
    tally.add("tables");
    List<Expected> all = scenario.expected();
    Suite suite = scenario.scope().expect(all.stream().map(Expected::check).toList());
    Validator pooled = Validator.on(new OneConnection(stage.connection())).withClock(CLOCK);
    List<ExpectationResult> fused = pooled.validate(suite).results();
    assertThat(fused).hasSameSizeAs(all);
    for (int i = 0; i < all.size(); i++) {
      ExpectationResult result = fused.get(i);
      tally.add("cases");
      if (agrees("fused", all.get(i), result, result)) {
        tally.add(asExpected(result.status()));
      }
      if (world.oneIn(10)) {
        tally.add("cases run alone too");
        Suite alone = scenario.scope().expect(result.expectation());
        agrees("alone", all.get(i), alone(alone), result);
      }
    }
    if (world.engine() == Target.POSTGRES) {
      runRewritten(pooled.withDialect(EagerRewrites.dialect()), suite, fused);
    }
  }

  /** At READ COMMITTED, a check in the caller's transaction has SQL of its own. */
  private ExpectationResult alone(Suite suite) throws SQLException {
    Connection connection = stage.connection();
    // Without savepoints, a check that is meant to be an error would end the transaction.
    connection.setAutoCommit(world.engine() != Target.H2 && world.engine() != Target.POSTGRES);
    try {
      return Validator.on(connection).withClock(CLOCK).validate(suite).results().get(0);
    } finally {
      connection.setAutoCommit(true);
    }
  }

  static String asExpected(Status status) {
    return "cases with the expected status " + status;
  }

  private void runRewritten(Validator eager, Suite suite, List<ExpectationResult> plain) {
    String plan = String.join("\n", eager.plan(suite).statements());
    REWRITES.entrySet().stream()
        .filter(rewrite -> plan.contains(rewrite.getValue()))
        .forEach(rewrite -> tally.add(rewrite.getKey()));
    List<ExpectationResult> results = eager.validate(suite).results();
    for (int i = 0; i < plain.size(); i++) {
      tally.add("cases run with rewrites too");
      agrees("rewritten", scenario.expected().get(i), results.get(i), plain.get(i));
    }
  }

  private boolean agrees(
      String way, Expected expected, ExpectationResult result, ExpectationResult fused) {
    try {
      expected.verify(result);
      if (result.status() != Status.ERROR) {
        assertThat(result.message()).isEqualTo(fused.message());
      }
      if (result.failingRows().isPresent()) {
        verifyEvidence(expected, result);
      }
      return true;
    } catch (AssertionError | SQLException disagreement) {
      tally
          .disagreements()
          .add(
              String.join(
                  "\n    ",
                  "seed " + seed + ", " + way + ": " + result,
                  String.valueOf(disagreement.getMessage()).strip().replaceAll("\\s+", " "),
                  "in " + world.zone() + " where " + scenario.scope().scope(),
                  "columns " + named(expected),
                  stage.toString()));
      return false;
    }
  }

  private List<String> named(Expected expected) {
    return world.columns().stream()
        .filter(column -> expected.check().rule().describe().columns().contains(column.name()))
        .map(column -> column + " " + StatisticMeanings.cells(expected.rows(), column))
        .toList();
  }

  /** The count, the samples and the query for all failing rows must tell one story. */
  private void verifyEvidence(Expected expected, ExpectationResult result) throws SQLException {
    boolean identified = !scenario.scope().identifiers().isEmpty();
    List<Integer> listed =
        new JdbcStatements(stage.connection())
            .query(
                result.violationsSql().orElseThrow(),
                0,
                rows -> {
                  List<Integer> ids = new ArrayList<>();
                  while (rows.next()) {
                    ids.add(identified ? rows.getInt(World.ID) : 0);
                  }
                  return ids;
                });
    tally.add("violation queries");
    assertThat(listed).as("violationsSql").hasSize((int) result.failingRows().orElseThrow());
    if (result.status() == Status.FAILED && expected.check().segments().isEmpty()) {
      assertThat(result.samples()).as("samples").hasSize(Math.min(listed.size(), SAMPLES));
    }
    // Of rows that tie in a sequence, two queries may blame different ones.
    if (identified && !expected.check().rule().describe().kind().matches("noGaps|.*Along")) {
      expected
          .failingIds()
          .ifPresent(ids -> assertThat(listed).containsExactlyInAnyOrderElementsOf(ids));
      assertThat(result.samples())
          .map(sample -> ((Number) sample.values().get(World.ID)).intValue())
          .as("sampled ids")
          .doesNotHaveDuplicates()
          .isSubsetOf(listed);
    }
  }
}
