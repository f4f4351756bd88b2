package dev.assay.internal.plan;

import dev.assay.Sample;
import dev.assay.Segment;
import dev.assay.Suite;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.BadRows;
import dev.assay.rule.Field;
import dev.assay.rule.Observation;
import dev.assay.rule.Readings;
import dev.assay.rule.Rows;
import dev.assay.rule.Verdict;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which cells of a bad row leave the database. Masks and cuts them before they do. */
final class SampleMasker {
  private static final List<Expr> EVERYTHING = List.of(SqlFunction.ALL_COLUMNS.of());

  private final Table table;
  private final List<Field> identifiers;
  private final Set<String> sensitive;
  private final List<Expr> wholeRow;

  /** A misspelt sensitive column would leak, so it stops the whole suite. */
  SampleMasker(Suite suite, Rows rows) {
    this.table = rows.table();
    this.identifiers =
        columns("identifiedBy", suite.identifiers()).stream()
            .map(column -> new Field(column, rows.zone()))
            .toList();
    this.sensitive =
        columns("sensitive", suite.sensitiveColumns()).stream()
            .map(TableColumn::name)
            .collect(Collectors.toSet());
    this.wholeRow = fields(rows).stream().map(field -> listed(field, isSensitive(field))).toList();
  }

  /**
   * The verdict, with its value cut, or masked if it may be sensitive. SQL can reach one through a
   * view.
   */
  Verdict masked(Verdict verdict, ScopedRows rows) {
    boolean mayBeSensitive = readsSensitive(rows) || (rows.holdsSql() && !sensitive.isEmpty());
    if (mayBeSensitive && verdict.observed().filter(Observation::revealsValues).isPresent()) {
      return verdict.masked();
    }
    long samples = mayBeSensitive || verdict.passed() ? 0 : rows.context().samples();
    Optional<Observation> cut =
        verdict
            .observed()
            .map(found -> found.withSamples(found.samples().stream().limit(samples).toList()))
            .map(
                found ->
                    found.value() instanceof String text
                        ? new Observation(
                            Text.cut(text), found.metric(), found.revealsValues(), found.samples())
                        : found);
    return new Verdict(
        verdict.passed(), verdict.onlyWarns(), verdict.message(), cut, verdict.rows());
  }

  /** Samples show the row's key and what the rule read; the violation query shows the whole row. */
  BadRowQueries badRowQueries(BadRows bad, ScopedRows rows) {
    if (bad instanceof OtherRows other) {
      return queriesOfOther(bad, other.rows());
    }
    List<Expr> sampled =
        Stream.concat(identifiers.stream(), rows.columnsRead().stream())
            .filter(field -> field.column().readable())
            .distinct()
            .map(field -> sampled(field, isSensitive(field)))
            .toList();
    boolean needsNoList =
        bad.condition().isPresent()
            && sensitive.isEmpty()
            && wholeRow.size() == table.columns().size();
    return new BadRowQueries(
        rows, bad, sampled, needsNoList ? EVERYTHING : wholeRow, this::isSensitive);
  }

  /** A query can carry a sensitive value under any name, so with one all its columns are masked. */
  private BadRowQueries queriesOfOther(BadRows bad, Rows other) {
    boolean masked = !sensitive.isEmpty();
    List<Field> fields = fields(other);
    return new BadRowQueries(
        other,
        bad,
        fields.stream().map(field -> sampled(field, masked)).toList(),
        masked ? fields.stream().map(field -> listed(field, true)).toList() : EVERYTHING,
        field -> masked);
  }

  Function<Readings, Sample> groupKey(List<Segment> segments) {
    List<String> names =
        segments.stream().map(segment -> table.column(segment.column()).name()).toList();
    return row -> {
      List<@Nullable Object> values = new ArrayList<>();
      for (int i = 0; i < names.size(); i++) {
        values.add(sensitive.contains(names.get(i)) ? Text.MASK : row.values().get(i));
      }
      return sample(names, values);
    };
  }

  static Sample sample(List<String> names, List<@Nullable Object> values) {
    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      cells.put(
          names.get(i), values.get(i) instanceof String text ? Text.cut(text) : values.get(i));
    }
    return new Sample(cells);
  }

  private List<TableColumn> columns(String method, List<String> names) {
    try {
      return names.stream().map(table::column).toList();
    } catch (CheckException missing) {
      throw new CheckException("in " + method + "(): " + missing.getMessage());
    }
  }

  private boolean readsSensitive(ScopedRows rows) {
    return rows.columnsRead().stream().anyMatch(this::isSensitive);
  }

  private boolean isSensitive(Field field) {
    return sensitive.contains(field.name());
  }

  /** The columns that a query can name: those that are readable, and whose name does not repeat. */
  static List<Field> fields(Rows rows) {
    Map<String, Long> mentions =
        rows.table().columns().stream()
            .collect(Collectors.groupingBy(TableColumn::name, Collectors.counting()));
    return rows.table().columns().stream()
        .filter(column -> column.readable() && mentions.getOrDefault(column.name(), 0L) == 1)
        .map(column -> new Field(column, rows.zone()))
        .toList();
  }

  private static Expr listed(Field field, boolean masked) {
    return (masked ? field.value().isNotNull().then(Expr.literal(Text.MASK)) : field.fetched())
        .as(field.name());
  }

  static Expr exported(Field field, boolean masked) {
    return masked || !isOpaque(field) ? listed(field, masked) : field.asText().as(field.name());
  }

  private static boolean isOpaque(Field field) {
    return field.family() == TypeFamily.JSON || field.family() == TypeFamily.OTHER;
  }

  static Expr sampled(Field field, boolean masked) {
    boolean opaque = isOpaque(field);
    if (masked || !(opaque || field.family() == TypeFamily.TEXT)) {
      return listed(field, masked);
    }
    // One character more than is kept shows that the value was cut.
    Expr text = opaque ? field.asText() : field.text();
    return SqlFunction.LEFT.of(text, Expr.literal(Text.LONGEST_VALUE + 1)).as(field.name());
  }
}
