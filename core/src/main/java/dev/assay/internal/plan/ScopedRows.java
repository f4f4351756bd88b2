package dev.assay.internal.plan;

import dev.assay.Check;
import dev.assay.Segment;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.QueryStrategy;
import dev.assay.internal.checks.NullRule;
import dev.assay.internal.checks.Times;
import dev.assay.rule.BadRows;
import dev.assay.rule.ColumnTemplate;
import dev.assay.rule.Field;
import dev.assay.rule.Measure;
import dev.assay.rule.Nesting;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.rule.Rule;
import dev.assay.rule.Scan;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.SqlFunction;
import dev.assay.sql.TableName;
import dev.assay.util.Lists;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;

/** The rows of one check. It notes which columns the rule reads, so that samples can show them. */
public final class ScopedRows implements Rows {
  private final PlanningContext context;
  private final Table table;
  private final Optional<String> placeholder;
  private final Expr scope;
  private final Expr isNew;
  private final Expr when;
  private final List<Expr> segments;
  private final Set<Field> read = new LinkedHashSet<>();
  private final Deque<Map.Entry<String, Field>> parts = new ArrayDeque<>();
  private boolean holdsSql;

  private ScopedRows(
      PlanningContext context,
      Table table,
      Optional<String> placeholder,
      Expr scope,
      Expr isNew,
      Expr when,
      List<Expr> segments) {
    this.context = context;
    this.table = table;
    this.placeholder = placeholder;
    this.scope = scope;
    this.isNew = isNew;
    this.when = when;
    this.segments = segments;
  }

  /** The rows of a source that meet all the conditions. */
  public static ScopedRows of(Source source, List<RowRule> conditions, PlanningContext context) {
    Table table = context.tables().apply(source);
    ScopedRows all =
        new ScopedRows(
            context,
            table,
            Optional.empty(),
            Constant.TRUE,
            Constant.TRUE,
            Constant.TRUE,
            List.of());
    return new ScopedRows(
        context,
        table,
        Optional.empty(),
        all.allHold(conditions),
        Constant.TRUE,
        Constant.TRUE,
        List.of());
  }

  /** Those of these rows that an incremental run finds new. */
  ScopedRows narrowedTo(RowRule newRows) {
    return new ScopedRows(context, table, placeholder, scope, newRows.holds(this), when, segments);
  }

