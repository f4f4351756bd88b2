// Calls to the server, and what the page shows while one runs or after it failed.
import { banner, button, html, nothing, redraw, sentence } from "./view.js";

const UNREACHABLE =
  "The studio was stopped, or has a new address since it was started again. Unsaved work can still be downloaded, under Save";

/** Gives the endpoint's value. Aborting the signal stops the server's query. */
export async function call(name, request = {}, { signal, onProgress } = {}) {
  for await (const line of lines(name, request, signal)) {
    if ("value" in line) return line.value;
    if ("error" in line) throw new Error(line.error);
    onProgress?.(line.progress);
  }
  throw new Error(UNREACHABLE);
}

async function* lines(name, request, signal) {
  const body = JSON.stringify(request);
  let rest = "";
  try {
    const response = await fetch(`api/${name}`, { method: "POST", body, signal });
    if (response.status === 413) yield { error: "the contract is larger than 8 MiB" };
    if (!response.ok) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const complete = part.value.split("\n");
      complete[0] = rest + complete[0];
      rest = complete.pop();
      yield* complete.map((line) => JSON.parse(line));
    }
  } catch {
    // The caller reports an answer that ends early.
  }
}

/** One kind of work, of which only the latest counts. */
export class Task {
  /** One of idle, running, done, failed and cancelled. */
  state = "idle";
  value;
  error = "";
  progress;
  #controller;

  /** Cancels the earlier call. Gives the value, or undefined if it failed or was replaced. */
  async start(name, request) {
    this.#controller?.abort();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.#set({ state: "running", progress: undefined });
    const onProgress = (progress) => {
      if (progress.text !== this.progress?.text) this.#set({ progress });
    };
    try {
      const value = await call(name, request, { signal, onProgress });
      if (signal.aborted) return undefined;
      this.#set({ state: "done", value });
      return value;
    } catch (failure) {
      if (!signal.aborted) this.#set({ state: "failed", value: undefined, error: failure.message });
      return undefined;
    }
  }

  cancel(state = "cancelled") {
    this.#controller?.abort();
    this.#set({ state, value: undefined });
  }

  fail(error) {
    this.cancel("failed");
    this.error = error;
  }

  reset() {
    this.cancel("idle");
  }

  /** Its value, unless that is only the estimate of a scan that waits to be asked for. */
  get result() {
    return this.value?.estimate ? undefined : this.value;
  }

  #set(fields) {
    Object.assign(this, fields);
    redraw();
  }
}

/** A task's progress, failure or estimate, with the way on. `again` starts it as asked for. */
export function status(task, doing, again, verb = "Scan") {
  switch (task.state) {
    case "running":
      return progress(task, doing);
    case "failed":
      return banner(
        "failed",
        sentence(task.error),
        button("Try again", () => again(false)),
      );
    case "cancelled":
      return banner(
        "skipped",
        "Cancelled.",
        button("Start again", () => again(false)),
      );
    default:
      return task.value?.estimate ? estimate(task.value.estimate, verb, again) : nothing;
  }
}

function progress(task, doing) {
  const { text, done, total } = task.progress ?? {};
  const bar =
    total > 1
      ? html`<progress max=${total} value=${done} aria-label="Progress"></progress>`
      : html`<span class="spinner"></span>`;
  return html`<div class="banner neutral working" role="status">
    ${bar}
    <div>${doing}… <span class="quiet">${text}</span></div>
    ${button("Cancel", () => task.cancel())}
  </div>`;
}

const estimate = (lines, verb, again) =>
  banner(
    "neutral estimate",
    html`<b>Nothing is scanned until you ask.</b> ${lines.join(" ")}`,
    button(verb, () => again(true), "primary"),
  );
