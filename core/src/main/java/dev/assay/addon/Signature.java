package dev.assay.addon;

import dev.assay.catalog.TypeFamily;
import dev.assay.util.Lists;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The words and parameters of one kind of call in a contract's custom rule, from which its form is
 * derived.
 *
 * @param label plain words that follow the column's name, or stand alone
 * @param families of the column; empty for any
 * @param options which of {@code tolerance}, {@code condition} and {@code segments} it takes
 * @param offered false if it only mirrors a key of the standard, and another kind says it better
 */
public record Signature(
    String kind,
    String label,
    Signature.Group group,
    Signature.Arity columns,
    Set<TypeFamily> families,
    List<Signature.Parameter> parameters,
    Set<String> options,
    boolean offered) {

  /** How many of the table's columns a call names. */
  public enum Arity {
    NONE,
    ONE,
    MANY,
    OPTIONAL
  }

  /** What an argument is, and so how a custom rule writes it. */
  public enum Syntax {
    VALUE,
    VALUES,
    /** A value or a call of {@code column}. */
    OPERAND,
    NUMBER,
    COUNT,
    TEXT,
    TEXTS,
    DATES,
    PATTERN,
    SQL,
    DURATION,
    COLUMN,
    COLUMNS,
    /** A call of {@code column}. */
    OTHER_COLUMN,
    CHOICE,
    CHOICES,
    /** A type's name or a call of {@code typeFamily}. */
    TYPE_NAME,
    /** A call of {@code table}. */
    TABLE,
    PARENT_COLUMNS,
    /** One list of row rules on the table that an earlier argument names. */
    PARENT_CONDITIONS,
    WEIGHTS,
    CALL,
    /** A call that compares with numbers, whatever the column's type. */
    NUMERIC_CALL,
    /** All remaining arguments, each a call. */
    CALLS
  }

  /**
   * One argument.
   *
   * @param role which kinds may stand here, if it is a call
   */
  public record Parameter(
      Syntax syntax,
      String label,
      String hint,
      boolean optional,
      List<String> choices,
      String role) {}

  /** A signature and what reads a call of it. */
  public record Kind<F>(Signature signature, F factory) {}

  /** The headings under which kinds are offered, in their order. Each starts a signature. */
  public enum Group {
    MISSING("Missing values"),
    VALUES("Values"),
    TEXT("Text"),
    TIME("Time"),
    KEYS("Keys and relationships"),
    STATISTICS("Totals and statistics"),
    UNUSUAL("Unusual changes"),
    COMBINED("Combined rules"),
    NESTED("Nested data"),
    STRUCTURE("Structure"),
    SQL("SQL");

    private final String heading;

    Group(String heading) {
      this.heading = heading;
    }

    public String heading() {
      return heading;
    }

    public Signature alone(String kind, String label) {
      return start(kind, label, Arity.NONE);
    }

    public Signature onColumn(String kind, String label) {
      return start(kind, label, Arity.ONE);
    }

    public Signature onColumns(String kind, String label) {
      return start(kind, label, Arity.MANY);
    }

    public Signature onAnyColumns(String kind, String label) {
      return start(kind, label, Arity.OPTIONAL);
    }

    private Signature start(String kind, String label, Arity columns) {
      return new Signature(
          kind,
          label,
          this,
          columns,
          Set.of(),
          List.of(),
          Set.of("tolerance", "condition", "segments"),
          true);
    }
  }

  /** Only for columns of these families. */
  public Signature of(Predicate<TypeFamily> fits) {
    Set<TypeFamily> fitting = Set.copyOf(Stream.of(TypeFamily.values()).filter(fits).toList());
    return new Signature(kind, label, group, columns, fitting, parameters, options, offered);
  }

  /** Adds a parameter, with an example. */
  public Signature with(Syntax syntax, String words, String hint) {
    return plus(new Parameter(syntax, words, hint, false, List.of(), ""));
  }

  /** Adds a parameter that takes constants of an enum. */
  public Signature withChoice(Syntax syntax, String words, Class<? extends Enum<?>> constants) {
    List<String> names = Stream.of(constants.getEnumConstants()).map(each -> each.name()).toList();
    return plus(new Parameter(syntax, words, "", false, names, ""));
  }

  /** Adds a parameter that takes calls of a role. */
  public Signature withCall(Syntax syntax, String words, String role) {
    return plus(new Parameter(syntax, words, "", false, List.of(), role));
  }

  /** Lets the last parameter be left out. */
  public Signature optionally() {
    Parameter last = parameters.get(parameters.size() - 1);
    return withParameters(parameters.subList(0, parameters.size() - 1))
        .plus(
            new Parameter(
                last.syntax(), last.label(), last.hint(), true, last.choices(), last.role()));
  }

  /** Takes only these options. */
  public Signature taking(String... only) {
    return new Signature(kind, label, group, columns, families, parameters, Set.of(only), offered);
  }

  /** Takes the options of an aggregate rule, which has no failing rows to tolerate. */
  public Signature aggregate() {
    return taking("condition", "segments");
  }

  public Signature notOffered() {
    return new Signature(kind, label, group, columns, families, parameters, options, false);
  }

  public Signature withLabel(String words) {
    return new Signature(kind, words, group, columns, families, parameters, options, offered);
  }

  private Signature withParameters(List<Parameter> others) {
    return new Signature(
        kind, label, group, columns, families, List.copyOf(others), options, offered);
  }

  public <F> Kind<F> reads(F factory) {
    return new Kind<>(this, factory);
  }

  /** The factories by the names of their kinds. */
  public static <F> Map<String, F> factories(List<Kind<F>> kinds) {
    return kinds.stream()
        .collect(Collectors.toUnmodifiableMap(each -> each.signature().kind(), Kind::factory));
  }

  public static List<Signature> all(List<? extends Kind<?>> kinds) {
    return kinds.stream().map(each -> each.signature()).toList();
  }

  private Signature plus(Parameter parameter) {
    return withParameters(Lists.with(parameters, parameter));
  }
}
