package dev.assay.profile;

import static java.util.stream.Collectors.joining;

import dev.assay.profile.internal.Forms;
import dev.assay.text.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** A profile as lines for a terminal. */
final class ProfileText {
  private static final int MOST_VALUES = 5;
  private static final int WIDEST_VALUE = 30;
  private static final int WIDEST_NAME = 40;
  private static final int WIDEST_TOP = 90;
  private static final int FEWEST_DIGITS = 5;
  private static final int MOST_DIGITS = 12;
  private static final String DETAIL_INDENT = "\n      ";

  private ProfileText() {}

  static String of(Profile profile) {
    int width =
        profile.columns().stream()
            .mapToInt(column -> column.name().length())
            .filter(length -> length <= WIDEST_NAME)
            .max()
            .orElse(0);
    List<String> lines = new ArrayList<>(List.of(Text.printable(heading(profile))));
    profile.storage().ifPresent(storage -> lines.add(Text.printable(storage(storage))));
    lines.add("");
    profile.columns().forEach(column -> lines.add("  " + block(column, width)));
    profile
        .skipped()
        .forEach((name, why) -> lines.add("  " + line(name, width, "skipped: " + why)));
    return String.join("\n", lines);
  }

  static String of(ColumnProfile column) {
    return block(column, 0);
  }

  private static String heading(Profile profile) {
    String rows = Text.count(profile.rows(), "row");
    String columns = Text.count(profile.columns().size() + profile.skipped().size(), "column");
    String scans = Text.count(profile.scans(), "scan");
    if (profile.fraction() < 1) {
      scans += "; distributions estimated from a " + rounded(100 * profile.fraction()) + "% sample";
    }
    return "%s: %s, %s (%s)".formatted(profile.table(), rows, columns, scans);
  }

  private static String storage(Storage storage) {
    List<String> facts = new ArrayList<>();
    facts.add(Text.number(storage.megabytes()) + " MB");
    facts.add(Text.count(storage.storedRows(), "stored row"));
    facts.add("distribution " + storage.distribution());
    storage.skew().ifPresent(skew -> facts.add("skew " + rounded(skew)));
    storage.sortKey().ifPresent(key -> facts.add("sorted by " + key));
    storage.unsortedPercent().ifPresent(share -> facts.add(rounded(share) + "% unsorted"));
    storage
        .staleStatisticsPercent()
        .ifPresent(share -> facts.add("statistics " + rounded(share) + "% stale"));
    return String.join(", ", facts);
  }

  private static String block(ColumnProfile column, int width) {
    List<String> facts = new ArrayList<>(List.of(column.column().type().name()));
    facts.add(
        column.nulls() == 0 ? "no NULL" : Text.percent(column.nulls(), column.rows()) + " NULL");
    column
        .approximate()
        .distinct()
        .ifPresent(distinct -> facts.add(about(column) + Text.number(distinct) + " distinct"));
    if (column.notFinite() > 0) {
      facts.add(Text.number(column.notFinite()) + " not finite");
    }
    switch (column.privacy()) {
      case ORDINARY -> {}
      case WITHHELD -> facts.add("values withheld");
      case PERSONAL -> facts.add("looks personal");
      case SENSITIVE -> facts.add("sensitive");
    }
    Stream<String> details =
        Stream.of(text(column), range(column), percentiles(column), top(column));
    return line(column.name(), width, String.join(", ", facts))
        + details
            .filter(line -> !line.isEmpty())
            .map(line -> DETAIL_INDENT + Text.printable(line))
            .collect(joining());
  }

  private static String text(ColumnProfile column) {
    List<String> facts = new ArrayList<>();
    column.lengths().ifPresent(lengths -> facts.add(lengths(lengths)));
    Forms.usual(column).ifPresent(form -> facts.add(form(form, column)));
    return String.join(", ", facts);
  }

  private static String form(Form form, ColumnProfile column) {
    long values = column.approximate().forms().getOrDefault(form, 0L);
    return share(values, column) + " " + Forms.definition(form).plural();
  }

  private static String lengths(ColumnProfile.Lengths lengths) {
    return (lengths.shortest() == lengths.longest() ? "" : Text.number(lengths.shortest()) + " to ")
        + Text.count(lengths.longest(), "character")
        + (lengths.mostBytes() == lengths.longest()
            ? ""
            : ", up to " + Text.count(lengths.mostBytes(), "byte"));
  }

  private static String range(ColumnProfile column) {
    OptionalDouble mean = column.approximate().mean();
    return column.range().map(it -> "from " + value(it.min()) + " to " + value(it.max())).orElse("")
        + (mean.isPresent() ? ", mean " + about(column) + rounded(mean.getAsDouble()) : "");
  }

  /** Times get only their median, since five timestamps would not fit a line. */
  private static String percentiles(ColumnProfile column) {
    Map<Integer, Object> percentiles = column.approximate().percentiles();
    if (column.approximate().mean().isEmpty()) {
      Object median = percentiles.get(50);
      return median == null ? "" : "median " + about(column) + value(median);
    }
    return percentiles.entrySet().stream()
        .map(at -> "p" + at.getKey() + " " + about(column) + value(at.getValue()))
        .collect(joining(", "));
  }

  /** A value that under 1% of the rows have says little about the column. */
  private static String top(ColumnProfile column) {
    String line = "";
    for (Distribution.Frequency top :
        column.approximate().top().stream().limit(MOST_VALUES).toList()) {
      String next = value(top.value()) + " (" + share(top.rows(), column) + ")";
      if (top.rows() * 100 < column.present() || line.length() + next.length() > WIDEST_TOP) {
        break;
      }
      line += (line.isEmpty() ? "top " : ", ") + next;
    }
    return line;
  }

  private static String share(long values, ColumnProfile column) {
    return about(column) + Text.percent(values, column.present());
  }

  /** Goes before each number of the distribution, so that none can be quoted as exact. */
  private static String about(ColumnProfile column) {
    return column.estimated() ? "about " : "";
  }

  private static String value(Object value) {
    if (!(value instanceof String text)) {
      return Text.value(value);
    }
    return text.codePointCount(0, text.length()) <= WIDEST_VALUE
        ? "'" + text + "'"
        : "'" + text.substring(0, text.offsetByCodePoints(0, WIDEST_VALUE)) + "...'";
  }

  private static String rounded(double number) {
    BigDecimal exact = BigDecimal.valueOf(number);
    int whole = exact.precision() - exact.scale();
    int digits = whole > MOST_DIGITS ? FEWEST_DIGITS : Math.max(FEWEST_DIGITS, whole);
    BigDecimal shown = exact.round(new MathContext(digits)).stripTrailingZeros();
    return Math.abs(whole) > MOST_DIGITS ? shown.toString() : shown.toPlainString();
  }

  private static String line(String name, int width, String text) {
    return Text.printable(name + " ".repeat(Math.max(0, width - name.length())) + "  " + text);
  }
}
