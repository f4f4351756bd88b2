// Runs the contract as it stands, and looks into its failures.
import { grids, summary, tableNotices, toneOf } from "./result.js";
import { status, Task } from "./task.js";
import {
  banner,
  button,
  change,
  count,
  download,
  emptyState,
  html,
  live,
  nothing,
  number,
  when,
} from "./view.js";
import { workspace } from "./workspace.js";

const RESULTS_A_PAGE = 100;
const TONES = ["failed", "error", "warning", "skipped", "passed"];
const OUTCOMES = { PASS: "passed", WARN: "warning", FAIL: "failed", ERROR: "error" };

const TIME = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

const runs = new WeakMap();

function runOf(draft) {
  if (!runs.has(draft)) {
    runs.set(draft, { task: new Task(), text: "", records: false, shown: 0, details: new Map() });
    draft.onClose.push(() => stop(runs.get(draft)));
  }
  return runs.get(draft);
}

function stop(run) {
  for (const task of [run.task, ...run.details.values()]) task.reset();
  run.details.clear();
}

/** Only what is saved is recorded, so that a rule that was merely tried leaves no trace. */
const canRecord = (draft) => workspace.start.hasHistory && draft.text === draft.saved;

export async function startRun(draft, isAsked) {
  const run = runOf(draft);
  const seen = draft.text;
  stop(run);
  await draft.followFile();
  if (workspace.draft !== draft) return;
  Object.assign(run, { text: draft.text, at: new Date(), shown: RESULTS_A_PAGE });
  run.task.start("run", {
    draft: draft.request(),
    records: run.records && canRecord(draft),
    // The estimate was of the text that was seen.
    isAsked: isAsked && draft.text === seen,
  });
}

export function runTab(draft) {
  const run = runOf(draft);
  const report = run.task.result;
  const again = (isAsked) => startRun(draft, isAsked);
  return html`${when(workspace.start.hasHistory, () => recordChoice(draft, run))}
    <div class="notices">
      ${status(run.task, "Running", again, "Run")}
      ${when(report && run.text !== draft.text, () =>
        banner(
          "warning stale",
          "The contract has changed since this run.",
          button("Run again", () => again(false)),
        ),
      )}
    </div>
    ${when(run.task.state === "idle" && draft.waiting === 0, () =>
      emptyState(
        "No run yet",
        "Run the contract as it stands, saved or not, to see which rules the data breaks.",
        button("Run", () => again(false), "primary"),
      ),
    )}
    ${when(report, () => results(run, report))}`;
}

const recordChoice = (draft, run) =>
  html`<label class="hint record">
    <input
      type="checkbox"
      id="record"
      ?disabled=${!canRecord(draft)}
      .checked=${live(run.records && canRecord(draft))}
      @change=${change((_, event) => {
        run.records = event.target.checked;
      })}
    />
    Record the next runs in the history${canRecord(draft) ? "" : " (save the contract first)"}
  </label>`;

function results(run, report) {
  const all = report.tables
    .flatMap((table, tableIndex) =>
      table.results.map((result, index) => ({
        result,
        table: table.table,
        at: { run: report.id, table: tableIndex, result: index },
      })),
    )
    .sort((one, other) => TONES.indexOf(toneOf(one.result)) - TONES.indexOf(toneOf(other.result)));
  const seconds = report.tables.reduce((sum, { millis }) => sum + millis, 0) / 1000;
  const rows = report.tables.reduce((sum, table) => sum + table.rows, 0);
  // Checks of the columns' types alone read no row.
  const hasCounted = rows > 0 || report.tables.some(({ isEmpty }) => isEmpty);
  const page = detail(run, "report");
  return html` <div class="verdict-line ${OUTCOMES[report.outcome]}">
      <h2>
        <span class="verdict">${report.outcome}</span> ${verdict(all.map(({ result }) => result))}
      </h2>
      <p class="quiet">${when(hasCounted, () => `${count(rows, "row")} · `)}${seconds.toFixed(1)} s · ${TIME.format(run.at)}</p>
      ${button("Download the report", () => fetchFile(page, "report", { run: report.id }, "report.html"))}
    </div>
    <div class="notices">
      ${when(page.state === "failed", () => banner("failed", page.error))}
      ${report.tables.map(tableNotices)}
    </div>
    <div class="card">
      ${all.slice(0, run.shown).map((each) => resultRow(run, each, report.tables.length > 1))}
      ${when(all.length > run.shown, () =>
        button(
          `Show more (${number(all.length - run.shown)} left)`,
          change(() => {
            run.shown += RESULTS_A_PAGE;
          }),
          "add",
        ),
      )}
    </div>`;
}

function verdict(results) {
  const checks = count(results.length, "check");
  const parts = Object.entries({
    FAILED: "failed",
    ERROR: "could not run",
    NOT_EVALUATED: "not evaluated",
  })
    .map(([status, verb]) => [results.filter((result) => result.status === status).length, verb])
    .filter(([found]) => found > 0)
    .map(([found, verb], index) => `${number(found)}${index === 0 ? ` of ${checks}` : ""} ${verb}`);
  return parts.join(", ") || `${checks} passed`;
}

function resultRow(run, { result, table, at }, namesTable) {
  return html`<article class="outcome ${toneOf(result)}">
    <div class="rule result">
      ${summary(result)} ${when(namesTable, () => html`<small>${table}</small>`)}
    </div>
    ${grids(result)}
    ${result.status === "FAILED" && result.failingRows > 0 ? triage(run, result, at) : nothing}
  </article>`;
}

function triage(run, result, at) {
  const [cause, csv] = ["cause", "csv"].map((kind) =>
    detail(run, `${kind} ${at.table} ${at.result}`),
  );
  const explain = () => cause.start("explain", at);
  const rows = () =>
    fetchFile(
      csv,
      "rows",
      at,
      `${result.name
        .replace(/[^\p{L}\p{N}]+/gu, "-")
        .slice(0, 60)
        .replace(/^-|-$/g, "")}.csv`,
    );
  return html`<div class="actions">
      ${button("Find the cause", explain, "explain")}
      ${button("Download the rows as CSV", rows, "csv")}
    </div>
    ${status(cause, "Looking for the cause", explain)} ${status(csv, "Writing the file", rows)}
    ${when(
      cause.value,
      () =>
        html`<ul class="cause">
          ${cause.value.map((line) => html`<li>${line}</li>`)}
        </ul>`,
    )}`;
}

function detail(run, key) {
  if (!run.details.has(key)) run.details.set(key, new Task());
  return run.details.get(key);
}

async function fetchFile(task, endpoint, request, name) {
  const href = await task.start(endpoint, request);
  if (href) download(href, name);
}
