// The form of the rule that is being edited, with its preview.
import { callFields, callList, kindOf } from "./call-fields.js";
import { field, textList } from "./controls.js";
import { previewOf } from "./result.js";
import { status } from "./task.js";
import { banner, button, html, live, sentence, when } from "./view.js";
import { workspace } from "./workspace.js";

export function ruleForm(editor) {
  const { form, draft, place } = editor;
  const { data } = draft;
  const context = {
    data,
    columns: data.columns,
    tables: (workspace.tables.value ?? []).map(({ table }) => table),
    home: typeof place === "string" ? place : "",
    changed: () => editor.changed(),
  };
  const submit = (event) => {
    event.preventDefault();
    editor.done();
  };
  return html`<form
    class="editor"
    aria-label="Rule"
    novalidate
    autocomplete="off"
    @submit=${submit}
    @keydown=${(event) => event.key === "Escape" && editor.cancel()}
  >
    ${callFields(form.call, "check", context, { isOnHome: Boolean(context.home) })}
    ${when(
      form.call.kind,
      () =>
        html`${options(editor, context)}
          <div class="preview" aria-live="polite">${preview(editor)}</div>`,
    )}
    <footer>
      <button type="submit" class="primary" ?disabled=${!form.call.kind}>Done</button>
      ${button("Cancel", () => editor.cancel(), "cancel")}
    </footer>
  </form>`;
}

function options(editor, context) {
  const { form } = editor;
  const { options } = kindOf(form.call.kind, "check");
  // A field stays while it has a value, so that one which another kind refuses can be cleared.
  const takes = (option, value) => options.includes(option) || value.length > 0;
  const input = (key, label, placeholder, style = "") =>
    field(
      label,
      html`<input
        name=${key}
        placeholder=${placeholder}
        .value=${live(form[key])}
        @input=${(event) => {
          form[key] = event.target.value;
          context.changed();
        }}
      />`,
      style,
    );
  const names = context.columns.map(({ name }) => name);
  const times = context.columns
    .filter(({ family = "DATE" }) => /DATE|TIMESTAMP/.test(family))
    .map(({ name }) => name);
  const setSeverity = (event) => {
    form.warning = event.target.value === "warning";
    context.changed();
  };
  return html` ${when(takes("condition", form.when), () => callList("Only for rows where", "condition", form.when, "row", context))}
    <div class="fields">
      ${field(
        "If it fails",
        html`<select name="severity" @change=${setSeverity}>
          <option value="blocking" .selected=${live(!form.warning)}>Block the run</option>
          <option value="warning" .selected=${live(form.warning)}>Only warn</option>
        </select>`,
      )}
      ${when(takes("tolerance", form.tolerating), () => input("tolerating", "Failing rows to allow", "none; or 5, or 0.5%"))}
      ${input("description", "Description", "Why it matters", "wide")}
    </div>
    <details ?open=${editor.hasOptions}>
      <summary>More options</summary>
      <div class="fields">
        ${input("name", "Name in reports", "")}
        ${when(takes("tolerance", form.warningAbove), () => input("warningAbove", "Warn above", "1, or 0.1%"))}
        ${when(takes("segments", form.per), () => textList("Separately for each", form.per, context, { choices: names }))}
        ${when(takes("segments", form.perDay), () => textList("For each day of", form.perDay, context, { choices: times }))}
      </div>
    </details>`;
}

function preview(editor) {
  const { preview: task, problem } = editor;
  if (problem) return banner(editor.isRefused ? "failed" : "skipped", sentence(problem));
  if (!task.result)
    return status(task, "Trying the rule", (isAsked) => editor.startPreview(isAsked), "Preview");
  const grids = task.result.tables.flatMap(({ results }) =>
    results.flatMap((result) => result.grids),
  );
  const unmasked = editor.showsPersonal ? [] : editor.draft.data.unmasked;
  const reveal = () => {
    editor.showsPersonal = true;
    editor.startPreview(true);
  };
  return html`<div aria-busy=${task.state === "running"}>${previewOf(task.result)}</div>
    ${when(
      grids.some(({ columns }) => columns.some((name) => unmasked.includes(name))),
      () =>
        html`<p class="hint">
          Values that look personal are masked. ${button("Show them", reveal, "link")}
        </p>`,
    )}`;
}
