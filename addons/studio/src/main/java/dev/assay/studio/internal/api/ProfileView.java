package dev.assay.studio.internal.api;

import static java.util.stream.Collectors.joining;

import dev.assay.Check;
import dev.assay.Severity;
import dev.assay.profile.Baseline;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Distribution;
import dev.assay.profile.Histogram;
import dev.assay.profile.Profile;
import dev.assay.profile.Suggestion;
import dev.assay.text.Text;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A profile and its suggestions as the page shows them. Values are text, since a browser would
 * round a long number.
 *
 * @param isCheap whether the table may be scanned again without asking
 * @param personal the columns whose values look personal, or are sensitive
 */
record ProfileView(
    String id,
    long rows,
    boolean isEstimated,
    boolean isCheap,
    List<ColumnFacts> columns,
    List<String> personal,
    List<Suggested> suggestions) {

  /**
   * One column's profile. The range and the top values are empty where the profile withholds them.
   */
  record ColumnFacts(
      String name,
      long nulls,
      @Nullable Long distinct,
      List<String> range,
      List<Long> lengths,
      List<Bar> top,
      ColumnProfile.Privacy privacy) {}

  record Bar(String label, long rows) {}

  record Suggested(
      String kind,
      String text,
      List<String> columns,
      boolean warning,
      String tolerating,
      String evidence) {}

  static ProfileView of(String id, Baseline baseline, boolean isCheap) {
    Profile profile = baseline.profile();
    return new ProfileView(
        id,
        profile.rows(),
        profile.fraction() < 1,
        isCheap,
        profile.columns().stream().map(ProfileView::facts).toList(),
        baseline.masked(),
        baseline.suggestions().stream().map(ProfileView::suggested).toList());
  }

  static List<Bar> bars(Histogram histogram) {
    return histogram.bins().stream()
        .map(
            bin ->
                new Bar(
                    Stream.of(bin.low(), bin.high())
                        .map(Text::value)
                        .distinct()
                        .collect(joining(" to ")),
                    bin.rows()))
        .toList();
  }

  private static ColumnFacts facts(ColumnProfile column) {
    Distribution values = column.approximate();
    return new ColumnFacts(
        column.name(),
        column.nulls(),
        RunView.boxed(values.distinct()),
        column
            .range()
            .map(range -> List.of(Text.value(range.min()), Text.value(range.max())))
            .orElse(List.of()),
        column
            .lengths()
            .map(lengths -> List.of(lengths.shortest(), lengths.longest()))
            .orElse(List.of()),
        values.top().stream().map(top -> new Bar(Text.value(top.value()), top.rows())).toList(),
        column.privacy());
  }

  private static Suggested suggested(Suggestion suggestion) {
    Check check = suggestion.check();
    return new Suggested(
        check.rule().describe().kind(),
        check.name(),
        check.rule().describe().columns(),
        check.severity() != Severity.BLOCKING,
        check.tolerance().amount().signum() == 0 ? "" : check.tolerance().toString(),
        suggestion.evidence());
  }
}
