package dev.assay.contracts.internal.read;

import static dev.assay.contracts.internal.WordMatcher.quoted;

import dev.assay.Check;
import dev.assay.Column;
import dev.assay.Expectation;
import dev.assay.Expectations;
import dev.assay.RowExpectation;
import dev.assay.addon.Unevaluated;
import dev.assay.contracts.internal.checks.DeclaredType;
import dev.assay.contracts.internal.checks.JsonShape;
import dev.assay.contracts.internal.checks.LogicalType;
import dev.assay.contracts.internal.checks.MatchesEcma;
import dev.assay.contracts.internal.checks.PhysicalType;
import dev.assay.contracts.internal.checks.ValueKind;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.Scalar;
import dev.assay.util.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The checks of a column's {@code logicalTypeOptions}. */
final class TypeOptions {
  private static final List<String> SIZES =
      List.of("minItems", "maxItems", "minProperties", "maxProperties");
  static final List<String> KEYS =
      Lists.plus(
          List.of(
              "minLength",
              "maxLength",
              "pattern",
              "format",
              "enum",
              "minimum",
              "maximum",
              "exclusiveMinimum",
              "exclusiveMaximum",
              "multipleOf",
              "timezone",
              "defaultTimezone",
              "uniqueItems",
              "required"),
          SIZES);

  /** A time of day that ends in an offset, or a zone's abbreviation or name. */
  private static final String ZONED =
      "(\\d:\\d\\d|T\\d{4,6})([.,]\\d+)?( ?[AP]M)? ?"
          + "([Zz]|[A-Z]{3,5}|(UTC|GMT)?[+-]\\d\\d?(:?\\d\\d)?( [A-Z]{3,5})?|\\[?[A-Z][a-z]+/[\\w/+-]+\\]?)"
          + "(\\[[^\\]]+\\])?$";

  private static final Set<LogicalType> OPEN_TYPES =
      Set.of(LogicalType.BOOLEAN, LogicalType.MAP, LogicalType.VECTOR);

  private final Property property;
  private final Column column;
  private final MappingReader options;
  private final List<Check> checks = new ArrayList<>();

  TypeOptions(Property property) {
    this(property, property.yaml().mapping("logicalTypeOptions"));
  }

  private TypeOptions(Property property, MappingReader options) {
    this.property = property;
    this.column = property.expect();
    this.options = options;
  }

  /**
   * The checks of custom properties. These are free text, so one that cannot be read only warns.
   */
  private List<Check> ofCustomProperties() {
    TypeOptions custom = new TypeOptions(property, CustomOptions.of(property.yaml(), options));
    custom.addConstraints();
    return custom.checks.stream()
        .map(
            check ->
                check.rule() instanceof Unevaluated
                    ? origins().carry(check, check.asWarning())
                    : check)
        .toList();
  }

  List<Check> checks() {
    checkKeys();
    addConstraints();
    property
        .yaml()
        .get("enum")
        .ifPresent(
            node ->
                checks.addAll(
                    property
                        .yaml()
                        .makes(
                            "enum",
                            contain(
                                node,
                                "enum",
                                () -> new ColumnValues(property).oneOfEnum(node).checks()))));

    checks.addAll(ofCustomProperties());
    return checks;
  }

  /** The standard's schema lists the options of most types, and leaves those of the others open. */
  private void checkKeys() {
    if (property.type().logical().filter(OPEN_TYPES::contains).isEmpty()) {
      options.allowOnly("option", KEYS);
      return;
    }
    for (Mapping.Entry option : options.node().entries().values()) {
      String key = option.key().text();
      if (!KEYS.contains(key)) {
        String reason = "Assay has no check for the option " + quoted(key);
        checks.addAll(
            options.makes(
                key,
                List.of(
                    options
                        .diagnostics()
                        .unevaluated(option.key(), List.of(property.column()), key, reason)
                        .asWarning())));
      }
    }
  }

  private void addConstraints() {
    keep(contain(options.node(), "length", this::lengths), "minLength", "maxLength");
    String name = property.column();
    add("pattern", (node, what) -> MatchesEcma.of(name, Nodes.text(node, what)));
    addAll("format", (node, what) -> new FormatChecks(property, node).checks());
    add("enum", (node, what) -> new ColumnValues(property).oneOfEnum(node));
    contain(options.node(), "bounds", this::bounds)
        .forEach(check -> keep(List.of(check), boundKeys(check)));
    add("multipleOf", (node, what) -> column.multipleOf(Nodes.number(node, what)));
    add("timezone", (node, what) -> zoned(Nodes.flag(node, what)));
    for (String key : SIZES) {
      add(key, (node, what) -> JsonShape.size(name, key, Nodes.count(node, what)));
    }
    addAll(
        "uniqueItems",
        (node, what) -> Nodes.flag(node, what) ? JsonShape.uniqueItems(name).checks() : List.of());
    addAll("required", this::requiredProperties);
    addAll(
        "defaultTimezone",
        (node, what) -> {
          Nodes.zone(node, what);
          return List.of();
        });
  }

