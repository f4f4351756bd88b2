// Fields for a kind of rule, built from the vocabulary's parameters. No kind is named here.
import { edit, field, input, select, textList } from "./controls.js";
import { columnLookup } from "./table-data.js";
import { status } from "./task.js";
import { button, focus, html, live, nothing, when } from "./view.js";
import { workspace } from "./workspace.js";

/** A rule that a contract has can be of a kind that is not offered for new ones. */
export const kindOf = (name, role) =>
  workspace.start.kinds.find(
    ({ kind, roles }) =>
      kind === name && (roles.includes(role) || (role === "check" && roles.includes("existing"))),
  );

const blankCall = (columns = []) => ({ kind: "", columns, arguments: [] });

export const newCall = (kind, columns) => ({
  kind: kind.kind,
  columns: kind.columns === "NONE" ? [] : kind.columns === "ONE" ? columns.slice(0, 1) : columns,
  arguments: kind.parameters.map(({ type, optional }) => ({
    texts: [],
    calls: type === "CALL" && !optional ? [blankCall()] : [],
  })),
});

/**
 * The choice of a kind, and its fields. The context has the table's `columns` and `data`, the
 * database's `tables`, the `home` column of the form, and `changed`.
 */
export function callFields(call, role, context, { isOnHome = false, label = "Rule" } = {}) {
  const kind = kindOf(call.kind, role);
  const names = context.columns.map(({ name }) => name);
  const choices = workspace.start.kinds.filter(({ roles }) => roles.includes(role));
  const takesColumn = kind ? kind.columns === "ONE" : role === "row";
  const setColumn = (name) => {
    call.columns = name ? [name] : [];
  };
  return html`<div class="fields call">
    ${when(takesColumn && !isOnHome, () => field("Column", select("column", names, call.columns[0], setColumn, context)))}
    ${field(isOnHome ? context.home : label, kindChoice(call, kind, choices, context, isOnHome), "kind")}
    ${when(/MANY|OPTIONAL/.test(kind?.columns), () => textList("Columns", call.columns, context, { choices: names }))}
    ${kind?.parameters.map((parameter, index) => parameterField(parameter, call.arguments[index], scope(call, kind, index, context)))}
  </div>`;
}

/** A parameter's context, with the column that the call is on and any table that it named before. */
function scope(call, kind, index, context) {
  const table = kind.parameters.slice(0, index).findIndex(({ type }) => type === "TABLE");
  return {
    ...context,
    subject: call.columns[0],
    parent: table < 0 ? undefined : (call.arguments[table].texts[0] ?? ""),
  };
}

function kindChoice(call, current, choices, context, isOnHome) {
  const name = isOnHome ? context.home : call.columns[0];
  const family = name && columnLookup(context.columns)(name)?.family;
  const fits = ({ families, columns }) =>
    (!family || families.length === 0 || families.includes(family)) &&
    !(isOnHome && /NONE|OPTIONAL/.test(columns));
  const offered = choices.filter(fits);
  if (current && !offered.includes(current)) offered.unshift(current);
  const choose = (event) => {
    const next = offered.find(({ kind }) => kind === event.target.value);
    const fresh = newCall(
      next,
      call.columns.length > 0 || !context.home ? call.columns : [context.home],
    );
    // What was typed stays where the new kind asks for the same.
    const kept = fresh.arguments.map((argument, index) => {
      const [before, after] = [current?.parameters[index], next.parameters[index]];
      return before?.type === after.type && before.role === after.role && after.choices.length === 0
        ? call.arguments[index]
        : argument;
    });
    Object.assign(call, fresh, { arguments: kept });
    context.changed();
  };
  const option = ({ kind, label, columns }) =>
    html`<option value=${kind} .selected=${live(kind === call.kind)}>
      ${!name && /^(ONE|MANY)$/.test(columns) ? "a column " : ""}${label}
    </option>`;
  return html`<select name="kind" @change=${choose}>
      <option value="" disabled .selected=${live(!call.kind)}>Choose…</option>
      ${[...Map.groupBy(offered, ({ group }) => group)].map(([heading, kinds]) => html`<optgroup label=${heading}>${kinds.map(option)}</optgroup>`)}
    </select>`;
}

