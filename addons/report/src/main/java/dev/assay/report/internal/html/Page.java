package dev.assay.report.internal.html;

import dev.assay.Outcome;
import dev.assay.SuiteResult;
import dev.assay.report.PastRun;
import dev.assay.report.internal.Label;
import dev.assay.report.internal.Queries;
import dev.assay.report.internal.Tally;
import dev.assay.report.internal.Words;
import dev.assay.text.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Everything that page.html shows. */
public record Page(
    String title,
    Outcome outcome,
    Tally tally,
    String time,
    String emptyTables,
    List<String> notes,
    List<String> tableNames,
    List<Score> scores,
    List<Entry> entries,
    List<TableCard> cards) {

  /** A button that shows only the checks with one label. */
  record Chip(String style, String count) {}

  record Entry(CheckRow check, boolean open, boolean later) {}

  private static final int PAGE_SIZE = 200;

  public static Page of(String title, List<Timeline> timelines) {
    List<TableCard> cards = new ArrayList<>();
    List<CheckRow> rows = new ArrayList<>();
    Queries queries = new Queries();
    for (Timeline timeline : timelines) {
      Trends trends = new Trends(timeline);
      rows.addAll(CheckRow.of(cards.size(), timeline, trends, queries));
      cards.add(TableCard.of(timeline, trends));
    }
    rows.sort(CheckRow.WORST_FIRST);
    cards.sort(Comparator.comparing(TableCard::outcome).reversed());
    List<PastRun> latest = timelines.stream().map(Timeline::latest).toList();
    return new Page(
        title,
        cards.get(0).outcome(),
        Tally.of(rows.stream().map(CheckRow::label)),
        Words.time(latest.stream().map(PastRun::startedAt).max(Instant::compareTo).orElseThrow()),
        emptyTables(timelines),
        notes(timelines),
        latest.stream().map(PastRun::table).distinct().sorted().toList(),
        Score.of(rows.stream().map(CheckRow::result).toList()),
        entries(rows),
        cards);
  }

  public String render() {
    return Templates.render(this);
  }

  public String subject() {
    return severalTables() ? Text.count(tableNames.size(), "table") : tableNames.get(0);
  }

  public boolean severalTables() {
    return tableNames.size() > 1;
  }

  public int pageSize() {
    return PAGE_SIZE;
  }

  public boolean hasMore() {
    return entries.size() > PAGE_SIZE;
  }

  public List<Chip> chips() {
    return Stream.of(Label.values())
        .filter(label -> tally.count(label) > 0)
        .map(label -> new Chip(label.lowerCase(), Text.number(tally.count(label))))
        .toList();
  }

  public String style() {
    return style(outcome);
  }

  static String style(Outcome outcome) {
    return switch (outcome) {
      case PASS -> "passed";
      case WARN -> "warning";
      case ERROR -> "error";
      case FAIL -> "failed";
    };
  }

  private static String emptyTables(List<Timeline> timelines) {
    return timelines.stream()
        .flatMap(timeline -> timeline.suite().stream())
        .filter(SuiteResult::isUnexpectedlyEmpty)
        .map(SuiteResult::table)
        .collect(Collectors.joining(", "));
  }

  private static List<String> notes(List<Timeline> timelines) {
    return timelines.stream()
        .flatMap(timeline -> timeline.suite().stream())
        .flatMap(suite -> suite.notes().stream())
        .distinct()
        .toList();
  }

  private static List<Entry> entries(List<CheckRow> rows) {
    return IntStream.range(0, rows.size())
        .mapToObj(
            i ->
                new Entry(
                    rows.get(i), i == 0 && rows.get(i).label() != Label.PASSED, i >= PAGE_SIZE))
        .toList();
  }
}
