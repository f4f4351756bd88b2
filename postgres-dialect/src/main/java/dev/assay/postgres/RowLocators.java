package dev.assay.postgres;

import dev.assay.sql.Comparison;
import dev.assay.sql.Expr;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Row addresses as text: a partition's id and a tuple's id, such as {@code 16390(12,3)}. */
final class RowLocators {
  static final Expr PARTITION = Expr.template("tableoid");
  static final Expr TUPLE = Expr.template("ctid");

  private static final Pattern LOCATOR = Pattern.compile("(\\d+)(\\(\\d+,\\d+\\))");

  private RowLocators() {}

  static Expr of(Expr partition, Expr tuple) {
    return Expr.template("concat({0}, {1})", partition, tuple);
  }

  static Expr condition(String rowLocators) {
    Map<String, List<Expr>> tuples =
        LOCATOR
            .matcher(rowLocators)
            .results()
            .collect(
                Collectors.groupingBy(
                    place -> place.group(1),
                    TreeMap::new,
                    Collectors.mapping(
                        place -> Expr.literal(place.group(2)), Collectors.toList())));
    return Expr.anyOf(
        tuples.entrySet().stream()
            .map(
                each ->
                    PARTITION
                        .is(Comparison.EQUAL, Expr.literal(each.getKey()))
                        .and(new Expr.In(TUPLE, each.getValue())))
            .toList());
  }
}
