// The one modal dialog. The browser keeps the focus inside it, and gives it back afterwards.
import { button, html, nothing, redraw } from "./view.js";

let current;

/** Shows a template until `closeDialog` or Escape, and gives what it was closed with. */
export function showDialog(title, template, style = "") {
  return new Promise((resolve) => {
    current = { title, template, style, resolve };
    redraw(() => document.querySelector("dialog").showModal());
  });
}

export function closeDialog(answer) {
  current?.resolve(answer);
  current = undefined;
  document.querySelector("dialog").close();
  redraw();
}

export const isDialogOpen = () => Boolean(current);

export const ask = (title, question, no, yes) =>
  showDialog(
    title,
    () =>
      html`<p>${question}</p>
        <footer>
          ${button(no, () => closeDialog(false), "primary")}
          ${button(yes, () => closeDialog(true), "danger")}
        </footer>`,
  );

export const dialog = () =>
  html`<dialog
    class=${current?.style ?? ""}
    aria-labelledby="dialog-title"
    @cancel=${() => closeDialog()}
  >
    ${
      current
        ? html`<h2 id="dialog-title">${current.title}</h2>
            ${current.template()}`
        : nothing
    }
  </dialog>`;
