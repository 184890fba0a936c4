// The view of the table's implications, with the rows that support each.

import { byId, counted, element, fillList, spelled } from "../../drawing/explorer/dom.js";
import { matching } from "../../drawing/explorer/search.js";
import { sentence } from "./notices.js";
import { Job } from "./requests.js";
import { table } from "./session.js";
import { grid } from "./table.js";

// A larger table starts from its short and frequent implications.
const [SMALL_CELLS, FIRST_SHARE, FIRST_PREMISE] = [5000, 0.05, 2];
const say = (text) => (byId("implication-count").textContent = sentence(text));
const finding = new Job("Finding implications", {
  again: refresh,
  onFailure(message) {
    found = [];
    list();
    say(message);
  },
});
const counting = new Job("Finding rows");
let found = [];
let remark = "";

/** The two sides of an implication, as names with an arrow between. */
export function arrowed(premise, conclusion) {
  const names = (texts) => texts.map((text) => element("span", { className: "name" }, text));
  const first = premise.length
    ? names(premise)
    : [element("span", { className: "faint" }, "everything")];
  return element(
    "span",
    { className: "arrowed" },
    ...first,
    element("span", {}, "→"),
    ...names(conclusion),
  );
}

async function toggleRows({ premise, conclusion, support }, button) {
  const opens = button.ariaExpanded === "false";
  byId("implications").querySelector(".rows")?.remove();
  byId("implications").querySelector("[aria-expanded=true]")?.setAttribute("aria-expanded", false);
  if (!opens) return grid.mark(null);
  const answer = await counting.ask("support", { premise, conclusion });
  if (!answer) return;
  const more =
    support > answer.names.length ? `, and ${spelled(support - answer.names.length)} more` : "";
  const names =
    answer.names.join(", ") + more || "No row has all of these, so anything follows from them.";
  button.ariaExpanded = true;
  button.after(element("p", { className: "rows" }, names));
  grid.mark({ ...answer, scroll: true });
}

function list() {
  const text = byId("implication-search").value;
  const shown = text.trim() ? matching(found, text) : found;
  const part = shown === found ? "" : `${spelled(shown.length)} of `;
  say(`${part}${counted(found.length, "implication")}. ${remark}`);
  fillList(byId("implications"), shown, (one) => {
    const count = element("span", { className: "count" }, counted(one.support, "row"));
    const button = element(
      "button",
      { ariaExpanded: false },
      arrowed(one.premise, one.conclusion),
      count,
    );
    button.onclick = () => toggleRows(one, button);
    return element("li", { className: one.support ? "" : "vacuous" }, button);
  });
}

async function refresh() {
  const [least, most] = [byId("implication-support"), byId("implication-premise")];
  if (!least.value) {
    const small =
      table.height * table.heads.length <= SMALL_CELLS && (table.binary || table.height <= 20);
    least.value = small ? 0 : Math.ceil(table.height * FIRST_SHARE);
    most.value = small ? "" : FIRST_PREMISE;
  }
  const asked = { support: Number(least.value), premise: most.value ? Number(most.value) : null };
  grid.mark(null);
  const answer = await finding.ask("implications", asked);
  if (!answer) return;
  found = answer.implications.map(([premise, conclusion, support]) => ({
    premise,
    conclusion,
    support,
    name: [...premise, ...conclusion].join(" "),
  }));
  found.sort((a, b) => b.support - a.support);
  remark =
    asked.support || most.value
      ? "Each holds in every row."
      : "All others that hold follow from these.";
  if (answer.rounded) remark += " Numbers are cut at round thresholds.";
  list();
}

byId("implication-search").addEventListener("input", list);
for (const id of ["implication-support", "implication-premise"])
  byId(id).addEventListener("change", refresh);

export const implications = {
  refresh,
  resume: list,
  stop: () => [finding, counting].forEach((job) => job.stop()),
};
