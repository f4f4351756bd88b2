package dev.assay.sql;

import static java.util.stream.Collectors.joining;

import dev.assay.util.Arguments;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table's name: {@code table}, {@code schema.table} or {@code database.schema.table}.
 *
 * @param parts the unquoted parts, outermost first
 */
public record TableName(List<String> parts) {
  private static final int MOST_PARTS = 3;
  private static final Pattern PART =
      Pattern.compile("\\s*+(?:\"((?:[^\"]++|\"\")*+)\"\\s*+|([^\".]++))");
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_$]*");

  /** Checks the parts. */
  public TableName {
    parts = List.copyOf(parts);
    parts.forEach(part -> Arguments.name(part, "table name"));
    Arguments.check(
        !parts.isEmpty() && parts.size() <= MOST_PARTS,
        "a table name has one to three parts, but this has " + parts.size());
  }

  /** A name from its parts, each taken as it is. */
  public static TableName of(String... parts) {
    return new TableName(List.of(parts));
  }

  /** Reads a dotted name, in which double quotes protect dots and a doubled quote is a quote. */
  public static TableName parse(String dotted) {
    Matcher part = PART.matcher(Arguments.name(dotted, "table name"));
    List<String> parts = new ArrayList<>();
    for (int at = 0; part.region(at, dotted.length()).lookingAt(); at = part.end() + 1) {
      String quoted = part.group(1);
      parts.add(quoted == null ? part.group(2).strip() : quoted.replace("\"\"", "\""));
      if (part.end() == dotted.length()) {
        return new TableName(parts);
      }
      if (dotted.charAt(part.end()) != '.') {
        break;
      }
    }
    throw new IllegalArgumentException(
        "table name " + dotted + " has an empty part or a stray double quote");
  }

  /** The last part. */
  public String table() {
    return parts.get(parts.size() - 1);
  }

  /** The part before the last, if there is one. */
  public Optional<String> schema() {
    return parts.size() < 2 ? Optional.empty() : Optional.of(parts.get(parts.size() - 2));
  }

  /** The first of three parts. */
  public Optional<String> database() {
    return parts.size() < MOST_PARTS ? Optional.empty() : Optional.of(parts.get(0));
  }

  /** The dotted form, quoted for use in SQL. */
  public String sql(Syntax syntax) {
    return parts.stream().map(syntax::name).collect(joining("."));
  }

  /** The dotted form that {@link #parse} reads. */
  @Override
  public String toString() {
    return parts.stream()
        .map(part -> PLAIN.matcher(part).matches() ? part : '"' + part.replace("\"", "\"\"") + '"')
        .collect(joining("."));
  }
}
