// The YAML editor beside the forms. The draft holds the text and its undo; Ace only shows and types.
import { count, html, redraw, when } from "./view.js";
import { workspace } from "./workspace.js";

const BOM = "\uFEFF";
const MOST_PROBLEMS = 20;
/** A pause in typing after which the next keys are undone separately. */
const MILLIS_A_BURST = 1000;

const element = Object.assign(document.createElement("div"), { id: "yaml" });
const shown = {
  draft: undefined,
  text: "",
  problems: undefined,
  rule: undefined,
  marker: undefined,
};
let editor;
let isFollowing = false;
let burst = { at: 0 };

export function yamlPane(draft, isVisible) {
  // Ace measures itself, so it must be on the page first.
  if (isVisible) queueMicrotask(() => follow(draft));
  const problems =
    draft?.outline.problems.toSorted((one, other) => other.isMistake - one.isMistake) ?? [];
  return html`<aside aria-label="YAML" ?hidden=${!isVisible}>
    ${element}
    ${when(
      problems.length > 0,
      () =>
        html`<ul class="problems" aria-label=${count(problems.length, "problem")}>
          ${problems.slice(0, MOST_PROBLEMS).map(
            ({ line, message, isMistake }) =>
              html`<li>
                <button
                  type="button"
                  class=${isMistake ? "failed" : "warning"}
                  @click=${() => showLine(line)}
                >
                  <b>Line ${line}</b> ${message}
                </button>
              </li>`,
          )}
        </ul>`,
    )}
  </aside>`;
}

export function showLine(line) {
  workspace.showsYaml = true;
  redraw(() => {
    follow(workspace.draft);
    editor.resize(true);
    editor.gotoLine(line, 0, false);
    editor.focus();
  });
}

function create() {
  ace.config.set("useStrictCSP", true);
  ace.config.set("basePath", "assets/ace/src-min-noconflict");
  editor = ace.edit(element, {
    useWorker: false,
    mode: "ace/mode/yaml",
    tabSize: 2,
    useSoftTabs: true,
    wrap: true,
    showPrintMargin: false,
    showFoldWidgets: false,
    highlightActiveLine: false,
    enableKeyboardAccessibility: true,
  });
  editor.setTheme({ cssClass: "ace-assay", cssText: "" });
  editor.session.setUndoManager(null);
  editor.commands.removeCommands([
    "showSettingsMenu",
    "openCommandPallete",
    "goToNextError",
    "goToPreviousError",
  ]);
  editor.commands.addCommands([
    { name: "undo", bindKey: "Ctrl-Z|Command-Z", exec: () => shown.draft.undo() },
    {
      name: "redo",
      bindKey: "Ctrl-Shift-Z|Ctrl-Y|Command-Shift-Z",
      exec: () => shown.draft.redo(),
    },
  ]);
  editor.on("change", typed);
  editor.on("blur", () => {
    burst = { at: 0 };
  });
  editor.on("blur", () => {
    burst = { at: 0 };
  });
  new ResizeObserver(() => editor.resize()).observe(element);
}

function typed() {
  if (isFollowing) return;
  const now = Date.now();
  burst = Object.assign(now - burst.at > MILLIS_A_BURST ? {} : burst, { at: now });
  shown.text = (shown.text.startsWith(BOM) ? BOM : "") + editor.getValue();
  shown.draft.type(shown.text, burst);
}

function follow(draft) {
  if (!editor) create();
  if (shown.draft !== draft || shown.text !== draft.text) showText(draft);
  if (shown.problems !== draft.outline.problems) {
    shown.problems = draft.outline.problems;
    editor.session.setAnnotations(
      shown.problems.map(({ line, message, isMistake }) => ({
        row: line - 1,
        text: message,
        type: isMistake ? "error" : "warning",
      })),
    );
  }
  markRule(draft.isOutlined ? draft.editor?.rule : undefined);
}

/** Replaces only the lines that differ, so that the cursor and the scrolling stay. */
function showText(draft) {
  const { session } = editor;
  const text = draft.text.replace(BOM, "");
  isFollowing = true;
  session.setNewLineMode(text.includes("\r\n") ? "windows" : "unix");
  if (shown.draft === draft) {
    const [before, after] = [session.getDocument().getAllLines(), text.split(/\r\n|\r|\n/)];
    const most = Math.min(before.length, after.length);
    let first = 0;
    while (first < most && before[first] === after[first]) first++;
    let same = 0;
    while (first + same < most && before.at(-1 - same) === after.at(-1 - same)) same++;
    session
      .getDocument()
      .insertFullLines(before.length - same, after.slice(first, after.length - same));
    if (before.length - same > first)
      session.getDocument().removeFullLines(first, before.length - same - 1);
    reveal(first);
  } else {
    editor.setValue(text, -1);
    session.setScrollTop(0);
  }
  isFollowing = false;
  Object.assign(shown, { draft, text: draft.text });
}

function markRule(rule) {
  if (shown.rule === rule) return;
  const { Range } = ace.require("ace/range");
  editor.session.removeMarker(shown.marker);
  shown.rule = rule;
  if (!rule) return;
  shown.marker = editor.session.addMarker(
    new Range(rule.line - 1, 0, rule.endLine - 1, 1),
    "current-rule",
    "fullLine",
  );
  reveal(rule.endLine - 1);
  reveal(rule.line - 1);
}

function reveal(row) {
  if (!editor.isRowFullyVisible(row)) editor.scrollToLine(row, true, false);
}
