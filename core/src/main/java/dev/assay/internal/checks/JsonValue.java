package dev.assay.internal.checks;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.ColumnType;
import dev.assay.catalog.ColumnType.Trait;
import dev.assay.regex.Regex;
import dev.assay.rule.Field;
import dev.assay.rule.Nesting;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A value inside JSON, whose type can differ from row to row. A rule is offered it in each type,
 * and the rows of a type that the rule refuses fail.
 */
record JsonValue(Field json, Nesting nesting) {
  private static final String DATE = "(?:" + DateForm.of("yyyy-MM-dd", false) + ")";
  private static final String TIME = "(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d{1,9})?";

  /** PostgreSQL refuses an offset of 16 hours. */
  private static final String OFFSET = "(?:Z|[+-](?:0\\d|1[0-5])(?::[0-5]\\d)?)";

  /** JSON has no times, so they are strings in ISO 8601. A pattern keeps the cast from failing. */
  private record TimeForm(String type, Regex pattern) {
    TimeForm(String type, String form) {
      this(type, Regex.parse("^" + form + "$", false));
    }
  }

  private static final List<TimeForm> TIMES =
      List.of(
          new TimeForm("TIMESTAMP WITH TIME ZONE", DATE + "[T ]" + TIME + OFFSET),
          new TimeForm("TIMESTAMP", DATE + "[T ]" + TIME),
          new TimeForm("DATE", DATE),
          new TimeForm("TIME", TIME));

  /** The value in one type, and where it has that type. It is NULL elsewhere. */
  private record Typed(Expr applies, Field field) {}

  static Expr is(Field json, String type) {
    return SqlFunction.JSON_TYPE.of(json.value()).equalTo(Expr.literal(type));
  }

  /** Whether it is SQL's NULL or JSON's. */
  static Expr isAbsent(Field json) {
    Expr nothing = Expr.literal("null");
    return SqlFunction.COALESCE
        .of(SqlFunction.JSON_TYPE.of(json.value()), nothing)
        .equalTo(nothing);
  }

  /** The value as it is, with NULL for JSON's null. */
  Field ofAnyType() {
    return json.part(json.type(), isAbsent(json).not().then(json.value()));
  }

  /**
   * The rule's condition, whatever type a row has.
   *
   * @throws CheckException if the rule refuses every type
   */
  Expr holds(Function<Field, Expr> rule) {
    List<Expr.Case> cases = new ArrayList<>();
    List<CheckException> refusals = new ArrayList<>();
    Consumer<Typed> offer =
        typed -> {
          try {
            cases.add(new Expr.Case(typed.applies(), rule.apply(typed.field()), Constant.FALSE));
          } catch (CheckException refusal) {
            refusals.add(refusal);
          }
        };
    Typed text = typed("string", ColumnType.named("varchar", 0, 0), nesting.text(json));
    offer.accept(text);
    if (cases.isEmpty()) {
      TIMES.forEach(form -> offer.accept(time(text.field(), form)));
    }
    others().forEach(offer);
    if (cases.isEmpty()) {
      throw refusals.get(0);
    } else if (cases.size() == 1) {
      return new Expr.Case(
          cases.get(0).condition().or(isAbsent(json)), cases.get(0).then(), Constant.FALSE);
    }
    // NULL has every type, so it fails only if it fails as each.
    Expr holds =
        new Expr.Case(
            isAbsent(json),
            Expr.anyOf(cases.stream().map(Expr.Case::then).toList()),
            Constant.FALSE);
    for (int i = cases.size() - 1; i >= 0; i--) {
      holds = new Expr.Case(cases.get(i).condition(), cases.get(i).then(), holds);
    }
    return holds;
  }

  private List<Typed> others() {
    List<Typed> all = new ArrayList<>();
    for (Field number : nesting.numbers(json)) {
      Field guarded = typed("number", number.type(), number.value()).field();
      all.add(new Typed(guarded.isPresent(), guarded));
    }
    all.add(
        typed(
            "boolean",
            ColumnType.named("boolean", 0, 0),
            json.asText().equalTo(Expr.literal("true"))));
    for (String type : List.of("object", "array")) {
      all.add(typed(type, json.type().alsoNamed(List.of(type)), json.value()));
    }
    return all;
  }

  private Typed typed(String jsonType, ColumnType type, Expr value) {
    Expr applies = is(json, jsonType);
    return new Typed(applies, json.part(type.with(Trait.FROM_JSON), applies.then(value)));
  }

  private Typed time(Field text, TimeForm form) {
    Expr applies = text.matches(form.pattern());
    return new Typed(
        applies,
        text.part(
            ColumnType.named(form.type(), 0, 6).with(Trait.FROM_JSON),
            nesting.time(applies.then(text.value()), form.type())));
  }
}
