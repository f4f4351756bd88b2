package dev.assay.contracts.form;

import static dev.assay.contracts.form.Forms.call;
import static dev.assay.contracts.form.Forms.calls;
import static dev.assay.contracts.form.Forms.draft;
import static dev.assay.contracts.form.Forms.form;
import static dev.assay.contracts.form.Forms.labelled;
import static dev.assay.contracts.form.Forms.live;
import static dev.assay.contracts.form.Forms.rule;
import static dev.assay.contracts.form.Forms.rules;
import static dev.assay.contracts.form.Forms.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.catalog.TableColumn;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class VocabularyTest {
  private static final ContractDraft EMPTY =
      draft("apiVersion: v3.1.0\nkind: DataContract\nschema:\n  - name: t\n");
  private static final List<TableColumn> LIVE =
      List.of(
          live("n", "integer"),
          live("s", "text"),
          live("d", "date"),
          live("j", "json"),
          live("a", "integer"),
          live("b", "integer"));

  static Stream<Arguments> kinds() {
    return Vocabulary.kinds().stream()
        .flatMap(kind -> kind.roles().stream().map(role -> Arguments.of(role, kind.kind(), kind)));
  }

  @ParameterizedTest(name = "{1} as {0}")
  @MethodSource("kinds")
  void everyKindComesBackAsItsFormInEveryRole(String role, String name, RuleKind kind) {
    RuleForm form = form(asCheck(role, example(kind)));
    ContractDraft.Edit added = EMPTY.put(0, "", form, LIVE);
    assertThat(rule(added, 0).form()).as(name).containsExactly(form);
    assertThat(added.draft().put(0, added.ruleId(), form, LIVE).draft().text())
        .isEqualTo(added.draft().text());

    RuleForm warning = labelled(form, true, "Why: it matters");
    ContractDraft.Edit changed = added.draft().put(0, added.ruleId(), warning, LIVE);
    assertThat(rule(changed, 0).form()).containsExactly(warning);
    assertThat(rules(changed.draft().remove(0, changed.ruleId()))).isEmpty();
  }

  @Test
  void everyCheckTakesTheOptionsThatItLists() {
    for (RuleKind kind : Vocabulary.kinds()) {
      if (kind.roles().contains("check")) {
        boolean tolerates = kind.options().contains("tolerance");
        List<String> per = kind.options().contains("segments") ? List.of("a") : List.of();
        RuleForm form =
            new RuleForm(
                example(kind),
                kind.options().contains("condition")
                    ? List.of(call("in", "s", texts("1", "x")))
                    : List.of(),
                per,
                per.isEmpty() ? per : List.of("d"),
                tolerates ? "0.5%" : "",
                tolerates ? "0.1%" : "",
                false,
                "a name",
                "");
        assertThat(rule(EMPTY.put(0, "", form, LIVE), 0).form()).containsExactly(form);
      }
    }
  }

  /** A check that has the call in a place of this role. */
  private static Call asCheck(String role, Call call) {
    Call positive = call("greaterThan", "", texts("0"));
    return switch (role) {
      case "check", "existing" -> call;
      case "row" -> call("shareBreaking", "", calls(call), calls(positive));
      case "nested" -> call("path", "j", texts("k"), calls(call));
      case "each" -> call("each", "", texts("*"), texts("TEXT"), calls(call));
      case "statistic" -> call("percentOfRows", "", calls(call), calls(positive));
      case "comparison" -> call("rowCount", "", calls(call));
      case "aggregate" -> call("warningUnless", "", calls(call), calls(call));
      case "usualOption" -> call("usualPerDay", "d", calls(call("rowCount", "")), calls(call));
      case "source" -> call("drift", "n", calls(call), texts("0.1"), calls());
      case "driftOption" ->
          call(
              "drift",
              "n",
              calls(call("fromPastDays", "", texts("d"), texts("7"))),
              texts("0.1"),
              calls(call));
      default -> throw new AssertionError(role);
    };
  }

  private static Call example(RuleKind kind) {
    String column =
        LIVE.stream()
            .filter(
                each -> kind.families().isEmpty() || kind.families().contains(each.type().family()))
            .map(TableColumn::name)
            .findFirst()
            .orElse("x");
    List<String> columns =
        switch (kind.columns()) {
          case NONE -> List.of();
          case ONE, OPTIONAL -> List.of(column);
          case MANY -> List.of(column, "s");
        };
    return new Call(
        kind.kind(),
        columns,
        kind.parameters().stream()
            .map(each -> example(each, Math.max(1, columns.size())))
            .toList());
  }

  private static Argument example(Parameter parameter, int keyLength) {
    String hint = parameter.hint().isEmpty() ? "7" : parameter.hint();
    return switch (parameter.type()) {
      case COLUMN -> texts(parameter.label().startsWith("End") ? "b" : "a");
      case COLUMNS -> texts("a", "b");
      case PARENT_COLUMNS -> new Argument(List.of("x", "y").subList(0, keyLength), List.of());
      case TABLE -> texts("parent");
      case WEIGHTS -> texts("1", "0.25", "2", "0.75");
      case CHOICE -> texts(parameter.choices().get(0));
      case TEXTS -> texts(parameter.choices().isEmpty() ? hint : parameter.choices().get(0));
      case TEXT -> texts(hint.replaceFirst(".*, or ", ""));
      case CALL -> {
        List<Call> fitting =
            Vocabulary.kinds().stream()
                .filter(each -> each.roles().contains(parameter.role()))
                .limit(parameter.repeats() ? 2 : 1)
                .map(VocabularyTest::example)
                .toList();
        yield new Argument(List.of(), fitting);
      }
      default -> texts(hint);
    };
  }
}
