package dev.assay.contracts.form;

import dev.assay.addon.Signature;
import dev.assay.catalog.TypeFamily;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.checks.ValueKind;
import dev.assay.contracts.internal.write.CustomRuleWriter;
import dev.assay.rule.ColumnTemplate;
import dev.assay.rule.Description;
import dev.assay.util.Arguments;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Turns a form into the implementation of a custom rule, by the signatures of its calls.
 *
 * @param earlier as {@link FormReader#values} has them for the rule that is being changed
 */
record FormWriter(TableColumns columns, Map<String, Map<String, Object>> earlier) {
  private static final Argument EMPTY = new Argument(List.of(), List.of());

  /** The column that a value is compared with, where its type is known. */
  private record Subject(String column, TypeFamily family) {
    static final Subject UNKNOWN = new Subject("", TypeFamily.OTHER);
    static final Subject NUMBER = new Subject("", TypeFamily.DECIMAL);

    /** Stands for every column of another table. */
    static final Subject FOREIGN = new Subject("", TypeFamily.JSON);
  }

  Map<String, Object> implementation(RuleForm form) {
    Map<String, Object> rule =
        CustomRuleWriter.call(call(form.call(), Vocabulary.CHECK, Subject.UNKNOWN));
    if (!form.when().isEmpty()) {
      rule.put(
          "when",
          form.when().stream()
              .map(each -> CustomRuleWriter.call(call(each, Vocabulary.ROW, Subject.UNKNOWN)))
              .toList());
    }
    List<Object> segments = new ArrayList<>(filled(form.per()));
    filled(form.perDay()).forEach(column -> segments.add(Map.of("day", column)));
    if (!segments.isEmpty()) {
      rule.put("per", segments);
    }
    if (!form.tolerating().isBlank()) {
      rule.put("tolerating", TypedText.tolerance(form.tolerating()));
    }
    if (!form.warningAbove().isBlank()) {
      rule.put("warningAbove", TypedText.tolerance(form.warningAbove()));
    }
    return rule;
  }

  private Description call(Call call, String role, Subject outer) {
    Signature signature =
        Vocabulary.find(role, call.kind())
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        call.kind().isBlank()
                            ? "Choose what to check"
                            : WordMatcher.quoted(call.kind()) + " cannot be used here"));
    List<String> names =
        signature.columns() == Signature.Arity.NONE ? List.of() : filled(call.columns());
    Arguments.check(
        signature.columns() != Signature.Arity.ONE || names.size() == 1, "Choose one column");
    Arguments.check(
        signature.columns() != Signature.Arity.MANY || !names.isEmpty(),
        "Choose at least one column");
    Arguments.check(
        call.arguments().size() <= signature.parameters().size(),
        "The rule has more fields than its kind takes");
    Subject subject = outer;
    if (role.equals(Vocabulary.NESTED) || role.equals(Vocabulary.EACH)) {
      subject = Subject.UNKNOWN;
    } else if (!names.isEmpty() && !outer.equals(Subject.FOREIGN)) {
      subject = new Subject(names.get(0), columns.family(names.get(0)));
    }
    List<Object> arguments = new ArrayList<>();
    for (int i = 0; i < signature.parameters().size(); i++) {
      arguments.addAll(
          argument(
              signature.parameters().get(i),
              i < call.arguments().size() ? call.arguments().get(i) : EMPTY,
              subject));
    }
    Description made = new Description(call.kind(), names, arguments, "");
    return role.equals(Vocabulary.EACH) ? onEachColumn(made) : made;
  }

  /** The arguments of a custom rule that one field makes. */
  private List<?> argument(Signature.Parameter parameter, Argument given, Subject subject) {
    List<String> texts = keepsBlanks(parameter, subject) ? given.texts() : filled(given.texts());
    if (texts.isEmpty() && given.calls().isEmpty()) {
      Arguments.check(parameter.optional(), missing(parameter));
      return List.of();
    }
    return switch (parameter.syntax()) {
      case VALUE -> List.of(value(one(texts, parameter), subject));
      case VALUES -> List.of(texts.stream().map(text -> value(text, subject)).toList());
      case OPERAND ->
          List.of(
              given.calls().isEmpty()
                  ? value(one(texts, parameter), subject)
                  : column(filled(given.calls().get(0).columns())));
      case NUMBER -> List.of(TypedText.number(one(texts, parameter)));
      case COUNT -> List.of(TypedText.count(one(texts, parameter)));
      case TEXT, PATTERN, SQL, COLUMN -> List.of(one(texts, parameter));
      case TEXTS, COLUMNS, PARENT_COLUMNS -> List.of(texts);
      case DATES ->
          List.of(
              texts.stream()
                  .map(text -> TypedText.value(text, TypeFamily.DATE, Map.of()))
                  .toList());
      case DURATION -> List.of(TypedText.duration(one(texts, parameter)));
      case OTHER_COLUMN -> List.of(column(texts));
      case CHOICE -> List.of(choice(one(texts, parameter), parameter.choices()));
      case CHOICES ->
          List.of(texts.stream().map(text -> choice(text, parameter.choices())).toList());
      case TYPE_NAME -> List.of(type(one(texts, parameter).strip()));
      case TABLE -> List.of(Description.of("table", List.of(), "", one(texts, parameter)));
      case WEIGHTS -> List.of(weights(texts, subject));
      case CALL -> List.of(call(one(given.calls(), parameter), parameter.role(), subject));
      case NUMERIC_CALL ->
          List.of(call(one(given.calls(), parameter), parameter.role(), Subject.NUMBER));
      case CALLS ->
          given.calls().stream().map(each -> call(each, parameter.role(), subject)).toList();
      case PARENT_CONDITIONS ->
          List.of(
              given.calls().stream()
                  .map(each -> call(each, parameter.role(), Subject.FOREIGN))
                  .toList());
    };
  }

  /** A list can hold empty text, but a single field that is empty has not been filled in. */
  private boolean keepsBlanks(Signature.Parameter parameter, Subject subject) {
    return switch (parameter.syntax()) {
      case TEXTS, WEIGHTS -> true;
      case VALUES -> ValueKind.of(subject.family()) == ValueKind.TEXT;
      case VALUE, OPERAND -> earlier.getOrDefault(subject.column(), Map.of()).containsKey("");
      default -> false;
    };
  }

  private Object value(String text, Subject subject) {
    return subject.equals(Subject.NUMBER)
        ? TypedText.number(text)
        : TypedText.value(text, subject.family(), earlier.getOrDefault(subject.column(), Map.of()));
  }

  private List<List<Object>> weights(List<String> texts, Subject subject) {
    List<List<Object>> pairs = new ArrayList<>();
    for (int i = 0; i < texts.size(); i += 2) {
      Arguments.check(
          i + 1 < texts.size() && !texts.get(i + 1).isBlank(), "Enter a weight for each value");
      pairs.add(List.of(value(texts.get(i), subject), TypedText.number(texts.get(i + 1))));
    }
    return pairs;
  }

  private static Description onEachColumn(Description call) {
    boolean joins =
        Vocabulary.find(Vocabulary.CHECK, call.kind()).orElseThrow().columns()
            == Signature.Arity.NONE;
    return joins
        ? new Description(
            call.kind(),
            List.of(),
            call.arguments().stream()
                .<Object>map(inner -> onEachColumn((Description) inner))
                .toList(),
            "")
        : new Description(call.kind(), List.of(ColumnTemplate.PLACEHOLDER), call.arguments(), "");
  }

  private static Description column(List<String> names) {
    Arguments.check(names.size() == 1, "Choose the other column");
    return Description.of("column", names, "");
  }

  private static Object type(String name) {
    if (!name.toLowerCase(Locale.ROOT).startsWith(FormReader.ANY)) {
      return name;
    }
    List<String> families = Stream.of(TypeFamily.values()).map(TypeFamily::name).toList();
    return Description.of(
        "typeFamily", List.of(), "", choice(name.substring(FormReader.ANY.length()), families));
  }

  private static String choice(String text, List<String> choices) {
    return WordMatcher.find(text, choices)
        .orElseThrow(
            () ->
                TypedText.isNot(
                    text, "one of " + String.join(", ", choices).toLowerCase(Locale.ROOT)));
  }

  private static <T> T one(List<T> given, Signature.Parameter parameter) {
    Arguments.check(given.size() == 1, missing(parameter));
    return given.get(0);
  }

  private static String missing(Signature.Parameter parameter) {
    String verb =
        switch (parameter.syntax()) {
          case COLUMN,
              COLUMNS,
              OTHER_COLUMN,
              CHOICE,
              CHOICES,
              TABLE,
              PARENT_COLUMNS,
              CALL,
              NUMERIC_CALL,
              CALLS ->
              "Choose";
          default -> "Enter";
        };
    return verb
        + " the "
        + Character.toLowerCase(parameter.label().charAt(0))
        + parameter.label().substring(1);
  }

  private static List<String> filled(List<String> texts) {
    return texts.stream().filter(text -> !text.isEmpty()).toList();
  }
}
