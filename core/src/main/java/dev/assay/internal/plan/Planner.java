package dev.assay.internal.plan;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.addon.Increment;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.MissingTableException;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.internal.checks.DeclaredColumn;
import dev.assay.rule.ColumnTemplate;
import dev.assay.rule.ExternalRule;
import dev.assay.rule.Measure;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rule;
import dev.assay.rule.Scan;
import dev.assay.rule.SchemaRule;
import dev.assay.rule.Verdict;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Resolves a suite against the catalog. A check that does not fit is an error, and only that check.
 */
public final class Planner {
  private final Suite suite;
  private final ScopedRows scope;
  private final SampleMasker masker;

  private Planner(Suite suite, PlanningContext context) {
    this.suite = suite;
    this.scope = ScopedRows.of(suite.source(), suite.scope(), context);
    this.masker = new SampleMasker(suite, scope);
  }

  public static SuitePlan plan(Suite suite, PlanningContext context) {
    try {
      return new Planner(suite, context).plan();
    } catch (CheckException unresolved) {
      List<PlannedCheck> checks =
          suite.checks().stream()
              .map(check -> withoutRows(check, suite, context, unresolved))
              .toList();
      return new SuitePlan(Optional.empty(), checks, Optional.empty(), Optional.empty());
    }
  }

  /**
   * Plans one check of a suite alone. A selection of columns gives one for each.
   *
   * @throws CheckException if the table or its scope does not resolve
   */
  public static Stream<PlannedCheck> planAlone(Suite suite, Check check, PlanningContext context) {
    return new Planner(suite, context).expand(check);
  }

  /**
   * A suite's checks, with one for each column of a selection.
   *
   * @throws CheckException if the table or its scope does not resolve
   */
  public static List<Check> checks(Suite suite, PlanningContext context) {
    Planner planner = new Planner(suite, context);
    return suite.checks().stream().flatMap(planner::expand).map(PlannedCheck::check).toList();
  }

  /** What can be said when the table or its scope does not resolve. */
  private static PlannedCheck withoutRows(
      Check check, Suite suite, PlanningContext context, CheckException cause) {
    try {
      if (check.rule() instanceof SchemaRule rule) {
        ScopedRows all = ScopedRows.of(suite.source(), List.of(), context);
        return PlannedCheck.settled(check, rule.judge(all.table(), new SchemaLookup(all)));
      }
      return unanswered(check, cause);
    } catch (CheckException unresolved) {
      return unanswered(check, unresolved);
    }
  }

  private SuitePlan plan() {
    List<PlannedCheck> checks = suite.checks().stream().flatMap(this::expand).toList();
    // A suite that only asks the catalog or system views must scan nothing.
    Optional<Measure> rows =
        checks.stream().anyMatch(this::readsRows)
            ? Optional.of(counted().count(Constant.TRUE))
            : Optional.empty();
    return new SuitePlan(
        Optional.of(scope.table()),
        checks,
        rows,
        suite.countsBadRows() && rows.isPresent() ? badRows(checks) : Optional.empty());
  }

  /** The rows that the report counts. */
  private ScopedRows counted() {
    return narrowed(Increment::counted);
  }

  private ScopedRows narrowed(Function<Increment, Optional<RowRule>> newRows) {
    return suite.increment().flatMap(newRows).map(scope::narrowedTo).orElse(scope);
  }

  private boolean readsRows(PlannedCheck check) {
    return check.badRowQueries().isPresent()
        || check.measures().stream()
            .anyMatch(
                measure ->
                    measure.scan().cost() != Scan.Cost.ROWS
                        || measure.scan().rows().from().equals(scope.table().source()));
  }

  private Stream<PlannedCheck> expand(Check check) {
    if (!(check.rule() instanceof ColumnTemplate template)) {
      return Stream.of(plan(check, check.rule()));
    }
    List<ColumnTemplate> each = template.expand(scope.table());
    if (!each.isEmpty()) {
      return each.stream().map(rule -> plan(check.withRule(rule), rule.template()));
    }
    boolean wantsNone =
        template.template() instanceof DeclaredColumn rule
            && rule.kind() == DeclaredColumn.Kind.ABSENT;
    return Stream.of(
        wantsNone
            ? PlannedCheck.settled(check, Verdict.of(true, "no column fits"))
            : unanswered(check, new CheckException("no column fits")));
  }

  private PlannedCheck plan(Check check, Rule rule) {
    if (rule instanceof ExternalRule external) {
      return unanswered(check, new CheckException(external.reason()));
    }
    try {
      ScopedRows rows = narrowed(increment -> increment.of(check)).forCheck(check);
      return rule instanceof SchemaRule schema
          ? PlannedCheck.settled(
              check, schema.judge(tableFor(schema, rows), new SchemaLookup(rows)))
          : new CheckPlanner(check, rows, masker).plan(rule);
    } catch (CheckException misfit) {
      return unanswered(check, misfit);
    }
  }

  /** The table as a rule sees it: for a selection, its one column under the name that stands in. */
  private Table tableFor(SchemaRule rule, ScopedRows rows) {
    if (!rule.describe().columns().contains(ColumnTemplate.PLACEHOLDER)) {
      return scope.table();
    }
    TableColumn column = rows.catalogued(ColumnTemplate.PLACEHOLDER);
    TableColumn standIn =
        new TableColumn(
            ColumnTemplate.PLACEHOLDER, column.type(), column.notNull(), column.readable());
    return new Table(scope.table().source(), List.of(standIn));
  }

  private static PlannedCheck unanswered(Check check, CheckException cause) {
    if (check.rule() instanceof ExternalRule rule) {
      return PlannedCheck.failed(
          check,
          rule.isError()
              ? new CheckException(rule.reason())
              : StatementFailure.notTried(rule.reason()));
    } else if (cause instanceof MissingTableException
        && check.rule() instanceof SchemaRule rule
        && rule.judgesMissingTable()) {
      return PlannedCheck.settled(check, Verdict.of(false, String.valueOf(cause.getMessage())));
    }
    return PlannedCheck.failed(check, cause);
  }

  private Optional<Measure> badRows(List<PlannedCheck> checks) {
    List<Expr> broken = new ArrayList<>();
    for (PlannedCheck planned : checks) {
      Rule rule =
          planned.check().rule() instanceof ColumnTemplate each
              ? each.template()
              : planned.check().rule();
      if (rule instanceof RowRule
          || (rule instanceof ExternalRule external
              && external.isError()
              && external.countsRows())) {
        if (planned.badRowQueries().isEmpty()) {
          return Optional.empty();
        }
        planned.badRowQueries().get().rows().condition().ifPresent(broken::add);
      }
    }
    return Optional.of(counted().count(Expr.anyOf(broken)));
  }
}
