// The page's frame, and its keyboard shortcuts.
import { dialog, isDialogOpen } from "./dialog.js";
import { historyTab, loadHistory } from "./history-tab.js";
import { relationshipsTab } from "./relationships-tab.js";
import { rulesTab } from "./rules-tab.js";
import { runTab, startRun } from "./run-tab.js";
import { reviewAndSave } from "./save-dialog.js";
import { sidebar } from "./sidebar.js";
import { status } from "./task.js";
import {
  banner,
  button,
  change,
  count,
  emptyState,
  focus,
  html,
  keyed,
  mount,
  nothing,
  redraw,
  sentence,
  when,
} from "./view.js";
import { begin, workspace } from "./workspace.js";
import { showLine, yamlPane } from "./yaml-pane.js";

const TABS = {
  rules: { label: "Rules", template: rulesTab },
  relationships: { label: "Relationships", template: relationshipsTab },
  run: { label: "Results", template: runTab },
  history: { label: "History", template: historyTab },
};

function page() {
  const { draft, showsYaml } = workspace;
  document.title = `${draft?.hasUnsavedWork ? "• " : ""}${draft ? `${draft.path} · ` : ""}Assay studio`;
  return html` ${button("Skip to the contract", () => focus("#title"), "skip")}
    <header>${toolbar(draft)}</header>
    ${sidebar()}
    <main>${draft ? keyed(draft, contract(draft)) : welcome()}</main>
    ${yamlPane(draft, Boolean(draft) && showsYaml)} ${dialog()}`;
}

function toolbar(draft) {
  const { folder, source } = workspace.start;
  return html` <p class="brand">Assay <span>Studio</span></p>
    ${when(source === "demo", () => html`<span class="badge neutral">Demo</span>`)}
    <p class="path">
      <span class="quiet">${folder} /</span> ${draft?.path}
      ${when(draft?.hasUnsavedWork || draft?.isNew, () => html`<span class="badge warning">${draft.isNew ? "New" : "Unsaved"}</span>`)}
      ${when(draft?.waiting > 0, () => html`<span class="waiting"><span class="spinner"></span></span>`)}
    </p>
    ${when(
      draft,
      () =>
        html` <button
            type="button"
            id="undo"
            ?disabled=${!draft.canUndo}
            @click=${() => draft.undo()}
          >
            Undo
          </button>
          <button type="button" id="redo" ?disabled=${!draft.canRedo} @click=${() => draft.redo()}>
            Redo
          </button>
          <button
            type="button"
            id="toggle-yaml"
            aria-pressed=${workspace.showsYaml}
            @click=${change(() => {
              workspace.showsYaml = !workspace.showsYaml;
            })}
          >
            YAML
          </button>
          <button type="button" id="run" @click=${() => run(draft)}>Run</button>
          <button
            type="button"
            id="save"
            class="primary"
            ?disabled=${draft.text === draft.saved}
            @click=${() => reviewAndSave(draft)}
          >
            Save…
          </button>`,
    )}`;
}

function welcome() {
  const { opening, reopen } = workspace;
  if (opening.state !== "idle") return status(opening, "Opening", reopen);
  return emptyState(
    "Choose a table",
    "Pick one on the left to see what it holds and which rules would fit. Tables are only read, and no file changes until you save.",
  );
}

function contract(draft) {
  const { table, mistakes } = draft;
  return html` <div class="heading">
      <h1 id="title" tabindex="-1">${table?.table ?? draft.path}</h1>
      ${when(draft.outline.tables.length > 1, () => tableChoice(draft))}
    </div>
    ${when(table, () => tabs(draft))}
    <div class="notices pinned">
      ${diskNotice(draft)}
      ${when(draft.error, () =>
        banner(
          "failed",
          sentence(draft.error),
          button(
            "Dismiss",
            change(() => {
              draft.error = "";
            }),
          ),
        ),
      )}
      ${when(mistakes.length > 0, () =>
        banner(
          "failed mistakes",
          html`<b>The YAML has ${count(mistakes.length, "mistake")}.</b> Line ${mistakes[0].line}:
            ${mistakes[0].message}`,
          button("Show the line", () => showLine(mistakes[0].line)),
        ),
      )}
    </div>
    <div id="panel" role="tabpanel" aria-labelledby="tab-${workspace.tab}" ?inert=${draft.isBroken}>
      ${table ? TABS[workspace.tab].template(draft) : withoutTable(draft)}
    </div>`;
}

