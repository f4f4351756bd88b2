package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.contracts.form.ContractDraft;
import dev.assay.contracts.form.Outline;
import dev.assay.contracts.form.RuleForm;
import dev.assay.contracts.form.SavedContracts;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The add-ons' kinds have forms, which only a module that has them all can show. */
class AddOnFormsTest {
  private static final String EMPTY = "apiVersion: v3.1.0\nschema:\n  - name: t\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kind: usualPerDay, columns: [at], arguments: [{kind: sum, columns: [n]}, {kind: onlyDrops}, {kind: leavingOut, arguments: [[2026-12-25]]}], per: [shop]",
        "kind: usualPerHour, columns: [at], arguments: [{kind: rowCount}, {kind: delayedBy, arguments: [2h]}]",
        "kind: drift, columns: [n], arguments: [{kind: fromPastDays, arguments: [at, 28]}, 0.1, {kind: asCategories}]",
        "kind: drift, columns: [n], arguments: [{kind: from, arguments: [{kind: table, arguments: [old]}, [{kind: notNull, columns: [n]}]]}, 0.1]",
        "kind: withinPercentOfLastRun, arguments: [{kind: sum, columns: [n]}, 20]",
        "kind: withinUsualRange, arguments: [{kind: rowCount}, 14, 5]"
      })
  void aRulesFormAddsTheSameCheckToAnotherContract(String implementation) {
    ContractDraft written =
        draft(EMPTY + "    quality: [{engine: assay, implementation: {" + implementation + "}}]\n");
    Outline.Rule rule = written.outline().tables().get(0).rules().get(0);
    assertThat(rule.form()).hasSize(1);
    RuleForm form = rule.form().get(0);

    ContractDraft added = draft(EMPTY).put(0, "", form, List.of()).draft();

    assertThat(added.has(0, written.suites(0, rule.id()).get(0).checks().get(0))).isTrue();
    assertThat(added.outline().tables().get(0).rules().get(0).form()).containsExactly(form);
  }

  private static ContractDraft draft(String text) {
    return ContractDraft.of(text, Path.of("t.yaml"), SavedContracts.in(List.of()));
  }
}
