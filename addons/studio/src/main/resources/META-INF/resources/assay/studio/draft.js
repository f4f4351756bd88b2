// The open contract. Its text is the truth: forms ask the server for a changed text, and show its outline.

import { TableData } from "./table-data.js";
import { call } from "./task.js";
import { redraw } from "./view.js";

const MOST_UNDONE = 200;
const MILLIS_TO_OUTLINE = 200;

export class Draft {
  /** The file's text when it was read or saved; null for a new contract. */
  saved;
  text;
  outline = { tables: [], problems: [] };
  /** The index of the table that is shown, and what the database says of it. */
  index = 0;
  data;
  /** The indexes of the suggestions that the contract has. */
  taken = new Set();
  /** The rule form that is open, if one is. */
  editor;
  error = "";
  /** What became of a change on disk: "read", or "pending" while there is unsaved work. */
  diskChange = "";
  /** How many edits wait for the server. */
  waiting = 0;
  /** Whether the text has no table that can be read, so that the outline is an older one. */
  isBroken = false;

  /** What to stop when another contract is opened. */
  onClose = [];

  #untouched;
  #outlined;
  #past = [];
  #future = [];
  #lastAuthor;
  #queue = Promise.resolve();
  #timer;

  constructor(path, text, saved) {
    this.path = path;
    this.text = text;
    this.saved = saved;
    this.#untouched = text;
  }

  get table() {
    return this.outline.tables[this.index];
  }

  get isNew() {
    return this.saved === null;
  }

  /** A new contract that was only looked at is not worth asking about. */
  get hasUnsavedWork() {
    return this.text !== this.#untouched;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Whether the outline, and so each rule's id, is that of the text. */
  get isOutlined() {
    return this.#outlined === this.text;
  }

  get mistakes() {
    return this.outline.problems.filter((problem) => problem.isMistake);
  }

  request(text = this.text) {
    return { path: this.path, text, table: this.index };
  }

  /** Takes the file as holding this text, or as missing if that is null. */
  markSaved(text) {
    this.saved = text;
    this.#untouched = text;
    this.diskChange = "";
  }

  /** Goes on from the file as it is now. To undo an older step would also undo the other person's change. */
  rebase(onDisk, text) {
    this.markSaved(onDisk);
    this.text = text;
    this.#past = [];
    this.#future = [];
    this.#lastAuthor = undefined;
  }

  /** Shows the file as it is now, unless that would drop any work. */
  followFile() {
    return this.#enqueue(async () => {
      const { path, saved } = this;
      if (this.isNew) return;
      const onDisk = await call("open", { path });
      if (this.saved !== saved || onDisk === saved) return;
      this.diskChange = "pending";
      if (this.hasUnsavedWork || this.editor) return;
      this.rebase(onDisk, onDisk);
      this.diskChange = "read";
      await this.send("outline");
    });
  }

  /** Waits until every edit is in the text. Gives false if the open form cannot be written. */
  async settle() {
    const isWritten = (await this.editor?.done()) ?? true;
    await this.#queue;
    return isWritten;
  }

  /** Changes the text. Successive changes by one author are undone together. */
  setText(text, author = {}) {
    if (text === this.text) return;
    if (author !== this.#lastAuthor) this.#past = [...this.#past.slice(-MOST_UNDONE), this.text];
    this.#lastAuthor = author;
    this.#future = [];
    this.text = text;
    // A change that was taken back leaves nothing to undo.
    if (this.#past.at(-1) === text) {
      this.#past.pop();
      this.#lastAuthor = undefined;
    }
    redraw();
  }

  /** Text from the YAML editor, which is outlined once the typing pauses. */
  type(text, author) {
    this.setText(text, author);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      await this.refresh();
      this.editor?.followText();
    }, MILLIS_TO_OUTLINE);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  async show(index) {
    await this.editor?.finish();
    this.index = Math.max(0, Math.min(index, this.outline.tables.length - 1));
    this.#followTable();
    return this.refresh();
  }

  refresh() {
    return this.#enqueue(() => this.send("outline"));
  }

  /** One of the server's edits, after those that were asked for before it. */
  async edit(name, details) {
    const [seen, index] = [this.#outlined, this.index];
    await this.editor?.finish();
    return this.#enqueue(async () => {
      // A rule's id is its place, which another edit may have given to another rule.
      if (index === this.index && (!details.ruleId || seen === this.text))
        await this.send(name, details);
    });
  }

  /** An edit that is part of making a new contract, and so no work of the user's. */
  async prepare(name, details) {
    if (this.hasUnsavedWork || this.editor) return;
    await this.edit(name, details);
    if (this.#past.length === 1) this.#untouched = this.text;
    redraw();
  }

  /** Applies an edit to a text, unless the draft changes meanwhile. Gives the server's answer. */
  async send(name, details = {}, { from = this.text, author, signal } = {}) {
    const before = this.text;
    const request = {
      draft: this.request(from),
      table: this.table?.table ?? "",
      profile: this.data?.profile.result?.id ?? "",
      ...details,
    };
    const edited = await call(name, request, { signal });
    if (this.text !== before || signal?.aborted) return undefined;
    this.setText(edited.text, author);
    this.#take(edited);
    return edited;
  }

  close() {
    clearTimeout(this.#timer);
    this.editor?.close();
    this.data?.close();
    for (const stop of this.onClose) stop();
  }

  #take({ text, outline, taken }) {
    this.#outlined = text;
    this.isBroken = outline.tables.length === 0;
    this.outline = this.isBroken ? { ...this.outline, problems: outline.problems } : outline;
    this.taken = new Set(taken);
    this.error = "";
    this.index = Math.max(0, Math.min(this.index, this.outline.tables.length - 1));
    this.#followTable();
    redraw();
  }

  #followTable() {
    if (this.data?.name === this.table?.table || this.isBroken) return;
    this.data?.close();
    this.data = new TableData(this, this.table.table);
    this.data.load();
  }

  #travel(from, to) {
    if (from.length === 0) return;
    this.editor?.close();
    to.push(this.text);
    this.text = from.pop();
    this.#lastAuthor = undefined;
    redraw();
    this.refresh();
  }

  #enqueue(work) {
    this.waiting++;
    redraw();
    this.#queue = this.#queue
      .then(work)
      .catch((failure) => {
        this.error = failure.message;
      })
      .finally(() => {
        this.waiting--;
        redraw();
      });
    return this.#queue;
  }
}
