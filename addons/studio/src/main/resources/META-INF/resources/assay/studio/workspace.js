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

/** The contract of each listed table that has one. */
let owners = new Map();
let contractsListed;

export function listContracts() {
  contractsListed = list(workspace.contracts, "contracts");
  return contractsListed;
}

export const listTables = () => list(workspace.tables, "tables");

async function list(task, endpoint) {
  const found = await task.start(endpoint);
  owners = findOwners();
  redraw();
  return found;
}

/** Reads again all that others can change. */
export async function refresh() {
  const { draft } = workspace;
  listTables();
  listContracts();
  await draft?.followFile();
  if (draft === workspace.draft) draft?.data?.load();
}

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

/** A name that could be several tables', as in two schemas, is taken for none of them. */
function findOwners() {
  const tables = new Set(workspace.tables.value?.map(({ table }) => table));
  const all = (workspace.contracts.value ?? []).flatMap(({ path, tables }) =>
    tables.map((table, index) => ({ ...table, path, index })),
  );
  const found = new Map(all.toReversed().map((contract) => [contract.table, contract]));
  for (const contract of all.filter(({ table }) => !tables.has(table))) {
    const meant = [...tables].filter((table) => isSameTable(table, contract.table));
    if (meant.length === 1 && !found.has(meant[0])) found.set(meant[0], contract);
  }
  return found;
}

/** The contract that has a table, with the table's index in it. */
export const contractOf = (table) => owners.get(table);

export async function openTable(table) {
  // Until then, a table that has a contract would get a second one.
  await contractsListed;
  const existing = contractOf(table);
  if (existing) return openContract(existing.path, existing.index);
  if (workspace.draft?.isNew && workspace.draft.table?.table === table) return undefined;
  return open("create", { table }, ({ path, text }) => new Draft(path, text, null));
}

export async function openContract(path, index = 0) {
  const { draft } = workspace;
  if (draft?.path === path && !draft.isNew) {
    await draft.followFile();
    return draft.show(index);
  }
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
  await draft?.editor?.settle();
  if (!draft?.hasUnsavedWork) return true;
  return ask(
    "Discard your changes?",
    `${draft.path} has changes that are not saved.`,
    "Keep editing",
    "Discard",
  );
}
