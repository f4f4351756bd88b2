// The editing of one rule. Each change goes into the YAML at once, and is previewed.
import { kindOf, newCall } from "./call-fields.js";
import { Task } from "./task.js";
import { focus, redraw } from "./view.js";

const MILLIS_TO_APPLY = 150;

const blankForm = (call) => ({
  call,
  when: [],
  per: [],
  perDay: [],
  tolerating: "",
  warningAbove: "",
  warning: false,
  name: "",
  description: "",
});

/**
 * Opens the form of a new rule. `place` is its column, empty for the table, and `back` selects
 * what gets the focus afterwards.
 */
export async function startRule(draft, { place, back, kind }) {
  await draft.editor?.finish();
  const columns = typeof place === "string" && place ? [place] : [];
  const call = kind
    ? newCall(kindOf(kind, "check"), columns)
    : { kind: "", columns, arguments: [] };
  open(draft, { place, back, id: "", form: blankForm(call) });
}

export async function editRule(draft, rule, { place, back }) {
  await draft.editor?.finish();
  // A rule's id is its place, which the form that was open may have given to another rule.
  const isInPlace = draft.table.rules.some(({ id, text }) => id === rule.id && text === rule.text);
  if (!draft.isOutlined || !isInPlace) return;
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
    this.hasOptions = Boolean(
      form.per.length || form.perDay.length || form.warningAbove || form.name,
    );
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

  /** Closes the form, or shows why it cannot be written. Gives whether it closed. */
  async done() {
    await this.settle();
    this.isRefused = Boolean(this.problem);
    if (this.isRefused) focus(".editor [type=submit]");
    else this.#leave();
    return !this.isRefused;
  }

  /** Makes way for other work. A form that cannot be written has left a half-typed rule in the text. */
  async finish() {
    await this.settle();
    if (this.problem) await this.#takeBack();
    else this.close();
  }

  cancel() {
    this.#takeBack();
    focus(this.back);
  }

  close() {
    clearTimeout(this.#timer);
    this.#controller?.abort();
    this.preview.reset();
    if (this.draft.editor === this) this.draft.editor = undefined;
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

  async startPreview(isAsked) {
    // Until the columns are known, so is none that looks personal.
    const { described } = this.draft.data;
    if (!described.value && !(await this.draft.data.describe())) {
      this.preview.fail(described.error);
      return;
    }
    const { draft, currentId, showsPersonal } = this;
    if (draft.editor !== this || this.problem) return;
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
      const edited = await this.draft.send("put-rule", details, {
        from: this.base,
        author: this,
        signal,
      });
      if (!edited) return;
      Object.assign(this, { written: edited.text, currentId: edited.ruleId, problem: "" });
      this.startPreview(false);
    } catch (failure) {
      if (signal.aborted) return;
      this.problem = failure.message;
      this.preview.reset();
    }
  }

  #takeBack() {
    if (this.draft.text === this.written) this.draft.setText(this.base, this);
    this.close();
    return this.draft.refresh();
  }

  #leave() {
    this.close();
    focus(this.back);
  }
}
