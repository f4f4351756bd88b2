package dev.assay.contracts.form;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.TableColumn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Builds forms and compares texts for the tests. */
final class Forms {
  private Forms() {}

  static ContractDraft draft(String text) {
    return ContractDraft.of(text, Path.of("t.odcs.yaml"), SavedContracts.in(List.of()));
  }

  static TableColumn live(String name, String type) {
    return new TableColumn(name, ColumnType.named(type, 0, 0), false, true);
  }

  static Argument texts(String... texts) {
    return new Argument(List.of(texts), List.of());
  }

  static Argument calls(Call... calls) {
    return new Argument(List.of(), List.of(calls));
  }

  static Call call(String kind, String column, Argument... arguments) {
    return new Call(
        kind, column.isEmpty() ? List.of() : List.of(column.split(",", -1)), List.of(arguments));
  }

  static RuleForm form(Call call) {
    return new RuleForm(call, List.of(), List.of(), List.of(), "", "", false, "", "");
  }

  static RuleForm with(RuleForm form, Call call) {
    return new RuleForm(
        call,
        form.when(),
        form.per(),
        form.perDay(),
        form.tolerating(),
        form.warningAbove(),
        form.warning(),
        form.name(),
        form.description());
  }

  static RuleForm labelled(RuleForm form, boolean warning, String description) {
    return new RuleForm(
        form.call(),
        form.when(),
        form.per(),
        form.perDay(),
        form.tolerating(),
        form.warningAbove(),
        warning,
        form.name(),
        description);
  }

  static RuleForm tolerating(RuleForm form, String tolerance) {
    return new RuleForm(
        form.call(),
        form.when(),
        form.per(),
        form.perDay(),
        tolerance,
        form.warningAbove(),
        form.warning(),
        form.name(),
        form.description());
  }

  static List<Outline.Rule> rules(ContractDraft draft) {
    return draft.outline().tables().get(0).rules();
  }

  static Outline.Rule rule(ContractDraft.Edit edit, int table) {
    return edit.draft().outline().tables().get(table).rules().stream()
        .filter(rule -> rule.id().equals(edit.ruleId()))
        .findFirst()
        .orElseThrow();
  }

  /** The lines that go and come, without their indentation. */
  static List<String> diff(ContractDraft before, ContractDraft after) {
    List<String> gone = new ArrayList<>(before.text().lines().toList());
    List<String> come = new ArrayList<>();
    for (String line : after.text().lines().toList()) {
      if (!gone.remove(line)) {
        come.add("+" + line.strip());
      }
    }
    return Stream.concat(gone.stream().map(line -> "-" + line.strip()), come.stream()).toList();
  }
}