  /** These rows as one check sees them. */
  ScopedRows forCheck(Check check) {
    Optional<String> column =
        check.rule() instanceof ColumnTemplate template ? template.column() : Optional.empty();
    ScopedRows all = new ScopedRows(context, table, column, scope, isNew, Constant.TRUE, List.of());
    return new ScopedRows(
        context,
        table,
        column,
        scope,
        isNew,
        all.allHold(check.conditions()),
        check.segments().stream().map(all::groupOf).map(SqlFunction.GROUP_KEY::of).toList());
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public Field column(String name) {
    for (Map.Entry<String, Field> part : parts) {
      if (part.getKey().equals(name)) {
        return part.getValue();
      }
    }
    TableColumn column = catalogued(name);
    if (!column.readable()) {
      throw new CheckException(
          "permission denied: the user lacks the SELECT privilege on column \""
              + column.name()
              + "\" of "
              + table.name().map(TableName::toString).orElse("the query"));
    }
    Field field = new Field(column, zone());
    read.add(field);
    return field;
  }

  @Override
  public Nesting nesting() {
    Dialect dialect = context.dialect();
    return dialect
        .nesting()
        .orElseThrow(
            () -> new CheckException("Assay cannot look inside a column on " + dialect.name()));
  }

  @Override
  public Expr holds(RowRule rule, String name, Field field) {
    parts.push(Map.entry(name, field));
    try {
      return rule.holds(this);
    } finally {
      parts.pop();
    }
  }

  @Override
  public Expr sql(String written) {
    String fragment = context.substitution().in(written);
    noteSql(fragment);
    return new Expr.Fragment(fragment);
  }

  @Override
  public Expr window(Expr function, List<Expr> partition, List<Expr> order, String frame) {
    return new Expr.Window(function, Lists.plus(segments, partition), order, frame);
  }

  @Override
  public ScopedRows other(Source written, List<RowRule> conditions) {
    Source source = substituted(written);
    if (source instanceof Source.Query query) {
      noteSql(query.sql());
    }
    return of(source, conditions, context);
  }

  @Override
  public Select select(List<Expr> items) {
    return scan(applies()).items(items);
  }

  @Override
  public Select where(Expr condition) {
    return scan(applies().and(condition));
  }

  @Override
  public Expr wallClock(Field time) {
    return Times.wallClock(time);
  }

  @Override
  public Measure measure(Source source, Expr aggregate) {
    require(segments.isEmpty(), Measures.NOT_PER_GROUP);
    require(!hasCondition(), "this check does not read the table's rows, so it takes no condition");
    return Measure.of(Scan.of(Scan.Cost.ROWS, substituted(source)), aggregate);
  }

  @Override
  public Measure repeatedKeys(List<Field> key) {
    require(segments.isEmpty(), Measures.NOT_PER_GROUP);
    return new SharedKeyRows(this, key, BadRows.Nulls.SKIPPED, false).keys();
  }

  @Override
  public BadRows sharingKey(List<Field> key, BadRows.Nulls nulls, boolean inWholeTable) {
    return new SharedKeyRows(this, key, nulls, inWholeTable);
  }

  @Override
  public BadRows withoutParent(List<Field> key, Rows parents, List<Field> parentKey) {
    return new OrphanRows(this, key, parents, parentKey);
  }

  @Override
  public BadRows windowed(Expr takesPart, Expr isBad) {
    return new WindowedRows(select(List.of()).where(takesPart), isBad);
  }

  @Override
  public BadRows inSequence(List<Field> order, BinaryOperator<Expr> isBad) {
    if (isDistributed()) {
      return new SequenceByRanges(this, order, isBad);
    }
    List<Expr> keys = order.stream().map(Field::ordered).toList();
    Expr value = keys.get(keys.size() - 1);
    Expr before = window(SqlFunction.LAG.of(value), List.of(), keys, "");
    return windowed(NullRule.all(order), isBad.apply(value, before));
  }

  @Override
  public BadRows allOf(Source source) {
    Rows rows = other(source, List.of());
    require(
        segments.isEmpty() && !hasCondition(),
        "a query's rows take no condition or segment; put it in the query");
    return new OtherRows(rows);
  }

  @Override
  public boolean isDistributed() {
    return strategy().isDistributed();
  }

  @Override
  public Instant now() {
    return context.now();
  }

  @Override
  public ZoneId zone() {
    return context.zone();
  }

  /** A column by its name, or by the one that stands for each of a selection. */
  TableColumn catalogued(String name) {
    return table.column(name.equals(ColumnTemplate.PLACEHOLDER) ? placeholder.orElse(name) : name);
  }

  /** The one place where a scan of the table is made, so that the dialect can refuse it. */
  Select scan(Expr filter) {
    strategy().checkScan(table, filter);
    return Select.of(List.of(), table.source()).where(filter);
  }

  /** The number of rows in scope that meet a condition, in each group if there are groups. */
  Measure count(Expr condition) {
    return aggregate(scope(), Aggregation.rowsWhere(condition));
  }

  /** An aggregate over the rows that pass a filter, in each group if there are groups. */
  Measure aggregate(Expr filter, Expr aggregate) {
    return Measure.of(
        new Scan(Scan.Cost.ROWS, scan(filter).groupBy(segments), Optional.empty()), aggregate);
  }

  /** The suite's {@code where}, and in an incremental run that the row is new. */
  Expr scope() {
    return scope.and(isNew);
  }

  /** True for every row, unless the run is incremental. */
  Expr isNew() {
    return isNew;
  }

  /** As {@link #applies}, with the rows that earlier runs checked. */
  Expr appliesToOldOrNew() {
    return scope.and(when);
  }

  /** The check's {@code when}. */
  Expr when() {
    return when;
  }

  boolean hasCondition() {
    return !when.equals(Constant.TRUE);
  }

  Expr applies() {
    return scope().and(when);
  }

  /** Both conditions. The caller's SQL may fail outside its guard, and only CASE fixes an order. */
  Expr guarded(Expr guard, Expr condition) {
    return holdsSql ? guard.then(condition) : guard.and(condition);
  }

  /** Whether the rule has used SQL of the caller's. */
  boolean holdsSql() {
    return holdsSql;
  }

  @Override
  public List<Expr> segments() {
    return segments;
  }

  List<Field> columnsRead() {
    return List.copyOf(read);
  }

  PlanningContext context() {
    return context;
  }

  QueryStrategy strategy() {
    return context.dialect().strategy();
  }

  private Source substituted(Source source) {
    if (source instanceof Source.Query query) {
      return new Source.Query(context.substitution().in(query.sql()), query.columnNames());
    }
    return source instanceof Source.Named table
        ? new Source.Named(context.substitution().of(table.name()))
        : source;
  }

  private static void require(boolean holds, String misfit) {
    if (!holds) {
      throw new CheckException(misfit);
    }
  }

  private Expr allHold(List<? extends Rule> conditions) {
    require(
        conditions.stream().allMatch(RowRule.class::isInstance),
        "a condition that was read from a report cannot run again");
    return Expr.allOf(
        conditions.stream().map(condition -> ((RowRule) condition).holds(this)).toList());
  }

  private Expr groupOf(Segment segment) {
    Field field = column(segment.column());
    if (segment.grain() == Segment.Grain.VALUE) {
      return field.key();
    }
    field.require(field.family().isPointInTime(), "perDay needs a date or timestamp; use per()");
    return field.asKey(SqlFunction.DAY_OF.of(Times.wallClock(field)));
  }

  private void noteSql(String fragment) {
    holdsSql = true;
    for (String name : namesIn(fragment, context.dialect())) {
      table.columns().stream()
          .filter(column -> column.readable() && column.name().equalsIgnoreCase(name))
          .forEach(column -> read.add(new Field(column, zone())));
    }
  }

  /** The names in the caller's SQL, which this database's rules must find balanced and single. */
  public static Set<String> namesIn(String fragment, Dialect dialect) {
    try {
      return new LinkedHashSet<>(dialect.syntax().lexicon().names(fragment));
    } catch (IllegalArgumentException refused) {
      throw new CheckException(refused.getMessage() + ", as " + dialect.name() + " reads it");
    }
  }
}
