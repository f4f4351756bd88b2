package dev.assay.report.internal.html;

import static java.util.stream.Collectors.joining;

import dev.assay.Outcome;
import dev.assay.SuiteResult;
import dev.assay.report.PastRun;
import dev.assay.report.internal.Phrases;
import dev.assay.report.internal.QueryBudget;
import dev.assay.report.internal.StatusCounts;
import dev.assay.report.internal.StatusLabel;
import dev.assay.text.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Everything that page.html shows. */
public record Page(
    String title,
    Outcome outcome,
    StatusCounts counts,
    String time,
    List<SuiteResult> suites,
    List<String> tableNames,
    List<Score> scores,
    List<CheckRow> rows,
    List<TableCard> cards) {

  /** A button that shows only the checks with one label. */
  record Chip(String style, String count) {}

  /** A check in the list. The later ones are hidden until "Show more" is pressed. */
  record Entry(CheckRow check, boolean open, boolean later) {}

  private static final int PAGE_SIZE = 200;

  public static Page of(String title, List<Timeline> timelines) {
    List<TableCard> cards = new ArrayList<>();
    List<CheckRow> rows = new ArrayList<>();
    QueryBudget queries = new QueryBudget();
    for (Timeline timeline : timelines) {
      rows.addAll(CheckRow.of(cards.size(), timeline, queries));
      cards.add(TableCard.of(timeline));
    }
    rows.sort(CheckRow.WORST_FIRST);
    cards.sort(Comparator.comparing(TableCard::outcome).reversed());
    List<PastRun> latest = timelines.stream().map(Timeline::latest).toList();
    return new Page(
        title,
        cards.get(0).outcome(),
        StatusCounts.of(rows.stream().map(CheckRow::label)),
        Phrases.time(latest.stream().map(PastRun::startedAt).max(Instant::compareTo).orElseThrow()),
        timelines.stream().flatMap(timeline -> timeline.suite().stream()).toList(),
        latest.stream().map(PastRun::table).distinct().sorted().toList(),
        Score.of(rows.stream().map(CheckRow::result).toList()),
        rows,
        cards);
  }

  public String emptyTables() {
    return suites.stream()
        .filter(SuiteResult::isUnexpectedlyEmpty)
        .map(SuiteResult::table)
        .collect(joining(", "));
  }

  public List<String> notes() {
    return suites.stream().flatMap(suite -> suite.notes().stream()).distinct().toList();
  }

  public List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    for (CheckRow row : rows) {
      boolean open = entries.isEmpty() && row.label() != StatusLabel.PASSED;
      entries.add(new Entry(row, open, entries.size() >= PAGE_SIZE));
    }
    return entries;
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
    return rows.size() > PAGE_SIZE;
  }

  public List<Chip> chips() {
    return Stream.of(StatusLabel.values())
        .filter(label -> counts.count(label) > 0)
        .map(label -> new Chip(label.lowerCase(), Text.number(counts.count(label))))
        .toList();
  }

  public String style() {
    return StatusLabel.of(outcome).lowerCase();
  }
}
