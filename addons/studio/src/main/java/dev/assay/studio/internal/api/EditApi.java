package dev.assay.studio.internal.api;

import dev.assay.Check;
import dev.assay.contracts.form.ContractDraft;
import dev.assay.contracts.form.Outline;
import dev.assay.contracts.form.RuleForm;
import dev.assay.profile.Suggestion;
import dev.assay.studio.internal.http.Endpoints;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Turns a draft and a change into the next draft. It reads neither the database nor the file. */
public final class EditApi {
  /**
   * One change. Each endpoint reads the components that it needs.
   *
   * @param table the shown table's name
   * @param profile the id of its profile, or empty
   */
  record Edit(
      Draft draft,
      String table,
      String profile,
      String ruleId,
      RuleForm form,
      List<String> columns,
      List<Integer> suggestions,
      String version) {}

  /**
   * A draft as the page shows it.
   *
   * @param ruleId of the rule that was put
   * @param taken the indexes of the suggestions that the contract has
   */
  record Edited(String text, Outline outline, String ruleId, List<Integer> taken) {}

  private final Drafts drafts;

  public EditApi(Drafts drafts) {
    this.drafts = drafts;
  }

  public void addTo(Endpoints api) {
    api.add("put-rule", Edit.class, (edit, job) -> putRule(edit));
    add(api, "outline", (draft, edit) -> draft);
    add(api, "remove-rule", (draft, edit) -> draft.remove(edit.draft().table(), edit.ruleId()));
    add(api, "take", this::take);
    add(api, "add-columns", this::addColumns);
    add(
        api,
        "remove-column",
        (draft, edit) -> draft.removeColumn(edit.draft().table(), edit.columns().get(0)));
    add(
        api,
        "mask",
        (draft, edit) ->
            addColumns(draft, edit).withSensitive(edit.draft().table(), edit.columns(), true));
    add(
        api,
        "unmask",
        (draft, edit) -> draft.withSensitive(edit.draft().table(), edit.columns(), false));
    add(api, "set-version", (draft, edit) -> draft.withVersion(edit.version()));
  }

  private void add(
      Endpoints api, String name, BiFunction<ContractDraft, Edit, ContractDraft> change) {
    api.add(
        name,
        Edit.class,
        (edit, job) -> edited(change.apply(drafts.read(edit.draft()), edit), "", edit));
  }

  private Edited putRule(Edit edit) {
    ContractDraft.Edit put =
        drafts
            .read(edit.draft())
            .put(
                edit.draft().table(),
                edit.ruleId(),
                edit.form(),
                drafts.lastColumns(edit.table()).all());
    return edited(put.draft(), put.ruleId(), edit);
  }

  private ContractDraft take(ContractDraft draft, Edit edit) {
    List<Suggestion> all = drafts.profiles.get(edit.profile()).baseline().suggestions();
    Map<Check, String> chosen = new LinkedHashMap<>();
    edit.suggestions().stream()
        .map(all::get)
        .forEach(each -> chosen.put(each.check(), each.evidence()));
    return draft.addAll(edit.draft().table(), chosen, drafts.lastColumns(edit.table()).all());
  }

  /** Adds those of the columns that the contract does not list yet. */
  private ContractDraft addColumns(ContractDraft draft, Edit edit) {
    Drafts.LiveColumns live = drafts.lastColumns(edit.table());
    Set<String> wanted = new HashSet<>(edit.columns());
    draft
        .outline()
        .tables()
        .get(edit.draft().table())
        .columns()
        .forEach(listed -> wanted.remove(listed.name()));
    return draft.addColumns(
        edit.draft().table(),
        live.all().stream().filter(column -> wanted.contains(column.name())).toList(),
        !live.areGuessed());
  }

  private Edited edited(ContractDraft draft, String ruleId, Edit edit) {
    Outline outline = draft.outline();
    int table = edit.draft().table();
    List<Suggestion> suggestions =
        drafts
            .profiles
            .find(edit.profile())
            .filter(profile -> table < outline.tables().size())
            .map(profile -> profile.baseline().suggestions())
            .orElse(List.of());
    return new Edited(
        draft.text(),
        outline,
        ruleId,
        IntStream.range(0, suggestions.size())
            .filter(i -> draft.has(table, suggestions.get(i).check()))
            .boxed()
            .toList());
  }
}
