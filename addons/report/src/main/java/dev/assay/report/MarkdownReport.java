package dev.assay.report;

import static java.util.Objects.requireNonNull;

import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.SuiteResult;
import dev.assay.ValidationReport;
import dev.assay.report.internal.Label;
import dev.assay.report.internal.Plain;
import dev.assay.report.internal.Tally;
import dev.assay.report.internal.Words;
import dev.assay.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * GitHub-flavoured Markdown that fits in a pull request's comment: what did not pass, and where.
 */
public final class MarkdownReport implements Document {
  private static final int MOST_ROWS = 50;

  /** Three tables of this size stay below GitHub's 65,536 characters a comment. */
  private static final int LONGEST_TABLE = 21_000;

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
    String heading = "### " + report.outcome() + ": " + tally(report.results()) + "\n";
    return heading + problems() + tables() + notes();
  }

  private String notes() {
    List<String> rows =
        report.suites().stream()
            .flatMap(
                suite ->
                    suite.notes().stream()
                        .map(note -> row(List.of(code(suite.table()), text(note)))))
            .toList();
    return rows.isEmpty() ? "" : table(List.of("Table", "Note"), rows, "more note", " not shown.");
  }

  private String problems() {
    List<String> heading = new ArrayList<>(List.of("Status", "Table", "Check", "Finding"));
    if (showsSamples) {
      heading.add("Example");
    }
    List<String> rows =
        report.results().stream()
            .filter(result -> Label.of(result) != Label.PASSED)
            .sorted(
                Comparator.comparing(ExpectationResult::outcome)
                    .reversed()
                    .thenComparing(result -> Label.of(result)))
            .map(this::problem)
            .toList();
    return rows.isEmpty() ? "" : table(heading, rows, "more check", " did not pass.");
  }

  private String problem(ExpectationResult result) {
    List<String> cells =
        new ArrayList<>(
            List.of(
                result.outcome().compareTo(Outcome.WARN) > 0
                    ? "**" + Label.of(result) + "**"
                    : Label.of(result).name(),
                code(result.table()),
                code(result.name()),
                text(result.message())));
    if (showsSamples) {
      cells.add(Words.cells(result).findFirst().map(MarkdownReport::code).orElse(""));
    }
    return row(cells);
  }

  private String tables() {
    List<String> rows =
        report.suites().stream()
            .sorted(Comparator.comparing(SuiteResult::outcome).reversed())
            .map(
                suite ->
                    row(
                        List.of(
                            suite.outcome().name(),
                            code(suite.table()),
                            suite.rows().isPresent() ? Text.number(suite.rows().getAsLong()) : "",
                            tally(suite.results())
                                + (suite.isUnexpectedlyEmpty()
                                    ? ", but " + Words.EMPTY_SCOPE
                                    : ""))))
            .toList();
    return table(List.of("Outcome", "Table", "Rows", "Checks"), rows, "more table", " not shown.");
  }

  private static Tally tally(List<ExpectationResult> results) {
    return Tally.of(results.stream().map(Label::of));
  }

  private static String table(List<String> heading, List<String> rows, String noun, String rest) {
    StringBuilder table = new StringBuilder("\n" + row(heading));
    table.append(row(Stream.generate(() -> "---").limit(heading.size()).toList()));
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
    String line = Plain.line(Text.cut(text));
    int longestRun =
        BACKTICKS.matcher(line).results().mapToInt(run -> run.group().length()).max().orElse(0);
    String fence = "`".repeat(longestRun + 1);
    String padding = longestRun > 0 || line.isEmpty() || line.startsWith(" ") ? " " : "";
    return fence + padding + line.replace("|", "\\|") + padding + fence;
  }
}
