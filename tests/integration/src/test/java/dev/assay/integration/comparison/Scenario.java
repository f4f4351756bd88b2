package dev.assay.integration.comparison;

import static dev.assay.Expectations.percent;
import static dev.assay.Expectations.query;
import static dev.assay.Expectations.rows;
import static dev.assay.Expectations.table;
import static java.util.stream.Collectors.groupingBy;

import dev.assay.Check;
import dev.assay.DataExpectation;
import dev.assay.Suite;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A generated suite on a world, with what plain Java expects of each check. */
final class Scenario {
  /** Each family draws a few checks. Its row rules serve as scopes and conditions too. */
  private static final List<Function<World, List<Meaning>>> FAMILIES =
      List.of(
          ValueMeanings::draw, // one family a line
          KeyMeanings::draw,
          TextMeanings::draw,
          FormMeanings::draw,
          RowMeanings::draw,
          SetMeanings::draw,
          AggregateMeanings::draw,
          StatisticMeanings::draw,
          FloatingMeanings::draw,
          BrokenMeanings::draw);

  private final World world;
  private final List<Meaning.OfRow> rowRules;
  private final Suite scope;
  private final List<Expected> expected = new ArrayList<>();

  Scenario(World world) {
    this.world = world;
    List<Meaning> meanings = new ArrayList<>();
    FAMILIES.forEach(family -> meanings.addAll(family.apply(world)));
    rowRules =
        meanings.stream()
            .filter(Meaning.OfRow.class::isInstance)
            .map(Meaning.OfRow.class::cast)
            .toList();
    for (int depth = 1; depth <= 3; depth++) {
      meanings.add(RowMeanings.combined(world, rowRules, depth));
    }
    Optional<Meaning.OfRow> where = condition();
    Suite source = world.oneIn(5) ? query("SELECT * FROM " + world.table()) : table(world.table());
    Suite all = source.inZone(world.zone());
    Suite scoped = where.map(rule -> all.where(rule.check())).orElse(all);
    scope = world.oneIn(4) ? scoped : scoped.identifiedBy(World.ID);
    List<Row> rows = qualifying(world.rows(), where);
    meanings.forEach(meaning -> expected.add(narrowed(meaning, rows)));
    if (world.oneIn(5)) {
      ValueMeanings.manySimple(world)
          .forEach(rule -> expected.add(tolerated(rule.check().check(), rule, List.of(rows))));
    }
  }

  /** The suite without its checks. */
  Suite scope() {
    return scope;
  }

  List<Expected> expected() {
    return expected;
  }

  private Expected narrowed(Meaning meaning, List<Row> inScope) {
    Optional<Meaning.OfRow> when = condition();
    Check check =
        when.map(rule -> meaning.check().check().withCondition(rule.check().rule()))
            .orElse(meaning.check().check());
    List<Row> rows = qualifying(inScope, when);
    if (!world.oneIn(5) || check.rule().describe().kind().equals("repeatedKeys")) {
      return tolerated(check, meaning, List.of(rows));
    } else if (world.oneIn(2)) {
      Col time = world.column(Kind::isPointInTime);
      return tolerated(
          ((DataExpectation<?>) check).perDay(time.name()),
          meaning,
          groups(inScope, when, row -> row.get(time).map(cell -> Bounds.day(cell, world.zone()))));
    }
    List<Col> key = world.key();
    return tolerated(
        ((DataExpectation<?>) check).per(KeyMeanings.names(key)),
        meaning,
        groups(inScope, when, row -> key.stream().map(part -> row.key(List.of(part))).toList()));
  }

  private Expected tolerated(Check check, Meaning meaning, List<List<Row>> groups) {
    boolean countsRows = meaning instanceof Meaning.OfRow || meaning instanceof Meaning.OfSet;
    int most = world.dice().nextInt(6);
    int share = world.oneOf(List.of(10, 20, 25, 50, 100));
    return switch (countsRows ? world.dice().nextInt(4) : -1) {
      case 0 ->
          new Expected(check.withTolerance(rows(most)), meaning, groups, (bad, all) -> bad <= most);
      case 1 ->
          new Expected(
              check.withTolerance(percent(share)),
              meaning,
              groups,
              (bad, all) -> bad * 100 <= (long) share * all);
      default -> new Expected(check, meaning, groups, (bad, all) -> bad == 0);
    };
  }

  private Optional<Meaning.OfRow> condition() {
    return world.oneIn(3)
        ? Optional.of(RowMeanings.combined(world, rowRules, world.oneIn(4) ? 1 : 0))
        : Optional.empty();
  }

  private static List<List<Row>> groups(
      List<Row> inScope, Optional<Meaning.OfRow> when, Function<Row, Object> key) {
    return inScope.isEmpty()
        ? List.of(inScope)
        : inScope.stream().collect(groupingBy(key)).values().stream()
            .map(rows -> qualifying(rows, when))
            .toList();
  }

  private static List<Row> qualifying(List<Row> rows, Optional<Meaning.OfRow> condition) {
    return condition.map(rule -> rows.stream().filter(rule::qualifies).toList()).orElse(rows);
  }
}