  private List<Check> contain(Node node, String words, Supplier<List<Check>> reader) {
    return options.diagnostics().contain(node, List.of(property.column()), words, reader);
  }

  /** Adds the checks that these keys make. */
  private void keep(List<Check> made, String... keys) {
    checks.addAll(
        origins().note(made, Stream.of(keys).filter(options::has).map(this::pathTo).toList()));
  }

  private List<Object> pathTo(String key) {
    return options.path().isEmpty()
        ? CustomOptions.pathTo(property.yaml(), options.require(key, "an option"))
        : options.pathTo(key);
  }

  private String[] boundKeys(Check check) {
    List<String> low = isFlagged("exclusiveMinimum") ? List.of("minimum") : List.of();
    List<String> high = isFlagged("exclusiveMaximum") ? List.of("maximum") : List.of();
    List<String> keys =
        switch (check.rule().describe().kind()) {
          case "between" -> List.of("minimum", "maximum");
          case "atLeast" -> List.of("minimum");
          case "atMost" -> List.of("maximum");
          case "greaterThan" -> Lists.with(low, "exclusiveMinimum");
          case "lessThan" -> Lists.with(high, "exclusiveMaximum");
          default -> List.of("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum");
        };
    return keys.toArray(String[]::new);
  }

  private boolean isFlagged(String key) {
    return options.get(key).orElse(Mapping.EMPTY) instanceof Scalar value
        && value.flag().orElse(false);
  }

  private Origins origins() {
    return options.diagnostics().origins();
  }

  private void add(String key, BiFunction<Node, String, Expectation> reader) {
    addAll(key, reader.andThen(Expectation::checks));
  }

  private void addAll(String key, BiFunction<Node, String, List<Check>> reader) {
    options
        .get(key)
        .ifPresent(node -> keep(contain(node, key, () -> reader.apply(node, key)), key));
  }

  private List<Check> requiredProperties(Node names, String what) {
    return Nodes.list(names, what).stream()
        .map(name -> JsonShape.hasProperty(property.column(), Nodes.text(name, what)).check())
        .toList();
  }

  private List<Check> lengths() {
    Optional<Integer> least = options.read("minLength", Nodes::count);
    Optional<Integer> most = options.read("maxLength", Nodes::count);
    return least
        .flatMap(min -> most.map(max -> column.lengthBetween(min, max)))
        .or(() -> least.map(column::lengthAtLeast))
        .or(() -> most.map(column::lengthAtMost))
        .map(RowExpectation::checks)
        .orElse(List.of());
  }

  private List<Check> bounds() {
    List<Check> strict = new ArrayList<>();
    Optional<Node> low = readBound("minimum", "exclusiveMinimum", column::greaterThan, strict);
    Optional<Node> high = readBound("maximum", "exclusiveMaximum", column::lessThan, strict);
    return Lists.plus(new ColumnValues(property).inclusive(low, high), strict);
  }

  /**
   * Adds the strict bound and returns the inclusive one. The exclusive key is a flag on the other
   * in version 3.0, and a bound of its own in 3.1.
   */
  private Optional<Node> readBound(
      String inclusive,
      String exclusive,
      Function<Object, RowExpectation> strictCheck,
      List<Check> strict) {
    Optional<Boolean> flag = options.read(exclusive, Nodes::scalar).flatMap(Scalar::flag);
    boolean flagged = flag.orElse(false);
    if (flagged && options.get(inclusive).isEmpty()) {
      throw options.error(exclusive + " is true, but there is no " + inclusive);
    } else if (flagged || flag.isEmpty()) {
      options
          .read(
              flagged ? inclusive : exclusive,
              (node, what) -> strictCheck.apply(new ColumnValues(property).bound(node, what)))
          .ifPresent(rule -> strict.add(rule.check()));
    }
    return options.get(inclusive).filter(node -> !flagged);
  }

  private Check zoned(boolean withZone) {
    if (property.type().valueKind().equals(Optional.of(ValueKind.TEXT))) {
      return (withZone ? column.matches(ZONED) : column.doesNotMatch(ZONED))
          .named(property.column() + (withZone ? " has a zone" : " has no zone"));
    }
    String type =
        property.type().logical().equals(Optional.of(LogicalType.TIME)) ? "time" : "timestamp";
    PhysicalType physical = PhysicalType.parse(withZone ? type + "tz" : type);
    return Expectations.check(
        new DeclaredType(property.column(), Optional.empty(), Optional.of(physical)));
  }
}
