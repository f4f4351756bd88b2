package dev.assay.files.internal;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.TypeFamily;
import dev.assay.catalog.TypeName;
import dev.assay.rule.Description;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The types that checks declare for columns, or imply by what they compare them with. */
public final class WantedTypes {
  /** Any number. */
  static final ColumnType NUMBER = ColumnType.named("numeric", 0, 0);

  /** A timestamp with or without a zone. */
  static final ColumnType TIMESTAMP = ColumnType.named("timestamp", 0, CellType.ANY_FRACTION);

  /** That, or a date. */
  static final ColumnType POINT_IN_TIME =
      ColumnType.named("date or timestamp", 0, CellType.ANY_FRACTION).in(TypeFamily.TIMESTAMP);

  static final ColumnType TEXT = ColumnType.named("varchar", 0, 0);

  private static final String COMPARISONS =
      "between|atLeast|atMost|greaterThan|lessThan|equalTo|notEqualTo|in|notIn|containsAll";
  private static final String ON_TEXT =
      "(matches|doesNotMatch|length|parsesAs).*|.*IgnoringCase|hasFormat|fitsInBytes|trimmed|(lower|upper)Case|notBlank";
  private static final String ON_NUMBERS =
      "finite|decimalPlacesAtMost|multipleOf|sumOf.*|sum|mean|standardDeviation|median|percentile";
  private static final String ON_TIMES = "freshWithin|notInFuture|notOlderThan|within";

  private final Map<String, ColumnType> declared = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, ColumnType> implied = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> names = new LinkedHashSet<>();

  public WantedTypes(List<Description> rules) {
    rules.forEach(
        rule ->
            declaredBy(rule).ifPresent(type -> declared.putIfAbsent(rule.columns().get(0), type)));
    rules.forEach(this::note);
  }

  /** The type of a rule that declares one, unless only a database has it. */
  public static Optional<ColumnType> declaredBy(Description rule) {
    if (!declaresType(rule)) {
      return Optional.empty();
    }
    Object argument = rule.arguments().get(0);
    ColumnType type =
        argument instanceof Description family
            ? logical(family.text().toLowerCase(Locale.ROOT))
            : rule.kind().equals("hasLogicalType")
                ? logical(argument.toString())
                : physical(argument.toString());
    return Optional.of(type).filter(known -> known.family() != TypeFamily.OTHER);
  }

  static boolean declaresType(Description rule) {
    return rule.kind().matches("has(Logical|Physical)?Type")
        && rule.columns().size() == 1
        && !rule.columns().get(0).contains("*");
  }

  /** Every column that a rule names. */
  List<String> names() {
    return List.copyOf(names);
  }

  public Optional<ColumnType> declared(String column) {
    return Optional.ofNullable(declared.get(column));
  }

  public Optional<ColumnType> of(String column) {
    return declared(column).or(() -> Optional.ofNullable(implied.get(column)));
  }

  private void note(Description rule) {
    if (!rule.kind().equals("isAbsent")) {
      rule.columns().stream().filter(name -> !name.contains("*")).forEach(names::add);
    }
    List<Object> arguments =
        rule.arguments().stream()
            .flatMap(each -> each instanceof Collection<?> many ? many.stream() : Stream.of(each))
            .toList();
    if (rule.columns().size() == 1) {
      // Text is the reading that alters nothing.
      impliedBy(rule.kind(), arguments)
          .ifPresent(
              type ->
                  implied.merge(
                      rule.columns().get(0),
                      type,
                      (first, next) -> next.equals(TEXT) ? next : first));
    }
    arguments.stream()
        .filter(Description.class::isInstance)
        .forEach(inner -> note((Description) inner));
  }

  private static Optional<ColumnType> impliedBy(String kind, List<Object> arguments) {
    Object compared = kind.matches(COMPARISONS) && !arguments.isEmpty() ? arguments.get(0) : false;
    if (kind.matches("path.*|elements|size|keys|values")) {
      return Optional.of(physical("json"));
    } else if (kind.matches(ON_TEXT) || compared instanceof String) {
      return Optional.of(TEXT);
    } else if (kind.matches(ON_NUMBERS) || compared instanceof Number) {
      return Optional.of(NUMBER);
    }
    return Optional.of(POINT_IN_TIME)
        .filter(
            time ->
                kind.matches(ON_TIMES)
                    || (compared instanceof Temporal && !(compared instanceof LocalTime)));
  }

  /** A contract's logical type, or a family. */
  private static ColumnType logical(String word) {
    return switch (word) {
      case "string" -> TEXT;
      case "integer" -> ColumnType.named("bigint", 0, 0);
      case "number" -> NUMBER;
      case "timestamp" -> TIMESTAMP;
      case "timestamp_tz" -> physical("timestamptz");
      case "date or timestamp" -> POINT_IN_TIME;
      case "object", "array", "map" -> physical("json");
      default -> physical(word);
    };
  }

  private static ColumnType physical(String written) {
    TypeName name = TypeName.parse(written);
    List<Integer> sizes = name.sizes();
    if (name.name().startsWith("time")) {
      return ColumnType.named(name.name(), 0, sizes.isEmpty() ? 6 : sizes.get(0));
    }
    return ColumnType.named(
        name.name(), sizes.isEmpty() ? 0 : sizes.get(0), sizes.size() < 2 ? 0 : sizes.get(1));
  }
}
