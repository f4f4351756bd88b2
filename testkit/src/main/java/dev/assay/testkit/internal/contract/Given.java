package dev.assay.testkit.internal.contract;

import dev.assay.Expectations;
import dev.assay.Suite;
import dev.assay.util.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link Case} in given-then style from its tables, scope and clock. The suite is on the
 * table {@code t}, whose first column is {@code v}, and the clock stands at noon UTC on 1 January
 * 2026.
 */
public record Given(List<FixtureTable> tables, Suite suite, Instant now) {
  /** A table whose column {@code v} has this standard SQL type and these values. */
  public static Given given(String type, @Nullable Object... values) {
    return given(FixtureTable.named("t").with("v", type, Arrays.asList(values)));
  }

  public static Given given(FixtureTable table) {
    return new Given(
        List.of(table), Expectations.table(table.name()), Instant.parse("2026-01-01T12:00:00Z"));
  }

  /** Adds a column to the latest table. */
  public Given and(String column, String type, @Nullable Object... values) {
    List<FixtureTable> all = new ArrayList<>(tables);
    all.add(all.remove(all.size() - 1).with(column, type, Arrays.asList(values)));
    return new Given(all, suite, now);
  }

  Given and(FixtureTable table) {
    return new Given(Lists.plus(tables, List.of(table)), suite, now);
  }

  /** Adds the table {@code parent}, whose first column is {@code id}. */
  public Given parent(String type, @Nullable Object... values) {
    return and(FixtureTable.named("parent").with("id", type, Arrays.asList(values)));
  }

  /** Changes the suite, as by {@code where} or {@code inZone}. */
  public Given suite(UnaryOperator<Suite> change) {
    return new Given(tables, change.apply(suite), now);
  }

  /** Sets the clock. */
  public Given at(String instant) {
    return new Given(tables, suite, Instant.parse(instant));
  }

  /** The case in which one run gives all these answers. */
  public Case then(String behaviour, Answer... answers) {
    return new Case(behaviour, tables, suite, now, List.of(answers));
  }
}
