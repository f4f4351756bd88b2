package dev.assay.monitor.internal;

import dev.assay.rule.AggregateRule;
import dev.assay.rule.Description;
import dev.assay.rule.Dimension;
import dev.assay.rule.Field;
import dev.assay.rule.Measurement;
import dev.assay.rule.Observation;
import dev.assay.rule.Rows;
import dev.assay.rule.TooLittleDataException;
import dev.assay.rule.Verdict;
import dev.assay.text.Text;
import dev.assay.util.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column's distribution is within a distance of the one in other rows. */
public record DriftRule(
    String column, Reference reference, boolean asCategories, boolean showsValues, double limit)
    implements AggregateRule {
  /** The places of a distance that do not depend on how a database orders its arithmetic. */
  private static final int SURE_PLACES = 9;

  private static final MathContext SHOWN = new MathContext(3);

  /** A value is named if its own change is at least this part of the distance. */
  private static final double NOTABLE = 0.05;

  @Override
  public Description describe() {
    Object distance = Values.of(limit);
    List<Object> arguments = new ArrayList<>(List.of(reference.describe(), distance));
    if (asCategories) {
      arguments.add(Description.of("asCategories", List.of(), "as categories"));
    }
    if (!showsValues) {
      arguments.add(Description.of("withoutValues", List.of(), "without values"));
    }
    return Description.of(
        "drift",
        List.of(column),
        "drifts at most "
            + Text.value(distance)
            + " from "
            + reference.describe().text()
            + (asCategories ? ", as categories" : ""),
        arguments.toArray());
  }

  @Override
  public Dimension dimension() {
    return Dimension.ACCURACY;
  }

  @Override
  public Measurement<Verdict> measure(Rows rows) {
    Reference.Sides sides = reference.sides(rows, column);
    Field own = sides.own().field();
    Field other = sides.other().field();
    own.require(
        areComparable(own, other),
        "in the other rows it is " + other.type().name() + "; cast one side in a query");
    return new DifferenceQuery(rows.segments(), DifferenceQuery.hasOrder(own) && !asCategories)
        .of(sides, rows.isDistributed())
        .map(this::judge);
  }

  /**
   * A real and the decimal that it was made of are different values, which would look like drift.
   */
  private static boolean areComparable(Field one, Field other) {
    return one.family() == other.family()
        || Stream.of(one, other).allMatch(field -> field.family().isNumber() && !field.isFloating())
        || Stream.of(one, other).noneMatch(DifferenceQuery::hasOrder);
  }

  private Verdict judge(Difference found) {
    String sizes = Text.count(found.rows(), "row") + " against " + Text.number(found.otherRows());
    BigDecimal distance =
        BigDecimal.valueOf(found.distance()).setScale(SURE_PLACES, RoundingMode.HALF_EVEN);
    boolean isOver = distance.doubleValue() > limit;
    if (found.rows() == 0 || found.otherRows() == 0 || (isOver && found.chance() >= 1)) {
      throw new TooLittleDataException("too few rows to compare: " + sizes);
    }
    boolean isChance = isOver && found.distance() <= found.chance();
    String message =
        "distance is "
            + shown(distance)
            + ", on "
            + sizes
            + (isChance
                ? ", where chance gives up to " + shown(BigDecimal.valueOf(found.chance()))
                : "");
    Observation observed = Observation.ofCount(distance.stripTrailingZeros());
    return Verdict.of(
        !isOver || isChance,
        message,
        showsValues ? observed.withSamples(samples(found)) : observed);
  }

  /**
   * The values that moved most. Where none explains a shift of ordered values, the point that shows
   * it comes first.
   */
  private List<Map<String, @Nullable Object>> samples(Difference found) {
    List<Map<String, @Nullable Object>> samples = new ArrayList<>();
    found
        .widestGap()
        .filter(gap -> 2 * found.moved().get(0).change() < gap.change())
        .ifPresent(gap -> samples.add(sample(column + " up to", gap)));
    found.moved().stream()
        .filter(value -> value.change() >= NOTABLE * found.distance())
        .forEach(value -> samples.add(sample(column, value)));
    return samples;
  }

  private static Map<String, @Nullable Object> sample(String name, Difference.Shares shares) {
    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
    cells.put(name, shares.value() instanceof String text ? Text.cut(text) : shares.value());
    cells.put("% before", new BigDecimal(shown(BigDecimal.valueOf(100 * shares.other()))));
    cells.put("% now", new BigDecimal(shown(BigDecimal.valueOf(100 * shares.own()))));
    return cells;
  }

  private static String shown(BigDecimal number) {
    return number.round(SHOWN).stripTrailingZeros().toPlainString();
  }
}
