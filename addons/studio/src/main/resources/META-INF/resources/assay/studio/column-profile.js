// A column's figures, with a small histogram or its commonest values.
import { count, html, nothing, number, percent, svg, when } from "./view.js";

const MOST_TOP_VALUES = 5;
const WITHHELD = {
  WITHHELD: "Values are withheld, as they could be personal",
  PERSONAL: "Values are withheld, as they look personal",
  SENSITIVE: "Values are masked",
};

export function columnProfile(data, column) {
  const known = data.facts(column.name);
  const rows = data.profile.result?.rows;
  if (!known || rows === 0) return nothing;
  // The contract may have come to mask the column since it was profiled.
  const facts = column.sensitive ? { ...known, range: [], top: [], privacy: "SENSITIVE" } : known;
  return html`<p class="facts">${figures(facts, rows).join(" · ")}</p>
    <div class="chart">${chart(facts, rows, data.histogram(column.name))}</div>`;
}

function figures({ nulls, distinct, range, lengths }, rows) {
  return [
    nulls === 0 ? "never empty" : `${percent(nulls, rows)} empty`,
    distinct !== null && `${number(distinct)} distinct`,
    lengths.length > 0
      ? `${span(lengths)} character${lengths[1] === 1 ? "" : "s"}`
      : range.length > 0 && span(range),
  ].filter(Boolean);
}

const span = ([low, high]) => (low === high ? `${low}` : `${low} to ${high}`);

function chart({ privacy, top }, rows, bars) {
  if (privacy !== "ORDINARY") return html`<small>${WITHHELD[privacy]}</small>`;
  return bars?.length > 1 ? histogram(bars) : topValues(top, rows);
}

function histogram(bars) {
  const tallest = Math.max(...bars.map(({ rows }) => rows));
  const words = (bar) => `${bar.label}: ${count(bar.rows, "row")}`;
  const bar = (each, index) => {
    const height = each.rows === 0 ? 0 : Math.max(1, (40 * each.rows) / tallest);
    return svg`<rect x=${index * 10} y=${40 - height} width="9" height=${height}><title>${words(each)}</title></rect>`;
  };
  return html`<svg
    class="histogram neutral"
    viewBox="0 0 ${bars.length * 10 - 1} 40"
    preserveAspectRatio="none"
    role="img"
    aria-label="Histogram. ${bars.map(words).join("; ")}"
  >
    ${bars.map(bar)}
  </svg>`;
}

const topValues = (top, rows) =>
  html`<div class="top">
    ${top.slice(0, MOST_TOP_VALUES).map(
      (value) =>
        html` <code title=${value.label}>${value.label}</code>
          <meter max=${rows} value=${value.rows} aria-label=${count(value.rows, "row")}></meter>
          <small>${percent(value.rows, rows)}</small>`,
    )}
    ${when(top.length > MOST_TOP_VALUES, () => html`<small class="more">and more</small>`)}
  </div>`;
