// Labelled inputs, selects and lists of them. Each tells its context when it has `changed`.
import { button, html, live, nothing, when } from "./view.js";

export const field = (label, control, style = "") =>
  html`<label class="field ${style}"><span>${label}</span>${control}</label>`;

const group = (label, content, style = "") =>
  html`<div class="field ${style}" role="group" aria-label=${label}>
    <span>${label}</span>${content}
  </div>`;

export const edit = (set, context) => (event) => {
  set(event.target.value);
  context.changed();
};

export const input = (argument, hint, context) =>
  html`<input
    name="argument"
    placeholder=${hint}
    .value=${live(argument.texts[0] ?? "")}
    @input=${edit((text) => {
      argument.texts = text === "" ? [] : [text];
    }, context)}
  />`;

export function select(name, choices, chosen, set, context, none = "Choose…") {
  const all = chosen && !choices.includes(chosen) ? [chosen, ...choices] : choices;
  return html`<select
    name=${name}
    aria-label=${name === "item" ? "Item" : nothing}
    @change=${edit(set, context)}
  >
    <option value="" .selected=${live(!chosen)}>${none}</option>
    ${all.map((each) => html`<option value=${each} .selected=${live(each === chosen)}>${each}</option>`)}
  </select>`;
}

/** A field for each item of a list, and an empty one for the next. */
export function textList(label, texts, context, { choices, hint = "", hints, seen = [] }) {
  const remove = (index) => (event) => {
    texts.splice(index, 1);
    event.target.closest(".items").querySelector("input, select").focus();
    context.changed();
  };
  const add = (more) => {
    texts.push(...more);
    context.changed();
  };
  const paste = (event) => {
    const lines = event.clipboardData.getData("text").split(/\r?\n/).filter(Boolean);
    if (lines.length < 2) return;
    event.preventDefault();
    add(lines);
  };
  const next = (event) => {
    if (event.key !== "Enter" || event.target.value === "") return;
    event.preventDefault();
    event.target.closest(".items").querySelector(".item:last-of-type input").focus();
  };
  const control = (text, index) => {
    const set = (value) =>
      choices && value === "" ? texts.splice(index, 1) : texts.splice(index, 1, value);
    const placeholder =
      hints?.[index % 2] ??
      (text === "" ? "(empty text)" : texts.length > 0 ? "Add another" : hint || "Add a value");
    return choices
      ? select("item", choices, text, set, context, texts.length > 0 ? "Add…" : "Choose…")
      : html`<input
          name="item"
          aria-label="${label} ${index + 1}"
          placeholder=${placeholder}
          .value=${live(text ?? "")}
          @input=${edit(set, context)}
          @paste=${paste}
          @keydown=${next}
        />`;
  };
  const unused = seen.filter((value) => !texts.includes(value));
  return group(
    label,
    html` <div class="items">
        ${[...texts, undefined].map((text, index) => html`<span class="item">${control(text, index)}${when(text !== undefined, () => button("×", remove(index), "link", `Remove ${text}`))}</span>`)}
      </div>
      ${when(unused.length > 0, () => html`<p class="seen">In the data: ${unused.map((value) => button(value, () => add([value]), "", `Add ${value}`))}</p>`)}`,
    choices && texts.length < 2 ? "" : "whole",
  );
}
