// The side panel. Names only ever become text nodes.

const byId = (id) => document.getElementById(id);
const PAGE_SIZE = 300;

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Fill the heading and the list of a section. A long list grows a page at a time. */
function fillList(id, heading, items, render) {
  const list = byId(id).querySelector("ul");
  byId(id).querySelector("h2").textContent = heading;
  list.replaceChildren();
  (function addPage(start) {
    const end = start + PAGE_SIZE;
    list.append(...items.slice(start, end).map(render));
    if (end >= items.length) return;
    const onclick = () => {
      more.remove();
      addPage(end);
    };
    const more = element("li", {}, element("button", { onclick }, `${items.length - end} more`));
    list.append(more);
  })(0);
}

/** List a concept's intent and extent, with the names that are new at its node in bold. */
function describe(concept) {
  byId("concept").hidden = !concept;
  byId("help").hidden = Boolean(concept);
  if (!concept) return;
  const item = (names, own) => (code) =>
    element("li", { className: own.has(code) ? "own" : "" }, names[code]);
  const { intent, support, note } = concept;
  byId("note").textContent = note;
  const attribute = item(data.attributes, new Set(ownAttributes(concept)));
  fillList("intent", `Intent: ${counted(intent.length, "attribute")}`, intent, attribute);
  const object = item(data.objects, new Set(ownObjects(concept)));
  fillList("extent", `Extent: ${counted(support, "object")}`, extent(concept), object);
}

function listResults(results, visible, choose) {
  byId("results").hidden = !visible;
  fillList("results", `${counted(results.length, "name")} found`, results, (entry) => {
    const properties = { className: entry.kind, title: entry.kind, onclick: () => choose(entry) };
    return element("li", {}, element("button", properties, entry.name));
  });
}
