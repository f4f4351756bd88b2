package dev.assay.internal.plan;

import dev.assay.dialect.Dialect;
import dev.assay.rule.Measure;
import dev.assay.sql.Expr;
import dev.assay.sql.Printer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fuses requests into as few statements as the database's limits allow. */
public final class Fusion {
  /** PostgreSQL and Redshift take 1,664 entries in a select list, and a rewrite can double them. */
  private static final int MOST_AGGREGATES = 800;

  /** A quarter of Redshift's 16 MB a statement, since a character can take four bytes. */
  private static final int MOST_CHARACTERS = 4_000_000;

  private final Dialect dialect;
  private final List<Measure> measures = new ArrayList<>();
  private final Set<String> patterns = new HashSet<>();
  private int aggregates;
  private long characters;

  private Fusion(Dialect dialect) {
    this.dialect = dialect;
  }

  /** The statements, cheapest first. */
  public static List<Batch> batches(Stream<Measure> measures, Dialect dialect) {
    // An aggregate that can share no statement is part of the key.
    Map<List<Object>, List<Measure>> byScan =
        measures
            .distinct()
            .collect(
                Collectors.groupingBy(
                    measure ->
                        List.of(
                            measure.scan(),
                            measure.aggregates().stream()
                                .filter(each -> !dialect.shapes().sharesScan(each))
                                .toList()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    List<Batch> batches = new ArrayList<>();
    byScan.forEach(
        (key, all) -> {
          for (int from = 0; from < all.size(); ) {
            Fusion statement = new Fusion(dialect);
            while (from < all.size() && statement.takes(all.get(from))) {
              from++;
            }
            batches.add(new Batch(all.get(0).scan(), statement.measures));
          }
        });
    batches.sort(Comparator.comparing(batch -> batch.scan().cost()));
    return batches;
  }

  /** Adds the request, unless this statement is full. It always takes a first one. */
  private boolean takes(Measure measure) {
    for (Expr aggregate : measure.aggregates()) {
      String sql = Printer.print(aggregate, dialect.syntax());
      aggregates++;
      characters += sql.length();
      patterns.addAll(dialect.shapes().patternsIn(sql));
    }
    boolean fits =
        aggregates <= MOST_AGGREGATES
            && characters <= MOST_CHARACTERS
            && patterns.size() <= dialect.shapes().mostPatterns();
    return (fits || measures.isEmpty()) && measures.add(measure);
  }
}
