package dev.assay.report;

import static java.util.Objects.requireNonNull;

import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import dev.assay.report.internal.Escaping;
import dev.assay.report.internal.Phrases;
import dev.assay.report.internal.StatusCounts;
import dev.assay.report.internal.StatusLabel;
import dev.assay.text.Text;
import dev.assay.util.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * GitHub-flavoured Markdown that fits in a pull request's comment: what did not pass, and where.
 */
public final class MarkdownReport implements Document {
  private static final int MOST_ROWS = 50;

  /** Four tables of this size stay below GitHub's 65,536 characters a comment. */
  private static final int LONGEST_TABLE = 16_000;

  /** Text that no renderer takes for markup, a link, a mention or an emoji. */
  private static final Pattern HARMLESS = Pattern.compile("[A-Za-z0-9 ,;%().]+");

  private static final Pattern HOST_NAME = Pattern.compile("\\.[A-Za-z]|(?i:www)\\.");
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private final ValidationReport report;
  private final boolean showsSamples;

  private MarkdownReport(ValidationReport report, boolean showsSamples) {
    this.report = report;
    this.showsSamples = showsSamples;
  }

  /** The Markdown of this report, with counts and no cell value. */
  public static MarkdownReport of(ValidationReport report) {
    return new MarkdownReport(requireNonNull(report, "report is null"), false);
  }

  /** Adds one failing row to each check, which everyone who sees the comment can then read. */
  public MarkdownReport withSamples() {
    return new MarkdownReport(report, true);
  }

  @Override
  public String render() {
    String heading = "### " + report.outcome() + ": " + verdict(report.results()) + "\n";
    return heading + problems() + explanations() + tables() + notes();
  }

  private String explanations() {
    List<String> rows = new ArrayList<>();
    for (ExpectationResult result : report.results()) {
      for (String line :
          result
              .explanation()
              .map(found -> showsSamples ? found.lines() : found.summary())
              .orElse(List.of())) {
        rows.add(row(List.of(code(result.table()), code(result.name()), text(line))));
      }
    }
    return table(List.of("Table", "Check", "Explanation"), rows, "more line", " not shown.");
  }

  private String notes() {
    List<String> rows = new ArrayList<>();
    for (SuiteResult suite : report.suites()) {
      suite.notes().forEach(note -> rows.add(row(List.of(code(suite.table()), text(note)))));
    }
    return table(List.of("Table", "Note"), rows, "more note", " not shown.");
  }

  private String problems() {
    List<String> heading = new ArrayList<>(List.of("Status", "Table", "Check", "Finding"));
    boolean described =
        report.results().stream()
            .anyMatch(
                result ->
                    StatusLabel.of(result) != StatusLabel.PASSED
                        && result.expectation().description().isPresent());
    if (described) {
      heading.add("Description");
    }
    if (showsSamples) {
      heading.add("Example");
    }
    List<String> rows =
        report.results().stream()
            .filter(result -> StatusLabel.of(result) != StatusLabel.PASSED)
            .sorted(
                Comparator.comparing(ExpectationResult::outcome)
                    .reversed()
                    .thenComparing(result -> StatusLabel.of(result)))
            .map(result -> problem(result, described))
            .toList();
    return table(heading, rows, "more check", " did not pass.");
  }

  private String problem(ExpectationResult result, boolean described) {
    StatusLabel label = StatusLabel.of(result);
    String status =
        result.outcome().compareTo(Outcome.WARN) > 0 ? "**" + label + "**" : label.name();
    List<String> cells =
        new ArrayList<>(
            List.of(status, code(result.table()), code(result.name()), text(result.message())));
    if (described) {
      cells.add(
          result
              .expectation()
              .description()
              .map(Text::excerpt)
              .map(MarkdownReport::text)
              .orElse(""));
    }
    if (showsSamples) {
      cells.add(Phrases.valueLines(result).findFirst().map(MarkdownReport::code).orElse(""));
    }
    return row(cells);
  }

  private String tables() {
    boolean owned = report.suites().stream().anyMatch(suite -> suite.owner().isPresent());
    List<String> rows =
        report.suites().stream()
            .sorted(Comparator.comparing(SuiteResult::outcome).reversed())
            .map(suite -> summary(suite, owned))
            .toList();
    List<String> heading = List.of("Outcome", "Table", "Rows", "Checks");
    return table(owned ? Lists.with(heading, "Owner") : heading, rows, "more table", " not shown.");
  }

  private static String summary(SuiteResult suite, boolean owned) {
    String rows = suite.rows().isPresent() ? Text.number(suite.rows().getAsLong()) : "";
    String empty = suite.isUnexpectedlyEmpty() ? ", but " + Phrases.EMPTY_SCOPE : "";
    String checks = verdict(suite.results()) + empty;
    List<String> cells = List.of(suite.outcome().name(), code(suite.table()), rows, checks);
    return row(
        owned ? Lists.with(cells, suite.owner().map(MarkdownReport::text).orElse("")) : cells);
  }

  private static String verdict(List<ExpectationResult> results) {
    return StatusCounts.of(results.stream().map(StatusLabel::of)).verdict();
  }

  private static String table(List<String> heading, List<String> rows, String noun, String rest) {
    if (rows.isEmpty()) {
      return "";
    }
    StringBuilder table = new StringBuilder("\n" + row(heading));
    table.append(row(Collections.nCopies(heading.size(), "---")));
    int shown = 0;
    while (shown < Math.min(rows.size(), MOST_ROWS)
        && table.length() + rows.get(shown).length() < LONGEST_TABLE) {
      table.append(rows.get(shown++));
    }
    int left = rows.size() - shown;
    return table + (left == 0 ? "" : "\n" + Text.count(left, noun) + rest + "\n");
  }

  private static String row(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String text(String text) {
    boolean harmless = HARMLESS.matcher(text).matches() && !HOST_NAME.matcher(text).find();
    return harmless ? Text.cut(text) : code(text);
  }

  /** A code span, because backslashes do not stop GitHub from linking an @name or a #number. */
  private static String code(String text) {
    String line = Escaping.line(Text.cut(text));
    int longestRun =
        BACKTICKS.matcher(line).results().mapToInt(run -> run.group().length()).max().orElse(0);
    String fence = "`".repeat(longestRun + 1);
    String padding = longestRun > 0 || line.isEmpty() || line.startsWith(" ") ? " " : "";
    return fence + padding + line.replace("|", "\\|") + padding + fence;
  }
}
