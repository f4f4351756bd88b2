// The form of one rule. Each change goes into the YAML at once, and is previewed.
import { callFields, callList, field, kindOf, newCall, textList } from "./call-fields.js";
import { previewOf } from "./result.js";
import { status, Task } from "./task.js";
import { banner, button, focus, html, live, redraw, sentence, when } from "./view.js";
import { workspace } from "./workspace.js";

const MILLIS_TO_APPLY = 150;

const blankForm = (call) => ({
  call, when: [], per: [], perDay: [], tolerating: "", warningAbove: "", warning: false, name: "", description: "",
});

/**
 * Opens the form of a new rule. `place` is its column, empty for the table, and `back` selects
 * what gets the focus afterwards.
 */
export function startRule(draft, { place, back, kind }) {
  const columns = typeof place === "string" && place ? [place] : [];
  const call = kind ? newCall(kindOf(kind, "check"), columns) : { kind: "", columns, arguments: [] };
  open(draft, { place, back, id: "", form: blankForm(call) });
}

export function editRule(draft, rule, { place, back }) {
  if (!draft.isOutlined) return;
  open(draft, { place, back, id: rule.id, form: structuredClone(rule.form[0]) });
  draft.editor.startPreview(false);
}

function open(draft, options) {
  draft.editor?.close();
  draft.editor = new RuleEditor(draft, options);
  focus(".editor select");
}

class RuleEditor {
  preview = new Task();
  /** Why the form cannot be written yet. */
  problem = "";
  /** Whether Done was pressed on such a form. */
  isRefused = false;
  showsPersonal = false;
  #timer;
  #applying;
  #controller;

  constructor(draft, { place, back, id, form }) {
    Object.assign(this, { draft, place, back, form });
    this.#startFrom(id);
    this.hasOptions = Boolean(form.per.length || form.perDay.length || form.warningAbove || form.name);
  }

  /** Every change is made to the text that the form opened on, so that trying and undoing leaves no trace. */
  #startFrom(id) {
    this.base = this.draft.text;
    this.written = this.draft.text;
    this.baseId = id;
    this.currentId = id;
  }

  get rule() {
    return this.draft.table.rules.find(({ id }) => id === this.currentId);
  }

  changed() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#apply(), MILLIS_TO_APPLY);
    this.isRefused = false;
    redraw();
  }

  /** Waits until the last change is in the text. */
  async settle() {
    if (this.#timer) this.#apply();
    await this.#applying;
  }

  async done() {
    await this.settle();
    this.isRefused = Boolean(this.problem);
    if (!this.isRefused) this.#leave();
    redraw();
  }

  cancel() {
    if (this.draft.text === this.written) this.draft.setText(this.base, this);
    this.#leave();
    this.draft.refresh();
  }

  close() {
    clearTimeout(this.#timer);
    this.#controller?.abort();
    this.preview.reset();
    this.draft.editor = undefined;
  }

  /** Shows what was typed into the YAML. */
  followText() {
    const { draft, rule } = this;
    if (draft.text === this.written || !draft.isOutlined || draft.mistakes.length > 0) return;
    if (rule?.form.length > 0 && rule.columns.join() === this.form.call.columns.join()) {
      Object.assign(this, { form: structuredClone(rule.form[0]), problem: "" });
      this.#startFrom(rule.id);
      this.startPreview(false);
    } else {
      this.close();
    }
    redraw();
  }

  startPreview(isAsked) {
    const { draft, currentId, showsPersonal } = this;
    const masked = showsPersonal ? [] : draft.data.unmasked;
    this.preview.start("preview", { draft: draft.request(), ruleId: currentId, masked, isAsked });
  }

  #apply() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#controller?.abort();
    this.#controller = new AbortController();
    this.#applying = this.#put(this.#controller.signal);
  }

  async #put(signal) {
    try {
      if (this.draft.text !== this.written) throw new Error("Repair the YAML first, or undo");
      const details = { ruleId: this.baseId, form: this.form };
      const edited = await this.draft.send("put-rule", details, { from: this.base, author: this, signal });
      if (!edited) return;
      Object.assign(this, { written: edited.text, currentId: edited.ruleId, problem: "" });
      this.startPreview(false);
    } catch (failure) {
      if (signal.aborted) return;
      this.problem = failure.message;
      this.preview.reset();
    }
  }

  #leave() {
    this.close();
    focus(this.back);
  }
}

