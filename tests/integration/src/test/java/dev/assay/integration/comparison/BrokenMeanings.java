package dev.assay.integration.comparison;

import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;

import dev.assay.Column;
import dev.assay.SingleExpectation;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** Checks that cannot run, which must spoil none of the others. */
final class BrokenMeanings {
  private BrokenMeanings() {}

  static List<Meaning> draw(World world) {
    Column text = world.column(Kind::isText).column();
    Column number = world.column(Kind::isNumber).column();
    List<Meaning> all =
        List.of(
            broken(column("absent").notNull()),
            broken(number.matches("1")),
            broken(number.freshWithin(Duration.ZERO)),
            broken(text.atLeast(0)),
            broken(text.mean().atLeast(0)),
            broken(text.lessThan(number)),
            broken(everyRow("absent > 0")),
            division(world));
    return TextMeanings.some(2, all, world);
  }

  private static Meaning broken(SingleExpectation check) {
    return new Meaning.Fallible(
        new Meaning.OfAggregate(check, rows -> false), rows -> true, rows -> true);
  }

  /** Only the rows tell whether this fails the statement that it shares. */
  private static Meaning division(World world) {
    Col divisor = world.column(Kind.SMALLINT::equals);
    // DuckDB divides by zero without an error, but its infinity is no integer.
    String quotient =
        (world.engine() == Target.DUCKDB ? "CAST(%s AS integer)" : "%s")
            .formatted("100000 / " + divisor.quoted());
    Predicate<List<Row>> hasZero =
        rows -> AggregateMeanings.count(world, rows, divisor, BigDecimal.ZERO) > 0;
    return new Meaning.Fallible(
        Meaning.OfRow.of(
            everyRow(quotient + " > 0"), divisor, cell -> ((BigDecimal) cell).signum() > 0),
        hasZero,
        hasZero);
  }
}
