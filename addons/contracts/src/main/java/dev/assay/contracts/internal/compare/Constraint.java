package dev.assay.contracts.internal.compare;

import dev.assay.rule.Description;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One simple thing that a rule asks for, in a form in which two rules can be compared. */
sealed interface Constraint {
  boolean implies(Constraint other);

  /** Something that only itself implies. */
  record Exact(List<Object> what) implements Constraint {
    @Override
    public boolean implies(Constraint other) {
      return equals(other);
    }
  }

  /** A set that is the stricter the fewer members it has: allowed values, or a key's columns. */
  record Within(List<Object> subject, Set<?> members) implements Constraint {
    @Override
    public boolean implies(Constraint other) {
      return other instanceof Within wider
          && subject.equals(wider.subject)
          && wider.members.containsAll(members);
    }
  }

  /**
   * A bound on one side.
   *
   * @param side 1 for an upper bound, -1 for a lower one
   */
  record Bound(List<Object> subject, int side, Object value, boolean strict) implements Constraint {
    @Override
    public boolean implies(Constraint other) {
      return other instanceof Bound wider
          && subject.equals(wider.subject)
          && side == wider.side
          && order(value, wider.value)
              .filter(order -> order * side < 0 || (order == 0 && (strict || !wider.strict)))
              .isPresent();
    }
  }

  static List<Constraint> of(Description rule) {
    List<String> columns = rule.columns();
    List<Object> given = rule.arguments();
    Constraint unique = new Within(List.of("unique"), Set.copyOf(columns));
    List<Object> length = List.of("length", columns);
    Optional<List<Constraint>> demands =
        switch (rule.kind()) {
          case "unique" -> Optional.of(List.of(unique));
          case "primaryKey" ->
              Optional.of(
                  Stream.concat(Stream.of(unique), columns.stream().map(Constraint::notNull))
                      .toList());
          case "in" ->
              Optional.of(
                  List.of(
                      new Within(
                          List.of("in", columns), Set.copyOf((Collection<?>) given.get(0)))));
          case "lengthBetween" -> bounds(length, "between", given);
          case "lengthAtLeast" -> bounds(length, "atLeast", given);
          case "lengthAtMost" -> bounds(length, "atMost", given);
          case "minItems", "minProperties" ->
              bounds(List.of(rule.kind(), columns), "atLeast", given);
          case "maxItems",
              "maxProperties",
              "freshWithin",
              "notOlderThan",
              "fitsInBytes",
              "decimalPlacesAtMost" ->
              bounds(List.of(rule.kind(), columns), "atMost", given);
          default ->
              bounds(List.of("value", columns), rule.kind(), given).or(() -> ofStatistic(rule));
        };
    return demands.orElse(List.of(new Exact(List.of(rule.kind(), columns, given))));
  }

  private static Constraint notNull(String column) {
    return new Exact(List.of("notNull", List.of(column), List.of()));
  }

  private static Optional<List<Constraint>> ofStatistic(Description rule) {
    int last = rule.arguments().size() - 1;
    if (last < 0
        || Set.of("not", "allOf", "anyOf", "each").contains(rule.kind())
        || !(rule.arguments().get(last) instanceof Description limit)) {
      return Optional.empty();
    }
    return bounds(
        List.of(rule.kind(), rule.columns(), rule.arguments().subList(0, last)),
        limit.kind(),
        limit.arguments());
  }

  private static Optional<List<Constraint>> bounds(
      List<Object> subject, String kind, List<Object> given) {
    boolean strict = kind.endsWith("Than") || kind.equals("mustBeBetween");
    List<Integer> sides =
        switch (kind) {
          case "atLeast", "greaterThan" -> List.of(-1);
          case "atMost", "lessThan" -> List.of(1);
          case "between", "mustBeBetween", "equalTo" -> List.of(-1, 1);
          default -> List.of();
        };
    return Optional.of(
            sides.stream()
                .<Constraint>map(
                    side ->
                        new Bound(
                            subject, side, given.get(side < 0 ? 0 : given.size() - 1), strict))
                .toList())
        .filter(found -> !found.isEmpty());
  }

  private static Optional<Integer> order(Object one, Object other) {
    if (one.equals(other)) {
      return Optional.of(0);
    } else if (one instanceof Integer a && other instanceof Integer b) {
      return Optional.of(a.compareTo(b));
    } else if (one instanceof BigDecimal a && other instanceof BigDecimal b) {
      return Optional.of(a.compareTo(b));
    } else if (one instanceof Duration a && other instanceof Duration b) {
      return Optional.of(a.compareTo(b));
    } else if (one instanceof Instant a && other instanceof Instant b) {
      return Optional.of(a.compareTo(b));
    }
    // Dates and times without a zone sort as their ISO text does.
    return one instanceof Temporal && one.getClass() == other.getClass()
        ? Optional.of(Integer.signum(one.toString().compareTo(other.toString())))
        : Optional.empty();
  }
}
