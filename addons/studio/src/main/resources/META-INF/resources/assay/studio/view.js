// Templates, and when they are drawn. lit-html sets every value as text, never as markup.
import { html, nothing, render } from "../lit/lit-html.js";

export { keyed } from "../lit/directives/keyed.js";
export { live } from "../lit/directives/live.js";
export { html, nothing, svg } from "../lit/lit-html.js";

let page = () => nothing;
let isScheduled = false;
let afterwards = [];

export function mount(template) {
  page = template;
  redraw();
}

/** Draws the page again, once for any number of calls in a row. */
export function redraw(then) {
  if (then) afterwards.push(then);
  if (isScheduled) return;
  isScheduled = true;
  queueMicrotask(() => {
    isScheduled = false;
    render(page(), document.body);
    const steps = afterwards;
    afterwards = [];
    for (const step of steps) step();
  });
}

/** Moves the focus, after the next drawing, to the first of these that exists. */
export function focus(...selectors) {
  redraw(() =>
    selectors
      .map((selector) => document.querySelector(selector))
      .find(Boolean)
      ?.focus(),
  );
}

export const download = (href, name) =>
  Object.assign(document.createElement("a"), { href, download: name }).click();

/** An event handler that changes some state. */
export const change = (action) => (event) => {
  action(event.target.value, event);
  redraw();
};

export const when = (condition, template) => (condition ? template() : nothing);
export const number = (value) => value.toLocaleString("en");
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const includes = (text, part) => text.toLowerCase().includes(part.trim().toLowerCase());

/** A part never reads as none or as all. */
export function percent(part, whole) {
  const share = (100 * part) / whole;
  if (share > 0 && share < 0.1) return "under 0.1%";
  if (share < 100 && share > 99.9) return "over 99.9%";
  return `${Number(share.toFixed(1))}%`;
}

/** A message with a capital and a full stop, unless it starts with a name. */
export const sentence = (text) =>
  text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");

export const button = (label, action, style = "", description = nothing) =>
  html`<button type="button" class=${style} aria-label=${description} @click=${action}>
    ${label}
  </button>`;

export const banner = (tone, content, actions = nothing) =>
  html`<div class="banner ${tone}" role=${tone === "failed" ? "alert" : "status"}>
    <div>${content}</div>
    ${actions}
  </div>`;

export const emptyState = (title, advice, actions = nothing) =>
  html`<div class="empty">
    <h2>${title}</h2>
    <p>${advice}</p>
    ${actions}
  </div>`;
