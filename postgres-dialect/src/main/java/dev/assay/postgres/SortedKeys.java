package dev.assay.postgres;

import static java.util.stream.Collectors.joining;

import dev.assay.dialect.QueryStrategy.KeySearch;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.SqlFunction;
import dev.assay.util.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Finds repeated keys by sorting them, which runs in parallel. Left alone, PostgreSQL would hash
 * them, and spill millions of groups of one row to disk.
 */
final class SortedKeys {
  private static final Expr ONE = Expr.literal(1);

  /** Enough keys that the search for samples stops early, and few enough to hash in memory. */
  private static final int KEYS_TO_SAMPLE = 1_000;

  /** The size of the bitmap of repeated hashes; a power of two. */
  private static final int BITS = 16_384;

  private SortedKeys() {}

  static Source repeated(KeySearch search, int samples) {
    List<Expr> key = key(search, SortableText::byBytes);
    Select rows = search.rows();
    List<Expr> parts = new ArrayList<>();
    String suspects = "";
    if (!search.counted().equals(Constant.TRUE)) {
      // Only a key that a counted row has can matter, and those are usually few.
      rows = rows.where(isIn(key, rows.items(key).where(search.counted())));
    } else if (key.size() == 1 && SortableText.fits(search.key().get(0).type())) {
      // Equal texts have equal hashes, which sort faster; only texts that share one are compared.
      Expr hash = Expr.template("hashtextextended({0}, 0)", key.get(0));
      suspects = "assay_suspects AS MATERIALIZED {2},\n";
      parts.add(new Expr.Subquery(bitmapOf(repeated(rows, List.of(hash), Constant.TRUE))));
      Expr bitmap = Expr.template("(SELECT bits FROM assay_suspects)");
      rows =
          rows.where(bitmap.isNotNull())
              .where(Expr.template("get_bit({0}, {1}) = 1", bitmap, bit(hash)));
    }
    parts.addAll(
        0,
        List.of(
            new Expr.Subquery(repeated(rows, key(search, SortableText::copied), search.counted())),
            rowLocators(search, key, samples)));
    return new Source.Custom(
        new Expr.Template(
            "(WITH "
                + suspects
                + "assay_repeated AS MATERIALIZED {0}\nSELECT n, {1} AS row_locators FROM assay_repeated) AS repeated",
            parts));
  }

  /** The keys k0, k1 and so on that repeat, each with its number {@code n} of counted rows. */
  private static Select repeated(Select rows, List<Expr> key, Expr counted) {
    List<Expr> labels = labels(key);
    List<Expr> items = new ArrayList<>();
    IntStream.range(0, key.size()).forEach(i -> items.add(key.get(i).as("k" + i)));
    Expr count = Aggregation.ROWS.of();
    if (!counted.equals(Constant.TRUE)) {
      items.add(counted.then(ONE).as("counted"));
      count = Aggregation.COUNT.of(Expr.name("counted"));
    }
    // The fence keeps the sort a step of its own, whatever the statistics say.
    Expr sorted = new Expr.Subquery(rows.items(items).orderBy(labels));
    Source source =
        new Source.Custom(
            new Expr.Template("{0} AS sorted", List.of(SqlFunction.FENCED.of(sorted))));
    return Select.of(Lists.with(labels, count.as("n")), source)
        .groupBy(labels)
        .having(Aggregation.ROWS.of().is(Comparison.GREATER, ONE));
  }

  private static Select bitmapOf(Select hashes) {
    Expr bits =
        Expr.template(
            "bit_or(set_bit(CAST(0 AS BIT(" + BITS + ")), {0}, 1))", bit(Expr.name("k0")));
    return Select.of(List.of(bits.as("bits")), hashes.as("hashes"));
  }

  private static Expr bit(Expr hash) {
    return Expr.template("CAST({0} & " + (BITS - 1) + " AS INTEGER)", hash);
  }

  /** Runs only if a key repeats. IS TRUE keeps the look-up a filter, so the scan stops early. */
  private static Expr rowLocators(KeySearch search, List<Expr> key, int samples) {
    if (samples == 0) {
      return Expr.literal("");
    }
    Source repeated = new Source.Custom(new Expr.Template("assay_repeated", List.of()));
    Select rows =
        search
            .rows()
            .items(List.of(RowLocators.of(RowLocators.PARTITION, RowLocators.TUPLE)))
            .where(search.counted())
            .where(
                Expr.template(
                    "{0} IS TRUE",
                    isIn(key, Select.of(labels(key), repeated).limit(KEYS_TO_SAMPLE))))
            .limit(samples);
    return Expr.template("CAST(ARRAY{0} AS TEXT)", new Expr.Subquery(rows));
  }

  static Expr isIn(List<Expr> key, Select keys) {
    String row =
        IntStream.range(0, key.size())
            .mapToObj(i -> "{" + i + "}")
            .collect(joining(", ", "(", ")"));
    return new Expr.Template(
        row + " IN {" + key.size() + "}", Lists.with(key, new Expr.Subquery(keys)));
  }

  private static List<Expr> labels(List<Expr> key) {
    return IntStream.range(0, key.size()).mapToObj(i -> Expr.name("k" + i)).toList();
  }

  private static List<Expr> key(KeySearch search, UnaryOperator<Expr> ofText) {
    return search.key().stream()
        .map(field -> SortableText.fits(field.type()) ? ofText.apply(field.value()) : field.key())
        .toList();
  }
}
