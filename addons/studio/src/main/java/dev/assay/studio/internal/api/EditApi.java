package dev.assay.studio.internal.api;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.contracts.form.ContractDraft;
import dev.assay.contracts.form.Outline;
import dev.assay.contracts.form.RuleForm;
import dev.assay.profile.Suggestion;
import dev.assay.studio.internal.http.Endpoints;
import dev.assay.util.Arguments;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Predicate;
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
   * @param taken the indexes of the suggestions that the contract has, or has outdated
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
    Drafts.Profiled profile = drafts.profiles.get(edit.profile());
    Predicate<Suggestion> isOutdated = isOutdated(profile, draft.table(edit.draft().table()));
    Map<Check, String> chosen = new LinkedHashMap<>();
    for (int index : edit.suggestions()) {
      Suggestion each = profile.baseline().suggestions().get(index);
      Arguments.check(
          !isOutdated.test(each),
          "the contract has changed since this was suggested; profile the table again");
      chosen.put(each.check(), each.evidence());
    }
    return draft.addAll(edit.draft().table(), chosen, drafts.lastColumns(edit.table()).all());
  }

  /** Adds those of the columns that the contract does not list yet. */
  private ContractDraft addColumns(ContractDraft draft, Edit edit) {
    Drafts.LiveColumns live = drafts.lastColumns(edit.table());
    Set<String> wanted = new HashSet<>(edit.columns());
    return draft.addColumns(
        edit.draft().table(),
        live.all().stream().filter(column -> wanted.contains(column.name())).toList(),
        !live.areGuessed());
  }

  private Edited edited(ContractDraft draft, String ruleId, Edit edit) {
    Outline outline = draft.outline();
    int table = edit.draft().table();
    List<Integer> taken =
        drafts
            .profiles
            .find(edit.profile())
            .filter(profile -> table < outline.tables().size())
            .map(profile -> taken(profile, draft, table))
            .orElse(List.of());
    return new Edited(draft.text(), outline, ruleId, taken);
  }

  private static List<Integer> taken(Drafts.Profiled profile, ContractDraft draft, int table) {
    List<Suggestion> suggestions = profile.baseline().suggestions();
    Predicate<Suggestion> isOutdated = isOutdated(profile, draft.table(table));
    return IntStream.range(0, suggestions.size())
        .filter(
            i ->
                isOutdated.test(suggestions.get(i)) || draft.has(table, suggestions.get(i).check()))
        .boxed()
        .toList();
  }

  /**
   * A suggestion for another table, or one that may quote the values of a column that has been
   * masked since.
   */
  private static Predicate<Suggestion> isOutdated(Drafts.Profiled profile, Suite table) {
    Set<String> masked = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    masked.addAll(table.sensitiveColumns());
    profile.baseline().masked().forEach(masked::remove);
    return suggestion ->
        !table.source().equals(profile.shown().table().source())
            || suggestion.check().rule().describe().columns().stream().anyMatch(masked::contains);
  }
}
