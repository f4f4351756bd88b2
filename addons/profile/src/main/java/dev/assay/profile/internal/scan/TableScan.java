package dev.assay.profile.internal.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.assay.Suite;
import dev.assay.addon.Database;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Profile;
import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Comparison;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.sql.Syntax;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Profiles one table in one snapshot, with a statement for each lane. Where those read a sample,
 * plain aggregates go over all rows first.
 */
public final class TableScan {
  /** Enough to find a few broken columns, and to give up soon where every statement fails. */
  private static final int MOST_SPLITS = 32;

  private final Database database;
  private final Suite suite;
  private final SampleSize sampleSize;
  private final Rows rows;
  private final Set<Syntax.Feature> features;
  private final Map<String, Map<Figure, Object>> exact = new HashMap<>();
  private final Map<String, ColumnProfile> profiled = new HashMap<>();
  private final Map<String, String> skipped = new LinkedHashMap<>();
  private int scans;
  private int splits;

  /** The columns of one statement. */
  private record Batch(ColumnGroup group, double fraction) {}

  public TableScan(Database database, Suite suite, SampleSize sampleSize) {
    this.database = database;
    this.suite = suite;
    this.sampleSize = sampleSize;
    this.rows = database.rows(suite);
    this.features = database.dialect().syntax().features();
  }

  /** The profile, with all values counted in the columns whose estimate will not do. */
  public Profile profile(Predicate<ColumnProfile> needsExactCounts) {
    Map<Field, ColumnGroup> groups = groups();
    long count = database.query(rows.select(List.of(Aggregation.ROWS.of()))).get(0).count(0);
    double fraction = sampleSize.fractionOf(count, groups.size());
    List<Field> fields = List.copyOf(groups.keySet());
    for (int from = 0; fraction < 1 && from < fields.size(); from += ExactQuery.MOST_COLUMNS) {
      int to = Math.min(fields.size(), from + ExactQuery.MOST_COLUMNS);
      scanOrSplit(fields.subList(from, to), some -> scanAllRows(some, groups));
    }
    scanInBatches(
        fields.stream().filter(field -> !skipped.containsKey(field.name())),
        field -> new Batch(requireNonNull(groups.get(field)), fractionFor(field, fraction)));
    Set<String> again =
        profiled.values().stream()
            .filter(column -> column.estimated() && needsExactCounts.test(column))
            .map(ColumnProfile::name)
            .collect(toSet());
    profiled.keySet().removeAll(again);
    scanInBatches(
        fields.stream().filter(field -> again.contains(field.name())),
        field -> new Batch(requireNonNull(groups.get(field)), 1));
    List<ColumnProfile> columns =
        rows.table().columns().stream()
            .flatMap(column -> Stream.ofNullable(profiled.get(column.name())))
            .toList();
    if (columns.isEmpty()) {
      throw new CheckException(skipped.values().stream().findFirst().orElse("it has no columns"));
    }
    return new Profile(
        suite.name(),
        count,
        fraction,
        columns,
        skipped,
        TableInfo.read(database, rows.table()),
        scans);
  }

  /** A misspelt sensitive column would leak, so it stops the whole profile. */
  private Map<Field, ColumnGroup> groups() {
    Table table = rows.table();
    Set<String> sensitive =
        suite.sensitiveColumns().stream().map(name -> table.column(name).name()).collect(toSet());
    Map<Field, ColumnGroup> groups = new LinkedHashMap<>();
    for (TableColumn column : table.columns()) {
      try {
        Field field = rows.column(column.name());
        groups.put(field, ColumnGroup.of(field, sensitive.contains(field.name()), features));
      } catch (CheckException unreadable) {
        skipped.put(column.name(), String.valueOf(unreadable.getMessage()));
      }
    }
    return groups;
  }

  /** A column that is mostly NULL gets a sample that is larger by as many powers of ten. */
  private double fractionFor(Field field, double fraction) {
    Map<Figure, Object> counts = exact.getOrDefault(field.name(), Map.of());
    double rowsPerValue =
        (Parts.count(counts, Figure.Plain.ROWS) + 1.0)
            / (Parts.count(counts, Figure.Plain.PRESENT) + 1);
    return Math.min(1, fraction * Math.pow(10, Math.floor(Math.log10(rowsPerValue))));
  }

  private void scanInBatches(Stream<Field> fields, Function<Field, Batch> batchOf) {
    fields
        .collect(groupingBy(batchOf, LinkedHashMap::new, toList()))
        .forEach((batch, members) -> scanOrSplit(members, some -> scanValues(batch, some)));
  }

  /** Halving finds the column that fails a statement, such as a view's division by zero. */
  private void scanOrSplit(List<Field> fields, Consumer<List<Field>> scan) {
    try {
      scan.accept(fields);
      scans++;
    } catch (CheckException failure) {
      if (fields.size() == 1 || ++splits > MOST_SPLITS) {
        fields.forEach(field -> skipped.put(field.name(), String.valueOf(failure.getMessage())));
      } else {
        scanOrSplit(fields.subList(0, fields.size() / 2), scan);
        scanOrSplit(fields.subList(fields.size() / 2, fields.size()), scan);
      }
    }
  }

  private void scanAllRows(List<Field> fields, Map<Field, ColumnGroup> groups) {
    ExactQuery query = new ExactQuery();
    fields.forEach(field -> query.add(field, requireNonNull(groups.get(field))));
    exact.putAll(query.read(database.query(rows.select(query.items())).get(0)));
  }

  private void scanValues(Batch batch, List<Field> fields) {
    ColumnGroupQuery query = new ColumnGroupQuery(batch.group(), database);
    Expr sampled =
        batch.fraction() < 1
            ? SqlFunction.RANDOM.of().is(Comparison.LESS, Expr.literal(batch.fraction()))
            : Constant.TRUE;
    if (!exact.isEmpty()) {
      // The NULLs have been counted.
      sampled = sampled.and(Expr.anyOf(fields.stream().map(field -> field.isPresent()).toList()));
    }
    Map<Long, List<Map<Figure, Object>>> byPlace =
        database.query(query.over(Cells.of(rows, fields, sampled, features))).stream()
            .map(query::read)
            .collect(groupingBy(part -> Parts.count(part, Figure.Plain.PLACE)));
    for (int place = 0; place < fields.size(); place++) {
      Field field = fields.get(place);
      Parts counted = new Parts(field, byPlace.getOrDefault((long) place, List.of()));
      Map<Figure, Object> ofAllRows = exact.get(field.name());
      Parts whole = ofAllRows == null ? counted : new Parts(field, List.of(ofAllRows));
      profiled.put(field.name(), new Summary(whole, counted).profile(batch.group().masked()));
    }
  }
}
