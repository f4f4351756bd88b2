package dev.assay.profile.internal.scan;

import static java.util.stream.Collectors.toMap;

import dev.assay.catalog.TypeFamily;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.ColumnProfile.Privacy;
import dev.assay.profile.ColumnProfile.Range;
import dev.assay.profile.Distribution;
import dev.assay.profile.Form;
import dev.assay.profile.internal.scan.Figure.Plain;
import dev.assay.rule.Field;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Makes a column's profile from its figures.
 *
 * @param whole the figures of all rows
 * @param counted those of the rows whose values were counted, which may be a sample
 */
record Summary(Parts whole, Parts counted) {
  /** Twelve digits drop the noise that the order of a floating sum leaves. */
  private static final MathContext MEAN_DIGITS = new MathContext(12);

  /** A value that a sample holds less often than this may be there by chance. */
  private static final int WELL_SAMPLED = 10;

  ColumnProfile profile(boolean sensitive) {
    Field field = whole.field();
    Map<Form, Long> forms = forms();
    List<String> seen = Stream.concat(whole.seenValues(), counted.seenValues()).distinct().toList();
    Privacy privacy =
        sensitive
            ? Privacy.SENSITIVE
            : Personal.looksSo(field, forms, present(), seen) ? Privacy.PERSONAL : Privacy.ORDINARY;
    return new ColumnProfile(
        field.column(),
        whole.sum(Plain.ROWS),
        whole.sum(Plain.ROWS) - present(),
        present() - whole.sum(Plain.FINITE),
        privacy,
        range(),
        lengths(),
        distribution(sensitive, forms),
        isEstimate() && !ColumnGroup.isOpaque(field));
  }

  private Optional<Range> range() {
    long negative = whole.sum(Plain.NEGATIVE);
    return whole
        .least(Plain.MIN)
        .filter(min -> !ColumnGroup.isOpaque(whole.field()))
        .flatMap(min -> whole.greatest(Plain.MAX).map(max -> new Range(min, max, negative)));
  }

  /** The estimator of Haas and Stokes, which PostgreSQL's ANALYZE uses too. */
  private long distinct() {
    long seen = counted.sum(Plain.DISTINCT);
    double sample = (double) counted.sum(Plain.PRESENT);
    double once = (double) counted.sum(Plain.SEEN_ONCE);
    return isEstimate()
        ? Math.max(1, Math.round(sample * seen / (sample - once + once * sample / present())))
        : seen;
  }

  private Distribution distribution(boolean sensitive, Map<Form, Long> forms) {
    boolean opaque = ColumnGroup.isOpaque(whole.field());
    long sample = counted.sum(Plain.PRESENT);
    return new Distribution(
        opaque ? OptionalLong.empty() : OptionalLong.of(distinct()),
        sensitive ? OptionalDouble.empty() : mean(),
        opaque ? Map.of() : percentiles(),
        opaque ? List.of() : top(),
        isText() && sample > 0
            ? OptionalDouble.of((double) counted.sum(Plain.CHARACTERS) / sample)
            : OptionalDouble.empty(),
        forms);
  }

  private Map<Integer, Object> percentiles() {
    Map<Integer, Object> percentiles = new HashMap<>();
    if (whole.field().family() != TypeFamily.BOOLEAN) {
      for (int percent : ColumnGroupQuery.PERCENTILES) {
        counted
            .least(new Figure.Percentile(percent))
            .ifPresent(value -> percentiles.put(percent, value));
      }
    }
    return percentiles;
  }

  private OptionalDouble mean() {
    if (!whole.field().family().isNumber() || counted.sum(Plain.FINITE) == 0) {
      return OptionalDouble.empty();
    }
    BigDecimal mean =
        counted
            .readings(Plain.MEAN)
            .map(share -> new BigDecimal(share.toString()))
            .reduce(BigDecimal.ZERO, BigDecimal::add);
    return OptionalDouble.of(mean.round(MEAN_DIGITS).doubleValue());
  }

  private List<Distribution.Frequency> top() {
    return counted
        .top(isEstimate() ? WELL_SAMPLED : 2)
        .map(top -> new Distribution.Frequency(top.value(), scaled(top.rows())))
        .toList();
  }

  private Optional<ColumnProfile.Lengths> lengths() {
    if (!isText() || present() == 0) {
      return Optional.empty();
    }
    return Optional.of(
        new ColumnProfile.Lengths(
            whole.counts(Plain.SHORTEST).min().orElseThrow(),
            whole.counts(Plain.LONGEST).max().orElseThrow(),
            whole.counts(Plain.FEWEST_BYTES).min().orElseThrow(),
            whole.counts(Plain.MOST_BYTES).max().orElseThrow()));
  }

  private Map<Form, Long> forms() {
    return Stream.of(Form.values())
        .filter(form -> isText() && counted.sum(new Figure.OfForm(form)) > 0)
        .collect(toMap(form -> form, form -> scaled(counted.sum(new Figure.OfForm(form)))));
  }

  private long scaled(long rows) {
    return Math.round((double) rows / counted.sum(Plain.PRESENT) * present());
  }

  private boolean isEstimate() {
    return counted.sum(Plain.PRESENT) < present();
  }

  private boolean isText() {
    return whole.field().family() == TypeFamily.TEXT;
  }

  private long present() {
    return whole.sum(Plain.PRESENT);
  }
}