function parameterField(parameter, argument, context) {
  const { type, hint, choices } = parameter;
  const label = parameter.label + (parameter.optional && type !== "CALL" ? " (optional)" : "");
  const names = context.columns.map(({ name }) => name);
  const set = (text) => {
    argument.texts = text === "" ? [] : [text];
  };
  const choice = (among) =>
    field(label, select(type.toLowerCase(), among, argument.texts[0], set, context));
  switch (type) {
    case "CALL":
      return nestedCalls(parameter, argument, context);
    case "CHOICE":
      return choice(choices);
    case "COLUMN":
      return choice(names);
    case "TABLE":
      return context.tables.length > 0
        ? choice(context.tables)
        : field(label, input(argument, "schema.table", context));
    case "COLUMNS":
      return textList(label, argument.texts, context, { choices: names });
    case "PARENT_COLUMNS":
      return withParent(context, (columns) =>
        textList(label, argument.texts, context, { choices: columns }),
      );
    case "TEXTS":
    case "VALUES":
      return textList(label, argument.texts, context, {
        hint,
        choices: choices.length > 0 ? choices : undefined,
        seen: seenValues(context),
      });
    case "WEIGHTS":
      return textList(label, argument.texts, context, { hints: ["value", "weight"] });
    case "OPERAND":
      return operand(label, hint, argument, context);
    case "CODE":
      return field(
        label,
        html`<textarea
          name="argument"
          rows="2"
          spellcheck="false"
          placeholder=${hint}
          .value=${live(argument.texts[0] ?? "")}
          @input=${edit(set, context)}
        ></textarea>`,
        "whole",
      );
    default:
      return field(label, input(argument, hint, context));
  }
}

/** A value, or another column to compare with. */
function operand(label, hint, argument, context) {
  const [other] = argument.calls;
  const toggle = (event) => {
    const own = event.target.closest(".field");
    Object.assign(argument, {
      texts: [],
      calls: other ? [] : [{ ...blankCall(), kind: "column" }],
    });
    context.changed();
    queueMicrotask(() => own.querySelector("input, select").focus());
  };
  const setColumn = (name) => {
    other.columns = name ? [name] : [];
  };
  const names = context.columns.map(({ name }) => name).filter((name) => name !== context.subject);
  return html`<div class="field operand">
    ${field(label, other ? select("operand", names, other.columns[0], setColumn, context) : input(argument, hint, context))}
    ${button(other ? "Use a value" : "Use a column", toggle, "link")}
  </div>`;
}

/** The commonest values of the column, where its profile shows them. */
function seenValues({ data, columns, subject }) {
  const column = subject && columnLookup(columns)(subject);
  if (!column || column.sensitive) return [];
  return data.facts(column.name)?.top.map(({ label }) => label) ?? [];
}

/** A template of the columns of the table that the call names, once they are known. */
function withParent({ parent, data }, template) {
  if (!parent) return nothing;
  const task = data.parent(parent);
  return task.value
    ? template(task.value)
    : html`<div class="whole">
        ${status(task, "Reading its columns", () => data.loadParent(parent))}
      </div>`;
}

function nestedCalls({ label, role, repeats, optional }, argument, context) {
  const fields = (inner) =>
    repeats || optional
      ? callList(
          label,
          role === "row" ? "condition" : "setting",
          argument.calls,
          role,
          inner,
          repeats,
        )
      : html`<div class="whole nested">${callFields(argument.calls[0], role, inner, { label })}</div>`;
  if (context.parent === undefined) return fields(context);
  const columns = context.parent ? context.data.parent(context.parent).value : undefined;
  return when(columns, () =>
    fields({ ...context, columns: columns.map((name) => ({ name })), home: "" }),
  );
}

/** Any number of calls, or at most one. */
export function callList(label, noun, calls, role, context, repeats = true) {
  const remove = (index) => () => {
    calls.splice(index, 1);
    context.changed();
    focus(".editor select");
  };
  const add = (event) => {
    const list = event.target.parentElement;
    calls.push(blankCall());
    context.changed();
    queueMicrotask(() =>
      [...list.querySelectorAll(":scope > .nested")].at(-1).querySelector("select").focus(),
    );
  };
  return html`<div class="field whole calls" role="group" aria-label=${label}>
    ${when(calls.length > 0, () => html`<span>${label}</span>`)}
    ${calls.map(
      (call, index) =>
        html`<div class="nested">
          ${callFields(call, role, context)}
          ${button("×", remove(index), "link", `Remove this ${noun}`)}
        </div>`,
    )}
    ${when(repeats || calls.length === 0, () => button(calls.length > 0 ? "+ And…" : `+ ${label}…`, add, "link more"))}
  </div>`;
}
