// Shows the date and the finding of the run that is pointed at, touched or reached with the arrow keys.

/** An empty line repeats the one before it. */
function decodeLines(text) {
  let previous = "";
  return text.split("\n").map((line) => (previous = line || previous));
}

/** Where each run is drawn: at its time on a dashboard's strip, and one unit apart elsewhere. */
function runExtents(plot) {
  const spans = [...plot.querySelectorAll(".run")];
  return spans.length > 0
    ? spans.map((span) => ({ x: span.x.baseVal.value, width: span.width.baseVal.value }))
    : Array.from({ length: Number(plot.ariaValueMax) }, (_, run) => ({ x: run - 0.5, width: 1 }));
}

const selectedRun = (plot) => Number(plot.ariaValueNow) - 1;

function selectRun(plot, wanted) {
  const extents = runExtents(plot);
  const run = Math.max(0, Math.min(extents.length - 1, wanted));
  const card = document.getElementById(`card-${plot.closest("[data-card]").dataset.card}`);
  const text = `${decodeLines(card.dataset.times)[run]} · ${decodeLines(plot.dataset.readouts)[run]}`;
  plot.ariaValueNow = String(run + 1);
  plot.ariaValueText = text;
  plot.closest("figure").querySelector(".readout").textContent = text;

  const svg = plot.querySelector("svg");
  const cursor =
    svg.querySelector(".cursor") ??
    svg.appendChild(document.createElementNS(svg.namespaceURI, "rect"));
  for (const [name, value] of Object.entries({ class: "cursor", height: 100, ...extents[run] })) {
    cursor.setAttribute(name, value);
  }
}

function selectRunAtPointer(event) {
  const plot = event.target.closest?.(".plot");
  if (!plot) return;
  const box = plot.getBoundingClientRect();
  const view = plot.querySelector("svg").viewBox.baseVal;
  const x = view.x + ((event.clientX - box.left) / box.width) * view.width;
  selectRun(
    plot,
    runExtents(plot).findLastIndex((extent) => extent.x <= x),
  );
}

document.addEventListener("pointerdown", selectRunAtPointer);
document.addEventListener("pointermove", selectRunAtPointer);
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".plot")) selectRun(target, selectedRun(target));
});
document.addEventListener("keydown", (event) => {
  const step = {
    ArrowLeft: -1,
    ArrowDown: -1,
    ArrowRight: 1,
    ArrowUp: 1,
    Home: -Infinity,
    End: Infinity,
  }[event.key];
  if (step && event.target.matches(".plot") && !event.altKey && !event.metaKey) {
    event.preventDefault();
    selectRun(event.target, selectedRun(event.target) + step);
  }
});
