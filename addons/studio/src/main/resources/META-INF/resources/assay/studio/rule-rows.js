// The line of a rule, and of a suggested one.
import { editRule } from "./rule-editor.js";
import { button, focus, html, when } from "./view.js";
import { showLine } from "./yaml-pane.js";

export function ruleRow(draft, rule, place, back) {
  const edit = () =>
    rule.form.length > 0 ? editRule(draft, rule, { place, back }) : showLine(rule.line);
  const remove = async () => {
    await draft.edit("remove-rule", { ruleId: rule.id });
    focus(back);
  };
  return html`<li class="rule">
    <span class="badge ${rule.warning ? "warning" : "skipped"}"
      >${rule.warning ? "Warns" : "Blocks"}</span
    >
    <div class="what">
      ${rule.text}${allowance(rule.form[0])}
      ${when(rule.description, () => html`<small>${rule.description}</small>`)}
      ${when(rule.problem, () => html`<small class="error">Cannot run: ${rule.problem}</small>`)}
    </div>
    ${button(rule.form.length > 0 ? "Edit" : "Edit in YAML", edit, "link edit", `Edit ${rule.text}`)}
    ${button("Remove", remove, "link remove", `Remove ${rule.text}`)}
  </li>`;
}

const allowance = (rule) =>
  when(
    rule?.tolerating,
    () => html`<span class="quiet">, allowing ${rule.tolerating} to fail</span>`,
  );

export const suggestionRow = (draft, suggestion, back) =>
  html`<li class="rule suggestion">
    <span class="badge neutral">Suggested</span>
    <div class="what">
      ${suggestion.text}${allowance(suggestion)}${when(suggestion.warning, () => html`<span class="quiet">, as a warning</span>`)}
      <small>${suggestion.evidence}</small>
    </div>
    ${button("Take", () => take(draft, [suggestion], back), "link take", `Take ${suggestion.text}`)}
    ${button("Leave", () => leave(draft.data, [suggestion], back), "link leave", `Leave ${suggestion.text}`)}
  </li>`;

export async function take(draft, suggestions, back = "#title") {
  await draft.edit("take", { suggestions: suggestions.map(({ index }) => index) });
  focusNext(back);
}

export function leave(data, suggestions, back = "#title") {
  for (const { text } of suggestions) data.left.add(text);
  focusNext(back);
}

/** The button that was pressed is gone, so the focus goes to the card's next suggestion. */
const focusNext = (back) => focus(back.replace(/\.add$/, ".take"), back);
