// The list of contracts, and of tables by schema.
import { status } from "./task.js";
import { button, change, count, html, includes, live, number, when } from "./view.js";
import {
  contractOf,
  listContracts,
  listTables,
  openContract,
  openTable,
  refresh,
  workspace,
} from "./workspace.js";

/** More would slow every drawing of the page; the search finds the rest. */
const MOST_LISTED = 200;

export function sidebar() {
  const { search, contracts, tables, start } = workspace;
  const onSearch = change((text) => {
    workspace.search = text;
  });
  return html`<nav aria-label="Contracts and tables" @keydown=${moveByArrow}>
    <input
      id="search"
      type="search"
      placeholder="Search (press /)"
      aria-label="Search contracts and tables"
      .value=${live(search)}
      @input=${onSearch}
    />
    <div class="lists">
      <h2>
        ${start.source === "files" ? "Files" : "Tables"}
        ${button("Refresh", refresh, "link")}
      </h2>
      ${status(tables, "Listing", listTables)} ${when(tables.value, () => tableList(tables.value))}
      <h2>Contracts</h2>
      ${when(!contracts.value, () => status(contracts, "Reading", listContracts))}
      ${when(contracts.value, () => contractList(contracts.value))}
    </div>
  </nav>`;
}

function tableList(tables) {
  if (tables.length === 0) {
    return html`<p class="hint">
      This user sees no table. Ask for SELECT on some, or start the studio on another database.
    </p>`;
  }
  const matching = tables.filter(({ table }) => includes(table, workspace.search));
  if (matching.length === 0) return html`<p class="hint">No table has that in its name.</p>`;
  const schemas = [...Map.groupBy(matching, ({ schema }) => schema)];
  const isOpen = schemas.length === 1 || matching.length <= MOST_LISTED;
  return schemas.map(([schema, own]) =>
    schema === ""
      ? list(own, tableItem)
      : html`<details ?open=${isOpen}>
          <summary>${schema} <span class="quiet">${number(own.length)}</span></summary>
          ${list(own, tableItem)}
        </details>`,
  );
}

function tableItem({ table, name }) {
  const contract = contractOf(table);
  const { draft } = workspace;
  const isCurrent = contract
    ? contract.path === draft?.path && contract.index === draft.index
    : table === draft?.table?.table;
  return html`<button
    type="button"
    class="item"
    data-table=${table}
    aria-current=${isCurrent}
    @click=${() => openTable(table)}
  >
    <span>${name}</span
    >${when(contract, () => html`<small>${count(contract.rules, "rule")}</small>`)}
  </button>`;
}

function contractList(contracts) {
  if (contracts.length === 0)
    return html`<p class="hint">None yet. Choose a table to start one.</p>`;
  const matching = contracts.filter(({ path, tables }) =>
    [path, ...tables.map(({ table }) => table)].some((name) => includes(name, workspace.search)),
  );
  if (matching.length === 0) return html`<p class="hint">No contract has that in its name.</p>`;
  return list(
    matching,
    ({ path, hasMistakes }) =>
      html`<button
        type="button"
        class="item"
        data-contract=${path}
        aria-current=${path === workspace.draft?.path}
        @click=${() => openContract(path)}
      >
        <span>${path}</span
        >${when(hasMistakes, () => html`<small class="failed">has mistakes</small>`)}
      </button>`,
  );
}

const list = (items, template) =>
  html` <ul>
      ${items.slice(0, MOST_LISTED).map((item) => html`<li>${template(item)}</li>`)}
    </ul>
    ${when(items.length > MOST_LISTED, () => html`<p class="hint">Search to find the other ${number(items.length - MOST_LISTED)}.</p>`)}`;

function moveByArrow(event) {
  const offset = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!offset) return;
  const stops = [...event.currentTarget.querySelectorAll("input, summary, .item")].filter((stop) =>
    stop.checkVisibility(),
  );
  stops[stops.indexOf(event.target) + offset]?.focus();
  event.preventDefault();
}
