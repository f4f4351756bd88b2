package dev.assay.internal.plan;

import dev.assay.catalog.ColumnType.Trait;
import dev.assay.catalog.TypeFamily;
import dev.assay.internal.checks.NullRule;
import dev.assay.internal.checks.Times;
import dev.assay.rule.BadRows;
import dev.assay.rule.Field;
import dev.assay.rule.Measure;
import dev.assay.rule.Measurement;
import dev.assay.rule.Rows;
import dev.assay.rule.Scan;
import dev.assay.sql.Aggregation;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import dev.assay.sql.SqlFunction;
import dev.assay.util.Lists;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The rows whose key no parent has. A parent that repeats multiplies nothing. */
record OrphanRows(ScopedRows rows, List<Field> key, Rows parents, List<Field> parentKey)
    implements BadRows.Orphans {
  @Override
  public Select select(List<Expr> items) {
    return select(items, Select::as);
  }

  @Override
  public Measurement<Long> count() {
    // The join finds every orphan or is skipped, and the test finds some or all.
    return rows.strategy()
        .orphanTest(rows.table(), key, parents, parentKey)
        .map(
            test ->
                Measurement.count(rows.count(rows.when().and(test.isOrphan())))
                    .and(joined(test.missesSome()), Math::max))
        .orElseGet(() -> joined(Constant.TRUE));
  }

  private Measurement<Long> joined(Expr isNeeded) {
    Select orphans = select(List.of(), rows.strategy()::keySource).where(isNeeded);
    return Measurement.count(
        Measure.of(new Scan(Scan.Cost.JOIN, orphans, Optional.empty()), Aggregation.ROWS.of()));
  }

  private Select select(List<Expr> items, BiFunction<Select, String, Source> source) {
    List<Expr> ofChild = labelled(key, parentKey);
    List<Expr> ofParent = labelled(parentKey, key);
    Select children =
        rows.select(Lists.plus(SubqueryLabels.labelled("c", items), ofChild))
            .where(NullRule.all(key));
    return rows.strategy()
        .withoutParent(
            Select.of(
                SubqueryLabels.restored("child", "c", items), source.apply(children, "child")),
            SubqueryLabels.references("child", ofChild),
            source.apply(parents.select(ofParent).where(NullRule.all(parentKey)), "parent"),
            SubqueryLabels.references("parent", ofParent));
  }

  private List<Expr> labelled(List<Field> side, List<Field> otherSide) {
    return SubqueryLabels.labelled(
        "k",
        IntStream.range(0, side.size())
            .mapToObj(i -> side.get(i).asKey(comparable(side.get(i), otherSide.get(i))))
            .toList());
  }

  /** Refuses pairs that one database would convert and another reject. */
  private Expr comparable(Field field, Field other) {
    TypeFamily own = field.family();
    TypeFamily theirs = other.family();
    boolean labels = Set.of(TypeFamily.TEXT, TypeFamily.ENUM).containsAll(List.of(own, theirs));
    field.require(
        own == theirs
            || labels
            || (own.isNumber() && theirs.isNumber())
            || (own.isPointInTime() && theirs.isPointInTime()),
        "it cannot be joined to \"" + other.name() + "\", which is " + other.type().name());
    if (other.type().has(Trait.HIDDEN_EQUALITY)) {
      field.requireEquality();
    }
    if (own == TypeFamily.TIMESTAMP_TZ && theirs != own) {
      return Times.wallClock(field);
    } else if (field.isFloating() || other.isFloating()) {
      return SqlFunction.FLOATING_KEY.of(field.key());
    } else if (field.type().has(Trait.OWN_COLLATION) && other.type().has(Trait.OWN_COLLATION)) {
      // The database will not choose between two collations, though their equality is the same.
      return SqlFunction.CODE_POINTS.of(field.key());
    }
    // Two collations cannot meet, and the exact one finds every orphan.
    boolean isMixed =
        field.type().has(Trait.OWN_EQUALITY)
            && field.type().textForm().isPresent()
            && !other.type().has(Trait.OWN_EQUALITY);
    return own == TypeFamily.ENUM || isMixed ? field.text() : field.joinKey();
  }
}
