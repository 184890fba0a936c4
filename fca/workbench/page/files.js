// Saving the work, and exporting a diagram.

import { byId, download } from "../../drawing/explorer/dom.js";
import { notify, sentence } from "./notices.js";
import { Job } from "./requests.js";
import { command, table } from "./session.js";

const exporting = new Job("Exporting");

function askName(name, reason = "") {
  byId("naming-reason").textContent = reason && sentence(`Not saved: ${reason}`);
  byId("file-name").value = name;
  if (!byId("naming").open) byId("naming").showModal();
  byId("file-name").focus();
  byId("file-name").setSelectionRange(0, name.lastIndexOf("."));
}

async function saveAs(name) {
  try {
    await command("save", { name });
    byId("naming").close();
    notify(`Saved ${table.name}`, {}, "passing");
  } catch (error) {
    askName(error.free ?? name, error.message);
  }
}

export const save = () => (table.named ? saveAs(table.name) : askName(table.name));

export async function exportView(view, format) {
  const file = await exporting.ask("export", { view, format, title: table.name });
  if (file) download(`${table.name.replace(/(\.[^.]*)?(\.gz)?$/, "")}.${format}`, file);
}

byId("save").addEventListener("click", save);
byId("save-as").addEventListener("click", () => askName(table.name));
byId("naming-cancel").addEventListener("click", () => byId("naming").close());
byId("naming").addEventListener("submit", (event) => {
  event.preventDefault();
  saveAs(byId("file-name").value.trim());
});
