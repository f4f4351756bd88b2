// Shows what saving would change, and for whom, and saves.
import { closeDialog, isDialogOpen, showDialog } from "./dialog.js";
import { status, Task } from "./task.js";
import { banner, button, count, download, focus, html, live, number, when } from "./view.js";
import { listContracts, remember } from "./workspace.js";
import { showLine } from "./yaml-pane.js";

const MOST_DIFF_LINES = 2000;
const MOST_CHANGES = 100;
const IMPACTS = {
  BREAKS_CONSUMERS: ["failed", "Breaking"],
  BINDS_PRODUCERS: ["warning", "Stricter"],
  COMPATIBLE: ["passed", "Compatible"],
};

export async function reviewAndSave(draft) {
  if (!(await draft.settle()) || isDialogOpen()) return;
  const saving = new Saving(draft);
  const closed = showDialog("Save the contract", () => content(saving), "wide");
  saving.review();
  await closed;
  saving.reviewing.reset();
}

class Saving {
  reviewing = new Task();
  writing = new Task();

  constructor(draft) {
    this.draft = draft;
    this.path = draft.path;
    this.saved = draft.saved;
  }

  get #request() {
    return { path: this.path, saved: this.saved, text: this.draft.text };
  }

  async review() {
    await this.reviewing.start("review", this.#request);
    if (document.activeElement.name !== "path") focus("dialog .primary:enabled", "dialog button");
  }

  rename(path) {
    this.path = path;
    this.writing.reset();
    this.review();
  }

  async save() {
    const { draft } = this;
    const request = this.#request;
    const isSaved = await this.writing.start("save", request);
    if (isSaved === false) this.review();
    if (!isSaved) return;
    draft.path = request.path;
    draft.markSaved(request.text);
    remember(draft);
    listContracts();
    closeDialog();
    focus("#title");
  }

  /** Goes on from the file as it is now, with this text. */
  async rebase(onDisk, text) {
    this.saved = onDisk;
    this.reviewing.reset();
    this.draft.rebase(onDisk, text);
    await this.draft.refresh();
    if (text === onDisk) closeDialog();
    else this.review();
  }

  /** Undo brings the work back. */
  dropMine(onDisk) {
    this.draft.markSaved(onDisk);
    this.draft.setText(onDisk);
    this.draft.refresh();
    closeDialog();
  }

  saveAsCopy() {
    this.saved = null;
    this.rename(this.path.replace(/(\.odcs)?\.ya?ml$/i, "-copy$&"));
  }

  /** Keeps the work when the studio is gone, or cannot write to its folder. */
  download() {
    const href = URL.createObjectURL(new Blob([this.draft.text], { type: "application/yaml" }));
    download(href, this.path.split("/").at(-1));
  }

  async raiseVersion(version) {
    await this.draft.edit("set-version", { version });
    this.review();
  }
}

function content(saving) {
  const { reviewing, writing, saved, path } = saving;
  const review = reviewing.value;
  const canSave =
    reviewing.state === "done" &&
    !review.conflict &&
    review.mistakes.length === 0 &&
    writing.state !== "running";
  const submit = (event) => {
    event.preventDefault();
    if (canSave) saving.save();
  };
  return html`<form @submit=${submit}>
    ${
      saved === null
        ? html`<label class="field"
            ><span>New file in the folder</span>
            <input
              name="path"
              .value=${live(path)}
              @input=${(event) => saving.rename(event.target.value)}
          /></label>`
        : html`<p class="quiet">${path}</p>`
    }
    ${when(!review, () => status(reviewing, "Comparing", () => saving.review()))}
    ${when(review, () => (review.conflict ? conflict(saving, review.conflict) : changes(saving, review)))}
    ${when(writing.state === "failed", () => status(writing, "Saving", () => saving.save()))}
    <footer>
      <button type="submit" class="primary" ?disabled=${!canSave}>Save</button>
      ${button("Keep editing", () => closeDialog())}
      ${when([reviewing.state, writing.state].includes("failed"), () => button("Download instead", () => saving.download()))}
    </footer>
  </form>`;
}

function changes(saving, review) {
  const { mistakes, changes } = review;
  if (mistakes.length > 0) {
    const show = () => {
      closeDialog();
      showLine(mistakes[0].line);
    };
    return banner(
      "failed",
      html`<b>Repair the YAML before you save.</b> Line ${mistakes[0].line}: ${mistakes[0].message}`,
      button("Show the line", show),
    );
  }
  const order = Object.keys(IMPACTS);
  const sorted = changes.toSorted(
    (one, other) => order.indexOf(one.impact) - order.indexOf(other.impact),
  );
  return html` ${when(saving.saved !== null, () => impact(saving, review))}
    <ul class="changes">
      ${sorted.slice(0, MOST_CHANGES).map(
        ({ impact, subject, description }) =>
          html`<li class="rule">
            <span class="badge ${IMPACTS[impact][0]}">${IMPACTS[impact][1]}</span>
            <div class="what"><b>${subject}</b>: ${description}</div>
          </li>`,
      )}
      ${when(sorted.length > MOST_CHANGES, () => html`<li class="hint">and ${number(sorted.length - MOST_CHANGES)} more</li>`)}
    </ul>
    ${diff(review.diff)}`;
}

function impact(saving, { changes, isComparable, savedVersion }) {
  if (!isComparable)
    return banner(
      "warning impact",
      "The saved file has mistakes, so the effect on consumers is not known.",
    );
  if (changes.every(({ impact }) => impact !== "BREAKS_CONSUMERS"))
    return banner("passed impact", html`<b>This does not break consumers.</b>`);
  const { version } = saving.draft.outline;
  const next = version.replace(
    /^(v?)(\d+)\.\d+\.\d+$/,
    (_, prefix, major) => `${prefix}${Number(major) + 1}.0.0`,
  );
  return banner(
    "failed impact",
    html`<b>This breaks consumers.</b> The contract promises less than they may rely on.`,
    when(version === savedVersion && next !== version, () =>
      button(`Raise the version to ${next}`, () => saving.raiseVersion(next)),
    ),
  );
}

function conflict(saving, { onDisk, merged, diff: theirs }) {
  if (saving.saved === null)
    return banner("failed conflict", "A file of this name exists. Choose another name.");
  if (onDisk === null) {
    return banner(
      "failed conflict",
      "The file was deleted or moved after you opened it.",
      button("Save as a new file", () => saving.rebase(null, saving.draft.text)),
    );
  }
  return html` ${banner(
    "failed conflict",
    html`<b>The file changed on disk after you opened it</b>, as shown below, and is not
        overwritten. ${when(merged === null, () => "You changed the same lines.")}`,
  )}
    ${diff(theirs)}
    <div class="actions">
      ${when(merged !== null, () => button("Combine both changes", () => saving.rebase(onDisk, merged), "primary combine"))}
      ${button("Save mine as a copy", () => saving.saveAsCopy(), "copy")}
      ${button("Use the file, and drop mine", () => saving.dropMine(onDisk), "danger")}
    </div>`;
}

const diff = (lines) =>
  html`<div class="diff" tabindex="0" role="group" aria-label="Changed lines">
    ${lines.slice(0, MOST_DIFF_LINES).map((line) => html`<div class=${{ "+": "passed", "-": "failed", "@": "hunk" }[line[0]] ?? ""}>${line}</div>`)}
    ${when(lines.length > MOST_DIFF_LINES, () => html`<div class="hunk">and ${count(lines.length - MOST_DIFF_LINES, "more line")}</div>`)}
  </div>`;
