package dev.assay.internal.checks;

import dev.assay.rule.Description;
import dev.assay.sql.Comparison;
import dev.assay.text.Text;
import dev.assay.util.Arguments;
import dev.assay.util.Values;
import java.math.BigDecimal;
import java.util.List;

/** The limits that a value must keep, shared by row rules and statistics. */
public record Range(Description description, List<Range.Limit> limits) {
  /** One side of a range. */
  public record Limit(Comparison comparison, Object bound) {}

  public static Range of(Comparison comparison, Object value) {
    Object bound = Values.of(value);
    return new Range(
        Descriptions.of(kind(comparison), List.of(), bound), List.of(new Limit(comparison, bound)));
  }

  public static Range between(Object lowValue, Object highValue) {
    Object low = Values.of(lowValue);
    Object high = Values.of(highValue);
    String bounds = Text.list(List.of(low)) + " and " + Text.list(List.of(high));
    Arguments.check(Values.compare(low, high).orElse(0) <= 0, "bounds " + bounds + " are reversed");
    Arguments.check(
        low instanceof Number == high instanceof Number,
        "bounds " + bounds + " are of different kinds");
    return inclusive(
        Description.of("between", List.of(), "between " + bounds, low, high), low, high);
  }

  public static Range closeTo(Number targetValue, Number marginValue) {
    if (Values.of(targetValue) instanceof BigDecimal target
        && Values.of(marginValue) instanceof BigDecimal margin
        && margin.signum() >= 0) {
      String words = "within " + Text.value(margin) + " of " + Text.value(target);
      return inclusive(
          Description.of("closeTo", List.of(), words, target, margin),
          target.subtract(margin),
          target.add(margin));
    }
    throw new IllegalArgumentException(
        "the target and margin must be finite, and the margin not negative");
  }

  /** The name of the method that makes the comparison. */
  static String kind(Comparison comparison) {
    return switch (comparison) {
      case EQUAL -> "equalTo";
      case NOT_EQUAL -> "notEqualTo";
      case LESS -> "lessThan";
      case AT_MOST -> "atMost";
      case GREATER -> "greaterThan";
      case AT_LEAST -> "atLeast";
    };
  }

  private static Range inclusive(Description description, Object low, Object high) {
    return new Range(
        description,
        List.of(new Limit(Comparison.AT_LEAST, low), new Limit(Comparison.AT_MOST, high)));
  }
}
