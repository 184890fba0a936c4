// The document as this tab knows it, and the commands that change it, one at a time.

import { dismiss, notify } from "./notices.js";
import { call, callThrough } from "./requests.js";

const STALE = 409;
const listeners = [];
const otherTabs = new BroadcastChannel(location.pathname);
let queue = Promise.resolve();
let foreignChanges = 0;

/** The server's last summary: the file's name, the table's outline, and so on. */
export const table = {};

/** `listener` gets the cause of each change: an edit's `do`, a command's name, or "elsewhere". */
export function onChange(listener) {
  listeners.push(listener);
}

function adopt(summary, cause) {
  Object.assign(table, summary);
  if (summary.warning) notify(summary.warning);
  for (const listener of listeners) listener(cause);
}

async function catchUp() {
  const summary = await call("summary");
  if (summary.revision === table.revision) return adopt(summary, "nothing");
  foreignChanges++;
  adopt(summary, "elsewhere");
}

function enqueue(task) {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return result;
}

export const synchronise = () => enqueue(catchUp).catch((error) => notify(error.message));

/** Run a command, which throws if it is refused. */
export function command(name, data = {}) {
  const seen = foreignChanges;
  return enqueue(async () => {
    try {
      // Rows and columns may have moved since the user aimed at them, so the server must refuse.
      const revision = seen === foreignChanges ? table.revision : "";
      const summary = await callThrough(name === "save" ? "Saving" : "Editing", name, {
        ...data,
        revision,
      });
      dismiss();
      adopt(summary, data.edit?.do ?? name);
      otherTabs.postMessage("changed");
    } catch (error) {
      if (error.status === STALE) await catchUp();
      throw error;
    }
  });
}

/** Run a command, report a refusal, and say whether it was done. */
export function attempt(name, data) {
  return command(name, data).then(
    () => true,
    (error) => Boolean(notify(error.message)),
  );
}

export const edit = (change) => attempt("edit", { edit: change });

/** Whether a cause of change can have left the table as it was. */
export const leavesTable = (cause) => ["move", "save", "nothing"].includes(cause);

otherTabs.addEventListener("message", synchronise);
addEventListener("focus", synchronise);
