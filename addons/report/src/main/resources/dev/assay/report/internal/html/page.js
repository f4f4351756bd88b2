// The list of checks: its filters, their counts, and the address that brings a view back.
const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const search = byId("search");
const table = byId("table");
const toggles = [...document.querySelectorAll("[data-filter]")];
const pageSize = Number(byId("more").value);

/** Names a check by what stays the same from one report to the next. */
const keyOf = ({ table, id, occurrence }) =>
  `${table}/${id}${occurrence === "1" ? "" : `/${occurrence}`}`;
const checks = [...document.querySelectorAll(".check")].map((element) => ({
  element,
  key: keyOf(element.dataset),
  ...element.dataset,
}));
const openAtFirst = checks.filter((check) => check.element.open).map((check) => check.key);

// Kept apart from the controls, as an address can name a value that this report lacks.
const filters = { status: [], dimension: [], table: [] };
const facets = Object.keys(filters);
const passes = (check, ignored) =>
  check.quotes !== null &&
  facets.every(
    (facet) =>
      facet === ignored || filters[facet].length === 0 || filters[facet].includes(check[facet]),
  );

/** The checks that have this value, among those that the other filters admit. */
const having = (facet, value) =>
  checks.filter((check) => check[facet] === value && passes(check, facet));

function applyFilters(limit = pageSize) {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  let shown = 0;
  let waiting = 0;
  for (const check of checks) {
    check.quotes = findWords(check, words);
    const visible = passes(check);
    const later = visible && shown >= limit && !check.element.open;
    check.element.toggleAttribute("hidden", !visible);
    check.element.classList.toggle("later", later);
    showQuotes(check, visible && !later ? check.quotes : []);
    shown += visible ? 1 : 0;
    waiting += later ? 1 : 0;
  }
  byId("shown").textContent =
    shown === checks.length ? "" : `${number(shown)} of ${number(checks.length)} match`;
  byId("nothing").hidden = shown > 0;
  byId("more").hidden = waiting === 0;
  byId("reset").hidden =
    search.value === "" && facets.every((facet) => filters[facet].length === 0);
  byId("missing").textContent = "";
  updateControls();
  writeAddress();
}

function updateControls() {
  for (const toggle of toggles) {
    const facet = toggle.dataset.filter;
    const pressed = filters[facet].includes(toggle.value);
    toggle.ariaPressed = String(pressed);
    if (facet === "dimension") {
      updateScore(
        toggle,
        having(facet, toggle.value).filter((check) => check.scored === "true"),
      );
    } else {
      toggle.querySelector("b").textContent = number(having(facet, toggle.value).length);
      if (pressed) toggle.hidden = false;
    }
  }
  if (!table) return;
  const counts = new Map();
  for (const check of checks) {
    if (passes(check, "table")) counts.set(check.table, (counts.get(check.table) ?? 0) + 1);
  }
  const chosen = filters.table[0] ?? "";
  if (![...table.options].some((option) => option.value === chosen))
    table.add(new Option(chosen, chosen));
  for (const option of [...table.options].slice(1)) {
    option.textContent = `${option.value} (${number(counts.get(option.value) ?? 0)})`;
  }
  table.value = chosen;
}

function updateScore(score, scored) {
  const count = (status) => scored.filter((check) => check.status === status).length;
  score.querySelector("small").textContent =
    `${number(count("passed"))} of ${number(scored.length)}`;
  score.querySelector("b").textContent =
    scored.length === 0 ? "–" : `${Math.floor((count("passed") * 100) / scored.length)}%`;
  score.querySelector("svg").setAttribute("viewBox", `0 0 ${Math.max(1, scored.length)} 1`);
  let end = scored.length;
  for (const slice of score.querySelectorAll("rect")) {
    const size = count(slice.classList[0]);
    end -= size;
    slice.setAttribute("x", end);
    slice.setAttribute("width", size);
  }
}

function writeAddress() {
  const view = new URLSearchParams(search.value ? { q: search.value } : {});
  for (const facet of facets) {
    for (const value of filters[facet]) view.append(facet, value);
  }
  for (const { element, key } of checks) {
    if (element.open && !element.hidden) view.append("check", key);
  }
  // A bare address would open the worst check again.
  if (String(view) === "" && openAtFirst.length > 0) view.append("check", "");
  const address = new URL(location.href);
  address.hash = String(view);
  try {
    if (address.href !== location.href) history.replaceState(null, "", address);
  } catch {
    // A sandboxed frame may not change its address. The filters still work.
  }
}

function readAddress(hash) {
  const view = new URLSearchParams(hash.slice(1));
  const isView = ["q", "check", ...facets].some((name) => view.has(name));
  const keys = new Set(isView ? view.getAll("check").filter(Boolean) : openAtFirst);
  search.value = view.get("q") ?? "";
  for (const facet of facets) filters[facet] = view.getAll(facet).filter(Boolean);
  for (const check of checks) check.element.toggleAttribute("open", keys.has(check.key));
  applyFilters();
  if (!isView) return;
  const linked = checks.filter((check) => keys.has(check.key));
  if (new Set(linked.map((check) => check.key)).size < keys.size) {
    byId("missing").textContent = "A linked check is not in this report.";
  } else if (linked.some((check) => check.element.hidden)) {
    byId("missing").textContent = "A linked check no longer matches the filters.";
  }
  const target = linked.find((check) => !check.element.hidden)?.element ?? byId("checks");
  if (
    target.getBoundingClientRect().top > innerHeight * 0.75 ||
    target.getBoundingClientRect().top < 0
  )
    target.scrollIntoView();
}

function showMore() {
  const next = document.querySelector(".later summary");
  applyFilters(2 * document.querySelectorAll(".check:not([hidden], .later)").length);
  next.focus();
}

function clearFilters() {
  search.value = "";
  for (const facet of facets) filters[facet] = [];
  applyFilters();
}

async function copy(button) {
  const sql = button.closest(".sql").querySelector("pre");
  try {
    await navigator.clipboard.writeText(sql.textContent);
    button.textContent = "Copied";
  } catch {
    // A page served over plain HTTP has no clipboard.
    getSelection().selectAllChildren(sql);
    button.textContent = "Selected: press Ctrl+C";
  }
  setTimeout(() => (button.textContent = "Copy"), 3000);
}

for (const link of document.querySelectorAll(".to-table, .to-check")) {
  const view = new URLSearchParams({ table: link.closest("article").dataset.table });
  if (link.dataset.id) view.append("check", keyOf(link.dataset));
  link.href = `#${view}`;
  // A link to the present address raises no hashchange.
  link.addEventListener("click", () => link.hash === location.hash && readAddress(link.hash));
}
search.addEventListener("input", () => applyFilters());
table?.addEventListener("change", () => {
  filters.table = table.value ? [table.value] : [];
  applyFilters();
});
byId("checks").addEventListener("toggle", writeAddress, { capture: true });
addEventListener("hashchange", ({ newURL }) => {
  const { hash } = new URL(newURL);
  // A jump to a section keeps the view.
  if (["#tables", "#checks"].includes(hash)) writeAddress();
  else readAddress(hash);
});
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const facet = button?.dataset.filter;
  if (facet) {
    const others = filters[facet].filter((value) => value !== button.value);
    filters[facet] = others.length < filters[facet].length ? others : [...others, button.value];
    applyFilters();
  } else if (button?.matches(".copy")) {
    copy(button);
  } else if (button?.id === "more") {
    showMore();
  } else if (button?.id === "reset") {
    clearFilters();
    search.focus();
  }
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    search.focus();
  } else if (event.key === "Escape") {
    clearFilters();
  }
});
readAddress(location.hash);
