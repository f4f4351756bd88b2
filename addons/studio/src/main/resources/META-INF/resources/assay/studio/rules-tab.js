// A card for the table and for each column, with its profile, rules and suggestions.
import { columnProfile } from "./column-profile.js";
import { startRule } from "./rule-editor.js";
import { ruleForm } from "./rule-form.js";
import { leave, ruleRow, suggestionRow, take } from "./rule-rows.js";
import { COLUMNS_A_PAGE, columnLookup } from "./table-data.js";
import { status } from "./task.js";
import { banner, button, count, emptyState, html, live, number, when } from "./view.js";

/** The card of the whole table, which no column's name can be. */
const TABLE = "";

export function rulesTab(draft) {
  const { data, table } = draft;
  const find = columnLookup(data.columns);
  const cardOf = ({ columns }) => (columns.length === 1 && find(columns[0])?.name) || TABLE;
  const rules = Map.groupBy(table.rules, cardOf);
  const suggestions = Map.groupBy(data.suggestions, cardOf);
  const unmasked = new Set(data.unmasked);
  const body = (name) => cardBody(draft, name, rules.get(name) ?? [], suggestions.get(name) ?? []);
  return html` <div class="notices">${notices(draft)}</div>
    <section class="card column" data-column=${TABLE}>
      <div class="about">
        <div class="identity"><h2>Whole table</h2></div>
        <p class="facts">${tableFacts(data)} ${button("Refresh", () => data.load(), "link")}</p>
      </div>
      ${body(TABLE)}
    </section>
    ${when(data.columns.length > 8 || data.filter, () => columnFinder(data))}
    ${data.shownColumns.map(
      (column) =>
        html`<section class="card column" data-column=${column.name}>
          <div class="about">
            ${identity(draft, column, unmasked.has(column.name))} ${columnProfile(data, column)}
          </div>
          ${body(column.name)}
        </section>`,
    )}
    ${when(data.filter && data.matchingColumns.length === 0, () => emptyState("No column has that in its name", "Change or clear the search."))}`;
}

function notices(draft) {
  const { data } = draft;
  const { suggestions, unmasked } = data;
  const unlisted = data.columns.filter((column) => !column.isListed).map(({ name }) => name);
  const missing = data.columns.filter((column) => column.isMissing).map(({ name }) => name);
  return html` ${status(data.described, "Reading the columns", () => data.load())}
  ${when(data.described.state === "failed", () => html`<p class="hint">You can still edit and save the contract.</p>`)}
  ${status(data.profile, "Profiling the table", (isAsked) => data.loadProfile(isAsked), "Profile")}
  ${data.described.value?.notes.map((note) => banner("warning", note))}
  ${when(data.profile.result?.rows === 0, () => banner("warning", "The table has no rows, so there is nothing to profile or preview yet. You can still write its rules."))}
  ${when(unmasked.length > 0, () =>
    banner(
      "warning personal",
      html`<b>${some(unmasked)}</b> may hold personal data, which reports show unless it is masked.`,
      button("Mask", () => draft.edit("mask", { columns: unmasked })),
    ),
  )}
  ${when(missing.length > 0, () =>
    banner(
      "failed missing",
      html`The table lacks ${count(missing.length, "column")} that the contract lists: <b>${some(missing)}</b>.`,
      button("Show", () => data.showColumns(missing[0], 0)),
    ),
  )}
  ${when(unlisted.length > 0, () =>
    banner(
      "neutral unlisted",
      html`The table has ${count(unlisted.length, "column")} that the contract does not list:
        <b>${some(unlisted)}</b>.`,
      button("Add", () => draft.edit("add-columns", { columns: unlisted })),
    ),
  )}
  ${when(suggestions.length > 0, () =>
    banner(
      "neutral suggested",
      html`<b>${count(suggestions.length, "suggested rule")}</b> would pass on today's data.`,
      html`${button("Take all", () => take(draft, suggestions))}
      ${button("Leave all", () => leave(data, suggestions))}`,
    ),
  )}`;
}

const some = (names) =>
  names.slice(0, 5).join(", ") + (names.length > 5 ? ` and ${number(names.length - 5)} more` : "");

function tableFacts(data) {
  const profile = data.profile.result;
  return [
    profile && count(profile.rows, "row"),
    data.described.value && count(data.described.value.columns.length, "column"),
    profile?.isEstimated && "distinct and top values are estimated from a sample",
  ]
    .filter(Boolean)
    .join(" · ");
}

function columnFinder(data) {
  const { filter, page } = data;
  const total = data.matchingColumns.length;
  const [first, last] = [page * COLUMNS_A_PAGE + 1, Math.min(total, (page + 1) * COLUMNS_A_PAGE)];
  return html`<div class="finder">
    <input
      id="find-column"
      type="search"
      placeholder="Find a column"
      aria-label="Find a column"
      .value=${live(filter)}
      @input=${(event) => data.showColumns(event.target.value, 0)}
    />
    ${when(data.lacksHistograms && !data.profile.result.isCheap && data.histograms.state !== "running", () => button("Scan for histograms", () => data.loadHistograms()))}
    ${when(
      total > COLUMNS_A_PAGE,
      () =>
        html` <span class="quiet">${number(first)} to ${number(last)} of ${number(total)}</span>
          <button
            type="button"
            ?disabled=${page === 0}
            @click=${() => data.showColumns(filter, page - 1)}
          >
            Previous
          </button>
          <button
            type="button"
            id="next-columns"
            ?disabled=${last === total}
            @click=${() => data.showColumns(filter, page + 1)}
          >
            Next
          </button>`,
    )}
  </div>`;
}

function identity(draft, column, looksPersonal) {
  const { name, type, description, sensitive, isMissing } = column;
  const mask = async () => {
    await draft.edit(sensitive ? "unmask" : "mask", { columns: [name] });
    // The profile and its evidence may hold values that are now masked, or lack those that no longer are.
    if (draft.data.profile.result) draft.data.loadProfile(false);
  };
  return html`<div class="identity">
    <h2>${name}</h2>
    <code>${type}</code>
    ${when(looksPersonal, () => html`<span class="badge warning">Personal?</span>`)}
    ${when(
      isMissing,
      () =>
        html`<span class="badge failed">Not in the table</span>
          ${button("Remove from the contract", () => draft.edit("remove-column", { columns: [name] }), "link")}`,
    )}
    ${when(
      !isMissing,
      () =>
        html`<button
          type="button"
          class="link mask"
          aria-pressed=${Boolean(sensitive)}
          aria-label="Mask the values of ${name}"
          @click=${mask}
        >
          ${sensitive ? "Masked" : "Mask"}
        </button>`,
    )}
    ${when(description, () => html`<p class="quiet">${description}</p>`)}
  </div>`;
}

function cardBody(draft, column, rules, suggestions) {
  const editor = draft.editor?.place === column ? draft.editor : undefined;
  const back = `[data-column="${CSS.escape(column)}"] .add`;
  return html` <ul class="rules">
      ${rules.filter(({ id }) => id !== draft.editor?.currentId).map((rule) => ruleRow(draft, rule, column, back))}
      ${when(!editor, () => suggestions.map((suggestion) => suggestionRow(draft, suggestion, back)))}
    </ul>
    ${
      editor
        ? ruleForm(editor)
        : button(
            "+ Add a rule",
            () => startRule(draft, { place: column, back }),
            "add",
            `Add a rule to ${column || "the table"}`,
          )
    }`;
}
