// The folder, the tables, and which contract is open.
import { ask } from "./dialog.js";
import { Draft } from "./draft.js";
import { fold } from "./table-data.js";
import { call, Task } from "./task.js";
import { focus, redraw } from "./view.js";

export const workspace = {
  /** The folder's name, the kind of source and the vocabulary of rules. */
  start: undefined,
  contracts: new Task(),
  tables: new Task(),
  opening: new Task(),
  /** Opens again what failed to open. */
  reopen: () => {},
  draft: undefined,
  tab: "rules",
  search: "",
  showsYaml: window.innerWidth >= 1200,
};

export const listContracts = () => workspace.contracts.start("contracts");
export const listTables = () => workspace.tables.start("tables");

export async function begin() {
  workspace.start = await call("start");
  listTables();
  const contracts = (await listContracts()) ?? [];
  const linked = new URLSearchParams(location.hash.slice(1)).get("contract");
  const first = contracts.find(({ path }) => path === linked);
  if (workspace.opening.state !== "idle") return;
  if (first || contracts.length === 1) await openContract((first ?? contracts[0]).path);
}

/** Whether two names can be one table's. A contract may leave out the schema, and a file has none. */
export function isSameTable(one, other) {
  const [short, long] = [fold(one), fold(other)].sort((a, b) => a.length - b.length);
  return long === short || long.endsWith(`.${short}`);
}

/** The contract that has a table, with the table's index in it. */
export function contractOf(name) {
  const all = (workspace.contracts.value ?? []).flatMap(({ path, tables }) =>
    tables.map((table, index) => ({ ...table, path, index })),
  );
  return (
    all.find(({ table }) => table === name) ?? all.find(({ table }) => isSameTable(table, name))
  );
}

export async function openTable(table) {
  const existing = contractOf(table);
  if (existing) return openContract(existing.path, existing.index);
  if (workspace.draft?.isNew && workspace.draft.table?.table === table) return undefined;
  return open("create", { table }, ({ path, text }) => new Draft(path, text, null));
}

export async function openContract(path, index = 0) {
  if (workspace.draft?.path === path && !workspace.draft.isNew) return workspace.draft.show(index);
  return open("open", { path }, (text) => Object.assign(new Draft(path, text, text), { index }));
}

async function open(endpoint, request, toDraft) {
  if (!(await mayLeave())) return;
  workspace.draft?.close();
  workspace.draft = undefined;
  workspace.reopen = () => open(endpoint, request, toDraft);
  const value = await workspace.opening.start(endpoint, request);
  if (value === undefined) return;
  const draft = toDraft(value);
  Object.assign(workspace, { draft, tab: "rules" });
  remember(draft);
  await draft.refresh();
  focus("#title");
}

/** Keeps the contract in the address, so that it is still open after a reload. */
export function remember(draft) {
  const query = new URLSearchParams(draft.isNew ? {} : { contract: draft.path });
  history.replaceState(null, "", `#${query}`);
  redraw();
}

async function mayLeave() {
  const { draft } = workspace;
  if (!draft?.hasUnsavedWork) return true;
  return ask(
    "Discard your changes?",
    `${draft.path} has changes that are not saved.`,
    "Keep editing",
    "Discard",
  );
}
