// Calls to the server. It stops the work of a call that is aborted.

import { byId } from "../../drawing/explorer/dom.js";
import { notify } from "./notices.js";

const QUIET_TIME = 400;
const UNREACHABLE = "The server does not answer. Run fca open again, and your edits will come back";
const running = new Set();

/** The answer: data, or a file. A refusal is thrown, with its `status` and all that it says. */
export async function call(name, data = {}, signal = null) {
  const request = { method: "POST", body: JSON.stringify(data), signal };
  const response = await fetch(`api/${name}`, request).catch((error) => {
    throw signal?.aborted ? error : new Error(UNREACHABLE);
  });
  const isData = response.headers.get("Content-Type") === "application/json";
  if (response.ok) return isData ? response.json() : response.blob();
  const said = isData ? await response.json() : { error: "The server failed at this step" };
  throw Object.assign(new Error(said.error), said, { status: response.status });
}

function setRunning(work, isRunning) {
  running[isRunning ? "add" : "delete"](work);
  byId("busy").hidden = !running.size;
  byId("cancel").hidden = ![...running].some((each) => each instanceof Job);
  byId("busy").firstChild.textContent = [...running].map(({ title }) => `${title}…`).join(" ");
}

/** A call that changes something, and so runs to its end. A slow one is shown. */
export async function callThrough(title, name, data) {
  const work = { title };
  const slow = setTimeout(() => setRunning(work, true), QUIET_TIME);
  try {
    return await call(name, data);
  } finally {
    clearTimeout(slow);
    setRunning(work, false);
  }
}

/** A kind of question of which only the latest counts. A slow one is shown, and can be cancelled. */
export class Job {
  #controller = null;

  /** `onFailure` gets the message of a refusal; after Cancel, `again` is offered. */
  constructor(title, { onFailure = notify, again } = {}) {
    Object.assign(this, { title, onFailure, again });
  }

  /** The answer, or `null` if it failed, was cancelled or was overtaken. */
  async ask(name, data) {
    this.stop();
    const controller = (this.#controller = new AbortController());
    const slow = setTimeout(() => {
      if (!controller.signal.aborted) setRunning(this, true);
    }, QUIET_TIME);
    try {
      const answer = await call(name, data, controller.signal);
      return controller.signal.aborted ? null : answer;
    } catch (error) {
      if (!controller.signal.aborted) this.onFailure(error.message);
      return null;
    } finally {
      clearTimeout(slow);
      if (this.#controller === controller) setRunning(this, false);
    }
  }

  stop() {
    this.#controller?.abort();
    setRunning(this, false);
  }
}

byId("cancel").addEventListener("click", () => {
  const jobs = [...running].filter((work) => work instanceof Job);
  for (const job of jobs) job.stop();
  const again = jobs.flatMap((job) => job.again ?? []);
  notify(
    "Cancelled",
    again.length ? { "Try again": () => again.forEach((act) => act()) } : {},
    "news",
  );
});