export function ruleEditor(editor) {
  const { form, draft, place } = editor;
  const { data } = draft;
  const context = {
    data,
    columns: data.columns,
    tables: (workspace.tables.value ?? []).map(({ table }) => table),
    home: typeof place === "string" ? place : "",
    changed: () => editor.changed(),
  };
  const submit = (event) => {
    event.preventDefault();
    editor.done();
  };
  return html`<form class="editor" aria-label="Rule" novalidate autocomplete="off" @submit=${submit}
    @keydown=${(event) => event.key === "Escape" && editor.cancel()}>
    ${callFields(form.call, "check", context, Boolean(context.home))}
    ${when(form.call.kind, () => html`${options(editor, context)}
      <div class="preview" aria-live="polite">${preview(editor)}</div>`)}
    <footer>
      <button type="submit" class="primary" ?disabled=${!form.call.kind}>Done</button>
      ${button("Cancel", () => editor.cancel(), "cancel")}
    </footer>
  </form>`;
}

function options(editor, context) {
  const { form } = editor;
  const { options } = kindOf(form.call.kind, "check");
  // A field stays while it has a value, so that one which another kind refuses can be cleared.
  const takes = (option, value) => options.includes(option) || value.length > 0;
  const input = (key, label, placeholder, style = "") =>
    field(label, html`<input name=${key} placeholder=${placeholder} .value=${live(form[key])}
      @input=${(event) => { form[key] = event.target.value; context.changed(); }}>`, style);
  const names = context.columns.map(({ name }) => name);
  const times = context.columns.filter(({ family = "DATE" }) => /DATE|TIMESTAMP/.test(family)).map(({ name }) => name);
  const setSeverity = (event) => {
    form.warning = event.target.value === "warning";
    context.changed();
  };
  return html`
    ${when(takes("condition", form.when), () => callList("Only for rows where", "condition", form.when, "row", context))}
    <div class="fields">
      ${field("If it fails", html`<select name="severity" @change=${setSeverity}>
        <option value="blocking" .selected=${live(!form.warning)}>Block the run</option>
        <option value="warning" .selected=${live(form.warning)}>Only warn</option>
      </select>`)}
      ${when(takes("tolerance", form.tolerating), () => input("tolerating", "Failing rows to allow", "none; or 5, or 0.5%"))}
      ${input("description", "Description", "Why it matters", "wide")}
    </div>
    <details ?open=${editor.hasOptions}>
      <summary>More options</summary>
      <div class="fields">
        ${input("name", "Name in reports", "")}
        ${when(takes("tolerance", form.warningAbove), () => input("warningAbove", "Warn above", "1, or 0.1%"))}
        ${when(takes("segments", form.per), () => textList("Separately for each", form.per, context, { choices: names }))}
        ${when(takes("segments", form.perDay), () => textList("For each day of", form.perDay, context, { choices: times }))}
      </div>
    </details>`;
}

function preview(editor) {
  const { preview: task, problem } = editor;
  if (problem) return banner(editor.isRefused ? "failed" : "skipped", sentence(problem));
  if (!task.result) return status(task, "Trying the rule", (isAsked) => editor.startPreview(isAsked), "Preview");
  const grids = task.result.tables.flatMap(({ results }) => results.flatMap((result) => result.grids));
  const unmasked = editor.showsPersonal ? [] : editor.draft.data.unmasked;
  const reveal = () => {
    editor.showsPersonal = true;
    editor.startPreview(true);
  };
  return html`<div aria-busy=${task.state === "running"}>${previewOf(task.result)}</div>
    ${when(grids.some(({ columns }) => columns.some((name) => unmasked.includes(name))), () =>
      html`<p class="hint">Values that look personal are masked. ${button("Show them", reveal, "link")}</p>`)}`;
}
