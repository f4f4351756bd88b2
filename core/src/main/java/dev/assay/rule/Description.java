package dev.assay.rule;

import static java.util.Objects.requireNonNull;

import dev.assay.text.Text;
import dev.assay.util.Arguments;
import dev.assay.util.Lists;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A rule as plain data, from which it is compared, printed, stored and given its id.
 *
 * @param kind for a built-in rule, the name of the method that makes it, such as {@code between}
 * @param columns the columns that it was called on
 * @param arguments that method's arguments: values, durations, descriptions, and lists or sets of
 *     these
 * @param text the rule in words, which is the check's name unless it is given another
 * @param holdsSql whether it, or a rule among its arguments, runs SQL that a user wrote. Not
 *     stored, and no part of its identity
 */
public record Description(
    String kind, List<String> columns, List<Object> arguments, String text, boolean holdsSql) {
  /** Copies the lists. */
  public Description {
    Arguments.name(kind, "kind");
    columns = List.copyOf(columns);
    arguments = List.copyOf(arguments);
    requireNonNull(text, "text is null");
    holdsSql |= holdsSql(arguments);
  }

  /** Describes a rule that has no SQL of its own. */
  public Description(String kind, List<String> columns, List<Object> arguments, String text) {
    this(kind, columns, arguments, text, false);
  }

  /** Describes a rule on columns, in words that follow their names: "id" and "not null". */
  public static Description of(
      String kind, List<String> columns, String predicate, Object... arguments) {
    String subject = columns.isEmpty() ? "" : Text.columns(columns) + " ";
    return new Description(kind, columns, List.of(arguments), subject + predicate);
  }

  /** Describes a rule whose one argument is SQL that a user wrote. */
  public static Description ofSql(String kind, List<String> columns, String text, String sql) {
    return new Description(kind, columns, List.of(sql), text, true);
  }

  /** This description of a metric, with the comparison that makes a rule of it. */
  public Description followedBy(Description comparison) {
    return new Description(
        kind, columns, Lists.with(arguments, comparison), text + " " + comparison.text, holdsSql);
  }

  private static boolean holdsSql(Object argument) {
    return argument instanceof Description inner
        ? inner.holdsSql
        : argument instanceof List<?> parts && parts.stream().anyMatch(Description::holdsSql);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Description that
        && text.equals(that.text)
        && kind.equals(that.kind)
        && columns.equals(that.columns)
        && arguments.equals(that.arguments);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, columns, arguments, text);
  }
}
