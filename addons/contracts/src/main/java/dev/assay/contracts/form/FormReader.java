package dev.assay.contracts.form;

import dev.assay.Check;
import dev.assay.Segment;
import dev.assay.Severity;
import dev.assay.Tolerance;
import dev.assay.addon.Signature;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.read.CustomRule;
import dev.assay.contracts.internal.read.Durations;
import dev.assay.contracts.internal.read.TableResolver;
import dev.assay.rule.ColumnTemplate;
import dev.assay.rule.Description;
import dev.assay.text.Text;
import dev.assay.util.Lists;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Turns a check into the form that says it, by the signatures of its calls. */
final class FormReader {
  /** Starts a type's name that stands for a whole family. */
  static final String ANY = "any ";

  /** Ends the reading of a check that no form can say. */
  private static final class NoForm extends RuntimeException {
    private static final long serialVersionUID = 1;

    NoForm() {
      super(null, null, false, false);
    }
  }

  private final TableResolver tables;
  private final Map<String, Map<String, Object>> values = new HashMap<>();

  FormReader(TableResolver tables) {
    this.tables = tables;
  }

  Optional<RuleForm> form(Check check, String name) {
    try {
      return Optional.of(
          new RuleForm(
              call(CustomRule.written(check.rule()), Vocabulary.CHECK, ""),
              check.conditions().stream()
                  .map(each -> call(each.describe(), Vocabulary.ROW, ""))
                  .toList(),
              segments(check, Segment.Grain.VALUE),
              segments(check, Segment.Grain.DAY),
              check.tolerance().equals(Tolerance.NONE) ? "" : text(check.tolerance()),
              check.warningThreshold().map(FormReader::text).orElse(""),
              check.severity() == Severity.WARNING,
              name,
              check.description().orElse("")));
    } catch (NoForm none) {
      return Optional.empty();
    }
  }

  /** The values that it has met, by their column and text, since a text does not show its type. */
  Map<String, Map<String, Object>> values() {
    return values;
  }

  static String text(Object value) {
    return value instanceof Duration length ? Durations.text(length) : Text.value(value);
  }

  private static String text(Tolerance tolerance) {
    return tolerance.amount().toPlainString()
        + (tolerance.unit() == Tolerance.Unit.PERCENT ? "%" : "");
  }

  private static List<String> segments(Check check, Segment.Grain grain) {
    return check.segments().stream()
        .filter(each -> each.grain() == grain)
        .map(Segment::column)
        .toList();
  }

  private Call call(Object written, String role, String outerColumn) {
    if (!(written instanceof Description call)) {
      throw new NoForm();
    }
    Signature signature = Vocabulary.find(role, call.kind()).orElseThrow(NoForm::new);
    boolean implied = role.equals(Vocabulary.NESTED) || role.equals(Vocabulary.EACH);
    if (implied && !call.columns().stream().allMatch(ColumnTemplate.PLACEHOLDER::equals)) {
      throw new NoForm();
    }
    List<String> columns = signature.columns() == Signature.Arity.NONE ? List.of() : call.columns();
    String column = implied ? "" : columns.isEmpty() ? outerColumn : columns.get(0);
    Deque<Object> rest = new ArrayDeque<>(call.arguments());
    List<Argument> arguments = new ArrayList<>();
    for (Signature.Parameter parameter : signature.parameters()) {
      arguments.add(rest.isEmpty() ? texts(List.of()) : argument(parameter, rest, column));
    }
    if (!rest.isEmpty()) {
      throw new NoForm();
    }
    return new Call(call.kind(), columns, arguments);
  }

  private Argument argument(Signature.Parameter parameter, Deque<Object> rest, String column) {
    Object given = rest.pop();
    return switch (parameter.syntax()) {
      case CALL -> calls(List.of(given), parameter, column);
      case NUMERIC_CALL -> calls(List.of(given), parameter, "");
      case PARENT_CONDITIONS -> calls(items(given), parameter, "");
      case CALLS -> {
        List<Object> all = Lists.plus(List.of(given), List.copyOf(rest));
        rest.clear();
        yield calls(all, parameter, column);
      }
      case OPERAND ->
          given instanceof Description
              ? new Argument(
                  List.of(),
                  List.of(new Call("column", inner(given, "column").columns(), List.of())))
              : typed(List.of(given), column);
      case VALUE, VALUES -> typed(items(given), column);
      case WEIGHTS -> {
        List<List<Object>> pairs =
            given instanceof Map<?, ?> weights
                ? weights.entrySet().stream()
                    .map(pair -> List.<Object>of(pair.getKey(), pair.getValue()))
                    .toList()
                : items(given).stream().map(FormReader::items).toList();
        pairs.forEach(pair -> note(pair.get(0), column));
        yield texts(pairs.stream().flatMap(List::stream).toList());
      }
      case OTHER_COLUMN -> texts(inner(given, "column").columns());
      case TABLE -> texts(inner(given, "table").arguments());
      case SQL -> texts(List.of(tables.asWritten(given.toString())));
      case TYPE_NAME ->
          texts(
              List.of(
                  given instanceof Description family
                      ? ANY + family.arguments().get(0).toString().toLowerCase(Locale.ROOT)
                      : given));
      case CHOICE, CHOICES ->
          texts(
              items(given).stream()
                  .map(
                      word ->
                          WordMatcher.find(word.toString(), parameter.choices())
                              .orElseThrow(NoForm::new))
                  .toList());
      default -> texts(items(given));
    };
  }

  private Argument calls(List<?> calls, Signature.Parameter parameter, String column) {
    return new Argument(
        List.of(), calls.stream().map(each -> call(each, parameter.role(), column)).toList());
  }

  private Argument typed(List<?> given, String column) {
    given.forEach(value -> note(value, column));
    return texts(given);
  }

  private void note(Object value, String column) {
    values.computeIfAbsent(column, first -> new LinkedHashMap<>()).putIfAbsent(text(value), value);
  }

  private static Argument texts(List<?> given) {
    if (given.stream()
        .anyMatch(each -> each instanceof Description || each instanceof Collection)) {
      throw new NoForm();
    }
    return new Argument(given.stream().map(each -> text(each)).toList(), List.of());
  }

  private static Description inner(Object given, String kind) {
    if (given instanceof Description call
        && call.kind().equals(kind)
        && call.columns().size() + call.arguments().size() == 1) {
      return call;
    }
    throw new NoForm();
  }

  static List<Object> items(Object given) {
    return given instanceof Collection<?> items ? List.copyOf(items) : List.of(given);
  }
}
