// The view of the table's implications, with the rows that support each.

import { byId, counted, element, fillList, spelled } from "../../drawing/explorer/dom.js";
import { matching } from "../../drawing/explorer/search.js";
import { sentence } from "./notices.js";
import { Job } from "./requests.js";
import { table } from "./session.js";
import { grid, listRows } from "./table.js";

// A larger table starts from its short and frequent implications.
const [SMALL_CELLS, FIRST_SHARE, FIRST_PREMISE, LEAST_FIRST_SUPPORT] = [5000, 0.05, 2, 25];
const MOST_MARKED_ROWS = 100; // a taller table lists only the rows that support an implication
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

function showAllRows() {
  listRows([]);
  grid.mark(null);
}

async function toggleRows({ premise, conclusion, support }, button) {
  const opens = button.ariaExpanded === "false";
  byId("implications").querySelector(".rows")?.remove();
  byId("implications").querySelector("[aria-expanded=true]")?.setAttribute("aria-expanded", false);
  showAllRows();
  if (!opens) return;
  const answer = await counting.ask("support", { premise, conclusion });
  if (!answer) return;
  const more =
    support > answer.names.length ? `, and ${spelled(support - answer.names.length)} more` : "";
  const names =
    answer.names.join(", ") + more || "No row has all of these, so anything follows from them.";
  button.ariaExpanded = true;
  button.after(element("p", { className: "rows" }, names));
  const isTall = table.height > MOST_MARKED_ROWS;
  if (isTall) listRows(premise);
  grid.mark({ columns: answer.columns, rows: isTall ? null : answer.rows, scroll: true });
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
  const isFirst = !least.value;
  if (isFirst) {
    const small =
      table.height * table.heads.length <= SMALL_CELLS && (table.binary || table.height <= 20);
    least.value = small ? 0 : Math.ceil(table.height * FIRST_SHARE);
    most.value = small ? "" : FIRST_PREMISE;
  }
  const asked = { support: Number(least.value), premise: most.value ? Number(most.value) : null };
  showAllRows();
  let answer = await finding.ask("implications", asked);
  while (isFirst && answer?.implications.length === 0 && asked.support > LEAST_FIRST_SUPPORT) {
    least.value = asked.support = Math.ceil(asked.support / 2);
    answer = await finding.ask("implications", asked);
  }
  if (!answer) return;
  found = answer.implications.map(([premise, conclusion, support]) => ({
    premise,
    conclusion,
    support,
    name: [...premise, ...conclusion].join(" "),
  }));
  remark =
    asked.support || most.value
      ? "Only those within these limits are listed."
      : "All others that hold follow from these.";
  if (answer.ranked) remark += " Those that say most come first.";
  if (answer.rounded) remark += " Numbers are cut at round thresholds.";
  list();
}

byId("implication-search").addEventListener("input", list);
for (const id of ["implication-support", "implication-premise"])
  byId(id).addEventListener("change", refresh);

export const implications = {
  refresh,
  resume: list,
  stop() {
    [finding, counting].forEach((job) => job.stop());
    showAllRows();
  },
};
