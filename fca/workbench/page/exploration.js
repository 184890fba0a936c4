// The view of attribute exploration: one question at a time.

import { byId, element, fillList } from "../../drawing/explorer/dom.js";
import { arrowed } from "./implications.js";
import { sentence } from "./notices.js";
import { Job } from "./requests.js";
import { edit, table } from "./session.js";
import { grid } from "./table.js";

const CHOICES = ["has", "lacks", "unknown"];
const MOST_IN_SIGHT = 12; // of more attributes, those of the question are listed first
const COMPLETE =
  "No question is left. Every implication of the table follows from those that you accepted.";
const asking = new Job("Finding the next question", { again: refresh });
const listing = new Intl.ListFormat("en");
let chosen = new Map();

function named(names) {
  const parts = listing.formatToParts(names);
  return parts.map(({ type, value }) =>
    type === "element" ? element("strong", {}, value) : value,
  );
}

function choiceOf(name, place, premise, conclusion) {
  const radios = CHOICES.map((value) => {
    const properties = {
      type: "radio",
      name: `attribute ${place}`,
      checked: chosen.get(name) === value,
      disabled: premise.includes(name),
      onchange: () => chosen.set(name, value),
    };
    return element("label", {}, element("input", properties), value);
  });
  const caption = element("span", { className: conclusion.includes(name) ? "asked" : "" }, name);
  return element("li", { role: "radiogroup", ariaLabel: name }, caption, ...radios);
}

function ask([premise, conclusion]) {
  const subject = premise.length ? ["that has ", ...named(premise), " also "] : [];
  byId("question").replaceChildren(
    "Does every object ",
    ...subject,
    "have ",
    ...named(conclusion),
    "?",
  );
  chosen = new Map(table.heads.map((name) => [name, premise.includes(name) ? "has" : "lacks"]));
  const first = table.heads.length > MOST_IN_SIGHT ? [...premise, ...conclusion] : [];
  const names = [...new Set([...first, ...table.heads])];
  fillList(byId("example-attributes"), [...names.entries()], ([place, name]) =>
    choiceOf(name, place, premise, conclusion),
  );
  grid.mark({
    rows: [],
    columns: [...premise, ...conclusion].map((name) => table.heads.indexOf(name)),
  });
}

function listAnswers(from, answers, render) {
  byId(from).hidden = !answers.length;
  fillList(byId(from).querySelector("ul"), [...answers.entries()].reverse(), ([place, answer]) => {
    const onclick = () => answerWith({ do: "take back", from, place });
    return element("li", {}, render(answer), element("button", { onclick }, "Take back"));
  });
}

/** One answer counts for one question, however often its button is pressed. */
async function answerWith(answer) {
  const view = byId("explore-view");
  if (view.ariaBusy === "true") return false;
  view.ariaBusy = true;
  const done = await edit(answer);
  if (!done) view.ariaBusy = false;
  return done;
}

async function refresh() {
  byId("explore-view").ariaBusy = true;
  const answer = await asking.ask("question");
  if (!answer) return;
  byId("explore-view").ariaBusy = false;
  const hadFocus = byId("explore-view").contains(document.activeElement);
  byId("answer").hidden = !answer.question;
  grid.mark(null);
  if (answer.question) ask(answer.question);
  else byId("question").textContent = answer.problem ? sentence(answer.problem) : COMPLETE;
  byId("question").classList.toggle("problem", Boolean(answer.problem));
  listAnswers("accepted", answer.accepted, (sides) => arrowed(...sides));
  listAnswers("partial", answer.partial, ([name, has, lacks]) =>
    element(
      "span",
      {},
      element("em", {}, name),
      ` has ${has.join(", ") || "nothing known"}; lacks ${lacks.join(", ")}`,
    ),
  );
  if (hadFocus) byId(answer.question ? "accept" : "question").focus();
}

byId("accept").addEventListener("click", () => answerWith({ do: "accept" }));
byId("example").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [has, lacks] = CHOICES.map((value) =>
    table.heads.filter((name) => chosen.get(name) === value),
  );
  if (!(await answerWith({ do: "reject", name: byId("example-name").value, has, lacks }))) return;
  byId("example-name").value = "";
  grid.moveTo({ row: Infinity, column: -1 });
});

export const exploration = { refresh, resume: refresh, stop: () => asking.stop() };