function diskNotice(draft) {
  const dismiss = change(() => {
    draft.diskChange = "";
  });
  return {
    read: banner(
      "neutral disk",
      "The file changed on disk, and is shown as it is now.",
      button("Dismiss", dismiss),
    ),
    pending: banner(
      "warning disk",
      "The file changed on disk while you were editing it.",
      button("Compare", () => reviewAndSave(draft)),
    ),
  }[draft.diskChange];
}

const withoutTable = (draft) =>
  draft.isBroken && draft.mistakes.length === 0
    ? emptyState(
        "This contract lists no table",
        "Add one under schema in the YAML, or choose a table on the left.",
      )
    : nothing;

const tableChoice = (draft) =>
  html`<select
    aria-label="Table of this contract"
    @change=${(event) => showTable(draft, event.target.selectedIndex)}
  >
    ${draft.outline.tables.map(({ table }, index) => html`<option .selected=${index === draft.index}>${table}</option>`)}
  </select>`;

async function showTable(draft, index) {
  await draft.show(index);
  showTab(draft, workspace.tab);
}

function tabs(draft) {
  const names = Object.keys(TABS);
  const step = (event) => {
    const offset = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!offset) return;
    showTab(draft, names.at((names.indexOf(workspace.tab) + offset) % names.length));
    focus(`#tab-${workspace.tab}`);
  };
  const counts = {
    rules: draft.table.rules.length,
    relationships: draft.table.relationships.length,
  };
  return html`<div role="tablist" @keydown=${step}>
    ${names.map(
      (name) =>
        html`<button
          type="button"
          role="tab"
          id="tab-${name}"
          aria-controls="panel"
          aria-selected=${name === workspace.tab}
          tabindex=${name === workspace.tab ? 0 : -1}
          @click=${() => showTab(draft, name)}
        >
          ${TABS[name].label} <span class="quiet">${counts[name]}</span>
        </button>`,
    )}
  </div>`;
}

function showTab(draft, name) {
  draft.editor?.finish();
  workspace.tab = name;
  if (name === "history") loadHistory(draft);
  redraw();
}

async function run(draft) {
  if (!(await draft.settle())) return;
  showTab(draft, "run");
  startRun(draft, false);
}

function shortcut(event) {
  const { draft } = workspace;
  const isTyping = event.target.matches("input, textarea, select");
  const control = event.shiftKey ? "Ctrl-Shift-" : "Ctrl-";
  const key = (event.ctrlKey || event.metaKey ? control : "") + event.key?.toLowerCase();
  const action = {
    "Ctrl-s": draft && (() => draft.text !== draft.saved && reviewAndSave(draft)),
    "Ctrl-z": draft && !isTyping && (() => draft.undo()),
    "Ctrl-Shift-z": draft && !isTyping && (() => draft.redo()),
    "Ctrl-y": draft && !isTyping && (() => draft.redo()),
    "/": !isTyping && (() => focus("#search")),
  }[key];
  if (typeof action !== "function" || isDialogOpen()) return;
  event.preventDefault();
  action();
}

document.addEventListener("keydown", shortcut);
window.addEventListener("focus", () => isDialogOpen() || workspace.draft?.followFile());
window.addEventListener("beforeunload", (event) => {
  if (workspace.draft?.hasUnsavedWork) event.preventDefault();
});

mount(() => (workspace.start ? page() : nothing));
begin().catch((failure) => mount(() => banner("failed", sentence(failure.message))));
