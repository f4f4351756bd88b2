// A check's result and its sample rows, as reports show them.
import { banner, count, html, when } from "./view.js";

export function toneOf({ status, severity }) {
  if (status === "FAILED") return severity === "BLOCKING" ? "failed" : "warning";
  return { PASSED: "passed", ERROR: "error", NOT_EVALUATED: "skipped" }[status];
}

export const summary = (result) =>
  html` <span class="badge ${toneOf(result)}">${toneOf(result)}</span>
    <div class="what">
      <b>${result.name}</b>
      <small>${result.message}${result.observed && `; found ${result.observed}`}</small>
      ${when(result.description, () => html`<small>${result.description}</small>`)}
    </div>`;

export const grids = (result) =>
  result.grids.map(
    ({ columns, rows }) =>
      html`<div class="grid" tabindex="0" role="group" aria-label="Failing rows">
        <table>
          <thead>
            <tr>
              ${columns.map((name) => html`<th scope="col">${name}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${rows.map(
              (row) =>
                html`<tr>
                  ${row.map(cell)}
                </tr>`,
            )}
          </tbody>
        </table>
      </div>`,
  );

const cell = (value) =>
  value === null
    ? html`<td class="null">NULL</td>`
    : html`<td class=${value.isText ? "string" : ""}>${value.text}</td>`;

export const tableNotices = ({ table, isEmpty, notes }) =>
  html` ${when(isEmpty, () => banner("warning", `No rows are in scope in ${table}, so there was nothing to check.`))}
  ${notes.map((note) => banner("warning", note))}`;

export const previewOf = (run) =>
  run.tables.map(
    (table) =>
      html` ${tableNotices(table)}
      ${table.results.map(
        (result) =>
          html`<div class="rule result">
              ${summary(result)}
              ${when(result.checkedRows !== null, () => html`<small>${count(result.checkedRows, "row")} checked</small>`)}
            </div>
            ${grids(result)}`,
      )}`,
  );
