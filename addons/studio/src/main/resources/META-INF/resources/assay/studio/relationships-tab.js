// The table between those that refer to it and those that it refers to.
import { startRule } from "./rule-editor.js";
import { ruleForm } from "./rule-form.js";
import { ruleRow } from "./rule-rows.js";
import { button, count, emptyState, html, svg, when } from "./view.js";
import { isSameTable, openTable, workspace } from "./workspace.js";

/** Where this tab's form opens, which no column's name can be. */
const PLACE = Symbol("relationships");
const BACK = "#panel .add";
const BOX = { width: 190, height: 62, gap: 14 };
const MOST_CHILDREN = 8;
const COLUMN_X = [1, 265, 529];

export function relationshipsTab(draft) {
  const { table, editor } = draft;
  const children = childrenOf(draft);
  const ids = new Set(table.relationships.map(({ ruleId }) => ruleId));
  const rules = table.rules.filter(({ id }) => ids.has(id) && id !== editor?.currentId);
  return html`<section class="card column">
    ${
      table.relationships.length + children.length > 0
        ? diagram(table, children.slice(0, MOST_CHILDREN))
        : emptyState(
            "No relationships yet",
            "Add one to check that each row refers to a row that exists in another table.",
          )
    }
    ${when(children.length > MOST_CHILDREN, () => html`<p class="hint undrawn">And ${count(children.length - MOST_CHILDREN, "more reference")} to this table.</p>`)}
    <ul class="rules">
      ${rules.map((rule) => ruleRow(draft, rule, PLACE, BACK))}
    </ul>
    ${
      editor?.place === PLACE
        ? ruleForm(editor)
        : button(
            "+ Add a relationship",
            () => startRule(draft, { place: PLACE, back: BACK, kind: "references" }),
            "add",
          )
    }
  </section>`;
}

/** The relationships that end at this table, in this contract and in the folder's others. */
function childrenOf(draft) {
  const others = (workspace.contracts.value ?? []).filter(({ path }) => path !== draft.path);
  return [
    ...draft.outline.tables.filter((table) => table !== draft.table),
    ...others.flatMap(({ tables }) => tables),
  ]
    .flatMap(({ table, relationships }) => relationships.map((each) => ({ ...each, table })))
    .filter(({ parent }) => isSameTable(parent, draft.table.table));
}

function diagram({ table, relationships }, children) {
  const step = BOX.height + BOX.gap;
  const height = Math.max(children.length, relationships.length, 1) * step;
  const middle = (index, all) => height / 2 + (index - (all.length - 1) / 2) * step;
  const keys = ({ columns, parentColumns }) => [
    columns.join(", "),
    `→ ${parentColumns.join(", ")}`,
  ];
  // A side without tables takes no room.
  const left = children.length > 0 ? 0 : COLUMN_X[1] - 1;
  const width = COLUMN_X[relationships.length > 0 ? 2 : 1] + BOX.width + 1 - left;
  return html`<svg
    class="diagram"
    viewBox="${left} 0 ${width} ${height}"
    width=${width}
    role="group"
    aria-label="Relationships of ${table}"
  >
    ${children.map((child, index) => svg`${arrow(0, middle(index, children), height / 2)} ${link(0, middle(index, children), child.table, keys(child))}`)}
    ${relationships.map((each, index) => svg`${arrow(1, height / 2, middle(index, relationships))} ${link(2, middle(index, relationships), each.parent, keys(each))}`)}
    <g class="own">${box(1, height / 2, table, ["this table"])}</g>
  </svg>`;
}

function arrow(column, fromY, toY) {
  const [from, to] = [COLUMN_X[column] + BOX.width, COLUMN_X[column + 1]];
  const bend = (from + to) / 2;
  return svg`<path d="M${from} ${fromY}C${bend} ${fromY} ${bend} ${toY} ${to - 8} ${toY}H${to - 1}m-6 -4l6 4l-6 4"></path>`;
}

function link(column, y, table, keys) {
  const onKey = (event) => event.key === "Enter" && openTable(table);
  return svg`<g role="link" tabindex="0" aria-label="${table}: ${keys.join(" ")}" @click=${() => openTable(table)} @keydown=${onKey}>
    ${box(column, y, table, keys)}
  </g>`;
}

const cut = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

const box = (column, y, title, details) => svg`
  <title>${title}: ${details.join(" ")}</title>
  <rect x=${COLUMN_X[column]} y=${y - BOX.height / 2} width=${BOX.width} height=${BOX.height} rx="8"></rect>
  <text x=${COLUMN_X[column] + 12} y=${y + 5 - 8 * details.length}>${cut(title, 21)}</text>
  ${details.map((detail, line) => svg`<text class="detail" x=${COLUMN_X[column] + 12} y=${y + 21 - 8 * details.length + 16 * line}>${cut(detail, 24)}</text>`)}`;
