package dev.assay.reconcile;

import static dev.assay.Expectations.rows;
import static dev.assay.Expectations.table;
import static dev.assay.reconcile.Comparisons.sameChecksum;
import static dev.assay.reconcile.Comparisons.sameRowsBy;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.Sample;
import dev.assay.Status;
import dev.assay.ValidationReport;
import dev.assay.reconcile.internal.SplitLimits;
import dev.assay.support.Engine;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;

/** The diff and the checksum against a few lines of Java over the same rows. */
class DiffPropertyTest {
  private static final TwoDatabases DATABASES = new TwoDatabases();
  private static final String COLUMNS = "id int, part varchar(4), note varchar(4), amount int";

  record Row(Integer id, String part, String note, Integer amount) {
    List<Object> key() {
      return id == null || part == null ? List.of() : List.of((long) id, part);
    }

    String sql() {
      return id + ", " + quoted(part) + ", " + quoted(note) + ", " + amount;
    }

    private static String quoted(String text) {
      return text == null ? "NULL" : "'" + text + "'";
    }
  }

  @AfterContainer
  static void drop() {
    DATABASES.close();
  }

  @Provide
  Arbitrary<List<Row>> odd() {
    Arbitrary<String> text = Arbitraries.of("", "a", "a ", ",", "\"", "é");
    return Combinators.combine(
            Arbitraries.integers().between(-3, 3).injectNull(0.05),
            Arbitraries.of("a", "a ").injectNull(0.05),
            text.injectNull(0.2),
            Arbitraries.of(0, 1).injectNull(0.2))
        .as(Row::new)
        .list()
        .ofMaxSize(6);
  }

  /** Between them they split once and twice, and spool to memory and to a file. */
  @Provide
  Arbitrary<SplitLimits> splitLimits() {
    return Arbitraries.of(
        SplitLimits.DEFAULT,
        new SplitLimits(1, 4_096, 0),
        new SplitLimits(1, 4_096, 20),
        new SplitLimits(1, 16, 0));
  }

  @Property(tries = 80, seed = "4", shrinking = ShrinkingMode.OFF)
  void agreesWithPlainJava(
      @ForAll Engine from,
      @ForAll Engine to,
      @ForAll("odd") List<Row> shared,
      @ForAll("odd") List<Row> onlyInSource,
      @ForAll("odd") List<Row> onlyInTarget,
      @ForAll("splitLimits") SplitLimits limits) {
    List<Row> source = padded(shared, onlyInSource);
    List<Row> target = padded(onlyInTarget, shared);
    TwoDatabases.fill(DATABASES.source(from), COLUMNS, source.stream().map(Row::sql).toList());
    TwoDatabases.fill(DATABASES.target(to), COLUMNS, target.stream().map(Row::sql).toList());

    ValidationReport report =
        DATABASES
            .between(from, to)
            .with(limits)
            .reconcile(
                Reconciliation.of(table("t"), table("t"))
                    .expect(sameRowsBy("id", "part"), sameChecksum()));

    Map<List<Object>, List<Row>> before = source.stream().collect(groupingBy(Row::key));
    Map<List<Object>, List<Row>> after = target.stream().collect(groupingBy(Row::key));
    Set<List<Object>> keys = new HashSet<>(before.keySet());
    keys.addAll(after.keySet());
    Map<List<Object>, String> expected = new HashMap<>();
    long failing = 0;
    long checked = 0;
    for (List<Object> key : keys) {
      List<Row> first = before.getOrDefault(key, List.of());
      List<Row> second = after.getOrDefault(key, List.of());
      int most = Math.max(first.size(), second.size());
      checked += most;
      if (key.isEmpty() || most > 1 || !first.equals(second)) {
        failing += most;
        String oneRow = first.isEmpty() ? "extra" : second.isEmpty() ? "missing" : "changed";
        expected.put(key, key.isEmpty() ? "NULL key" : most > 1 ? "repeated key" : oneRow);
      }
    }
    ExpectationResult diff = report.results().get(0);
    Map<List<Object>, Object> found =
        diff.samples().stream()
            .map(Sample::values)
            .collect(toMap(DiffPropertyTest::key, cells -> cells.get("(difference)")));
    assertThat(diff.failingRows()).as("%s", report).hasValue(failing);
    assertThat(diff.checkedRows()).hasValue(checked);
    assertThat(found).isEqualTo(expected);
    assertThat(report.results().get(1).status())
        .isEqualTo(counted(source).equals(counted(target)) ? Status.PASSED : Status.FAILED);
  }

  private static List<Object> key(Map<String, Object> cells) {
    return cells.get("id") == null || cells.get("part") == null
        ? List.of()
        : List.of(cells.get("id"), cells.get("part"));
  }

  private static Map<Row, Long> counted(List<Row> rows) {
    return rows.stream().collect(groupingBy(Function.identity(), Collectors.counting()));
  }

  /** Enough equal rows that splitting a range pays. */
  private static List<Row> padded(List<Row> first, List<Row> second) {
    Stream<Row> equal = IntStream.range(10, 1_300).mapToObj(id -> new Row(id, "a", "n", id));
    return Stream.of(first.stream(), equal, second.stream()).flatMap(rows -> rows).toList();
  }
}
