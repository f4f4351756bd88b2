// What the database says of the table that is shown: its columns, profile and suggestions.
import { Task } from "./task.js";
import { includes, redraw } from "./view.js";

export const COLUMNS_A_PAGE = 40;

export class TableData {
  described = new Task();
  profile = new Task();
  histograms = new Task();
  /** The texts of the suggestions that the user has turned down, which outlast a profile. */
  left = new Set();
  filter = "";
  page = 0;
  #draft;
  #bars = new Map();
  #parents = new Map();
  #describing;
  #timer;

  constructor(draft, name) {
    this.#draft = draft;
    this.name = name;
  }

  async load() {
    this.#parents.clear();
    this.profile.reset();
    this.#describing = undefined;
    if (await this.describe()) await this.loadProfile(false);
  }

  /** Reads the columns, unless that is under way. */
  describe() {
    if (!this.#describing || this.described.state !== "running") {
      this.#describing = this.described.start("describe", this.#draft.request());
    }
    return this.#describing;
  }

  async loadProfile(isAsked) {
    this.profile.reset();
    await this.profile.start("profile", { draft: this.#draft.request(), isAsked });
    if (!this.profile.result) return;
    this.#bars.clear();
    this.#loadHistograms();
    if (this.#draft.isNew && this.unmasked.length > 0) {
      await this.#draft.prepare("mask", { columns: this.unmasked });
    }
    await this.#draft.refresh();
  }

  /** The table's columns, and then those that only the contract has. */
  get columns() {
    const listed = this.#draft.table.columns;
    const live = this.described.value?.columns;
    const find = columnLookup(live ?? []);
    const inContract = new Map(listed.map((each) => [find(each.name), each]));
    return [
      ...(live ?? []).map((column) => ({
        ...inContract.get(column),
        ...column,
        isListed: inContract.has(column),
      })),
      ...listed
        .filter(({ name }) => !find(name))
        .map((each) => ({ ...each, isListed: true, isMissing: Boolean(live) })),
    ];
  }

  get matchingColumns() {
    return this.columns.filter((column) => includes(column.name, this.filter));
  }

  get shownColumns() {
    return this.matchingColumns.slice(this.page * COLUMNS_A_PAGE, (this.page + 1) * COLUMNS_A_PAGE);
  }

  /** The columns that look personal, and that the contract does not mask. */
  get unmasked() {
    const personal = this.profile.result?.personal;
    return this.columns
      .filter((column) => !column.sensitive)
      .filter((column) => (personal ? personal.includes(column.name) : column.looksPersonal))
      .map((column) => column.name);
  }

  /** Those that are not taken, left, or already said in another way, each with its index. */
  get suggestions() {
    const key = ({ kind, columns }) => JSON.stringify([kind, columns]);
    const forms = this.#draft.table.rules.flatMap(({ form }) => form);
    const said = new Set(
      forms.filter(({ when }) => when.length === 0).map(({ call }) => key(call)),
    );
    return (this.profile.result?.suggestions ?? [])
      .map((suggestion, index) => ({ ...suggestion, index }))
      .filter((suggestion) => !said.has(key(suggestion)))
      .filter(({ index, text }) => !this.left.has(text) && !this.#draft.taken.has(index));
  }

  facts(name) {
    return this.profile.result?.columns.find((column) => column.name === name);
  }

  histogram(name) {
    return this.#bars.get(name);
  }

  showColumns(filter, page) {
    this.#draft.editor?.finish();
    Object.assign(this, { filter, page });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#loadHistograms(), 300);
    redraw();
  }

  /** The task that reads another table's columns, for a relationship. */
  parent(table) {
    if (!this.#parents.has(table)) {
      this.#parents.set(table, new Task());
      this.loadParent(table);
    }
    return this.#parents.get(table);
  }

  loadParent(table) {
    return this.#parents.get(table).start("parent", { draft: this.#draft.request(), table });
  }

  /** Whether showing other columns would take a scan that has not been asked for. */
  get lacksHistograms() {
    return Boolean(this.profile.result) && this.#withoutBars().length > 0;
  }

  async loadHistograms() {
    const columns = this.#withoutBars();
    const profile = this.profile.result.id;
    const found = await this.histograms.start("histograms", { profile, columns });
    if (!found) return;
    const bars = new Map(Object.entries(found));
    for (const name of columns) this.#bars.set(name, bars.get(name));
    redraw();
  }

  close() {
    clearTimeout(this.#timer);
    for (const task of [this.described, this.profile, this.histograms]) task.reset();
  }

  #withoutBars() {
    return this.shownColumns.map(({ name }) => name).filter((name) => !this.#bars.has(name));
  }

  /** Those of the first columns are part of the profile that was asked for. */
  #loadHistograms() {
    if (this.lacksHistograms && (this.#bars.size === 0 || this.profile.result.isCheap)) {
      this.loadHistograms();
    }
  }
}

export const fold = (name) => name.toLowerCase();

/** Finds the column that a contract's name means: the one that is spelt so, or else in any letter case. */
export function columnLookup(columns) {
  const exact = new Map(columns.map((column) => [column.name, column]));
  const folded = new Map(columns.map((column) => [fold(column.name), column]));
  return (name) => exact.get(name) ?? folded.get(fold(name));
}
