// A table's open violations, and the trends of its recorded runs.
import { closeDialog, showDialog } from "./dialog.js";
import { call, status, Task } from "./task.js";
import {
  banner,
  button,
  change,
  count,
  emptyState,
  focus,
  html,
  keyed,
  number,
  sentence,
  when,
} from "./view.js";
import { workspace } from "./workspace.js";

const ROWS_A_STEP = 5;
const ACTIONS = {
  RESOLVE: [
    "Resolve",
    "Resolved",
    "It counts as dealt with. A later run reports it again if the row is still wrong.",
  ],
  ACCEPT: [
    "Accept",
    "Accepted",
    "Later recorded runs overlook it, until one finds the row repaired. Only a row with a key can be accepted.",
  ],
  REOPEN: ["Reopen", "Reopened", "It counts as a failure again."],
  ACCEPT_LEVEL: ["Accept as the new level", "Accepted", "Later runs are judged by this figure."],
};

const past = new Task();
const view = { withClosed: false, shown: new Map(), by: undefined, outcome: undefined };

export function loadHistory(draft) {
  past.reset();
  view.outcome = undefined;
  if (workspace.start.hasHistory) reload(draft);
}

const reload = (draft) =>
  past.start("history", { table: draft.table.table, withClosed: view.withClosed });

export function historyTab(draft) {
  if (!workspace.start.hasHistory) {
    return emptyState(
      "No history is set up",
      "It needs another database. Start the studio with --history-url, such as jdbc:h2:./runs, to keep runs and see their trends.",
    );
  }
  if (!past.value) return status(past, "Reading the history", () => reload(draft));
  const { trends, open, violations, failingTrends } = past.value;
  if (!trends) {
    return emptyState(
      "No run of this table is recorded",
      "Save the contract, tick “Record” under Results and run it. A job records with assay validate --record.",
    );
  }
  const toggle = (event) => {
    view.withClosed = event.target.checked;
    reload(draft);
  };
  return html` <div class="notices">
      ${when(view.outcome, () => banner(`${view.outcome.tone} outcome`, view.outcome.text))}
      ${failingTrends.map(({ check, name, message }) => banner("warning", html`<b>${name}</b>: ${message}`, action(draft, "ACCEPT_LEVEL", { check, id: "" }, name)))}
    </div>
    <div class="finder">
      <h2 id="violations" tabindex="-1">${count(open, "open violation")}</h2>
      <label class="hint"
        ><input type="checkbox" id="with-closed" .checked=${view.withClosed} @change=${toggle} />
        Also show closed ones</label
      >
    </div>
    ${when(violations.length === 0, () => html`<p class="hint">Violations are kept by runs that the studio records, and by assay validate --record --violations.</p>`)}
    ${when(violations.length > 0 && violations.every(({ row }) => !row), () => html`<p class="hint keyless">Single rows are listed, and can be accepted, only if they have a key. To name one, add the rule “is the key” to a column.</p>`)}
    ${[...Map.groupBy(violations, ({ check }) => check)].map(([check, own]) => ofCheck(draft, check, own))}
    ${when(open > violations.length, () => html`<p class="hint">These are the latest ${number(violations.length)}.</p>`)}
    <h2 class="section">Trends</h2>
    ${keyed(trends, html`<iframe class="card" title="Trends of ${draft.table.table}" src=${trends}></iframe>`)}`;
}

function ofCheck(draft, check, violations) {
  const [{ message, severity }] = violations;
  const all = { check, id: "" };
  // Rows without a key cannot be told apart, so they are dealt with together.
  const hasKeys = violations.some(({ row }) => row);
  const hasOpen = violations.some(({ state }) => state === "open");
  return html`<section class="card violations">
    <div class="rule">
      <span class="badge ${severity === "BLOCKING" ? "failed" : "warning"}"
        >${number(violations.length)}</span
      >
      <div class="what">${message}</div>
      ${when(hasOpen, () =>
        (hasKeys ? ["RESOLVE", "ACCEPT"] : ["RESOLVE"]).map((name) =>
          action(draft, name, all, "all open violations of this check", " all"),
        ),
      )}
    </div>
    ${when(hasKeys || violations.some(({ state }) => state !== "open"), () => rowsOf(draft, check, violations))}
  </section>`;
}

function rowsOf(draft, check, violations) {
  const shown = view.shown.get(check) ?? ROWS_A_STEP;
  return html`<div class="grid">
      <table>
        <thead>
          <tr>
            <th scope="col">row</th>
            <th scope="col">first seen</th>
            <th scope="col">state</th>
            <th scope="col"></th>
          </tr>
        </thead>
        <tbody>
          ${violations.slice(0, shown).map((violation) => violationRow(draft, violation))}
        </tbody>
      </table>
    </div>
    ${when(violations.length > shown, () =>
      button(
        `Show more (${number(violations.length - shown)} left)`,
        change(() => view.shown.set(check, shown * 4)),
        "add",
      ),
    )}`;
}

function violationRow(draft, { id, check, row, firstSeen, state, by, note }) {
  const names = { open: row ? ["RESOLVE", "ACCEPT"] : ["RESOLVE"], repaired: [] }[state] ?? [
    "REOPEN",
  ];
  const subject = row ? `row ${row}` : "this violation";
  return html`<tr>
    <td>${row || "(no key)"}</td>
    <td>${firstSeen.slice(0, 16).replace("T", " ")} UTC</td>
    <td class="state">${state}${by && ` by ${by}`}${note && `: ${note}`}</td>
    <td class="prose">${names.map((name) => action(draft, name, { check, id }, subject))}</td>
  </tr>`;
}

const action = (draft, name, target, subject, suffix = "") =>
  button(
    ACTIONS[name][0] + suffix,
    () => triage(draft, name, target, subject),
    `link ${name.toLowerCase()}`,
    `${ACTIONS[name][0]} ${subject}`,
  );

async function triage(draft, action, target, subject) {
  const [verb, done, effect] = ACTIONS[action];
  const submit = (event) => {
    event.preventDefault();
    closeDialog(Object.fromEntries(new FormData(event.target)));
  };
  const answer = await showDialog(
    `${verb}: ${subject}`,
    () =>
      html`<form @submit=${submit}>
        <p>${effect}</p>
        <div class="fields" ?hidden=${action === "REOPEN"}>
          <label class="field"
            ><span>Your name</span
            ><input name="by" ?required=${action !== "REOPEN"} value=${view.by ?? workspace.start.user}
          /></label>
          <label class="field wide" ?hidden=${action === "ACCEPT_LEVEL"}
            ><span>Note</span><input name="note" autofocus
          /></label>
        </div>
        <footer>
          <button type="submit" class="primary">${verb}</button>
          ${button("Cancel", () => closeDialog())}
        </footer>
      </form>`,
  );
  if (!answer) return;
  view.by = answer.by;
  try {
    const changed = await call("triage", {
      table: draft.table.table,
      action,
      ...target,
      ...answer,
    });
    view.outcome = {
      tone: changed > 0 ? "passed" : "warning",
      text: `${done} ${count(changed, action === "ACCEPT_LEVEL" ? "figure" : "violation")}.`,
    };
    await reload(draft);
  } catch (failure) {
    view.outcome = { tone: "failed", text: sentence(failure.message) };
  }
  focus("#violations");
}
