// The concepts and their order. Nothing here touches the picture.

const data = JSON.parse(document.getElementById("data").textContent);
const concepts = data.concepts.map((concept, index) => ({
  ...concept,
  index,
  home: { x: concept.x, y: concept.y },
  parents: [],
  children: [],
}));
const edges = data.edges.map(([a, b]) => ({ upper: concepts[a], lower: concepts[b] }));
for (const { upper, lower } of edges) {
  upper.children.push(lower);
  lower.parents.push(upper);
}

/** A concept with all that are reached through its "parents", or through its "children". */
function reach(concept, direction) {
  const found = new Set([concept]);
  for (const each of found) each[direction].forEach((next) => found.add(next));
  return found;
}

/** The objects that no child has. They come as a list, or as bits in base 64. */
function ownObjects(concept) {
  if (typeof concept.ownObjects !== "string") return concept.ownObjects;
  const bytes = atob(concept.ownObjects);
  const objects = [];
  for (let object = 0; object < 8 * bytes.length; object++) {
    if ((bytes.charCodeAt(object >> 3) >> (object & 7)) & 1) objects.push(object);
  }
  return (concept.ownObjects = objects);
}

/** The attributes that no parent has. */
function ownAttributes(concept) {
  const inherited = new Set(concept.parents.flatMap((parent) => parent.intent));
  return concept.intent.filter((attribute) => !inherited.has(attribute));
}

function extent(concept) {
  const has = new Uint8Array(data.objects.length);
  for (const each of reach(concept, "children")) {
    for (const object of ownObjects(each)) has[object] = 1;
  }
  return [...has.keys()].filter((object) => has[object]);
}

let entries = null;

/** Each name with the concepts at which it is written. */
function nameEntries(kind, names, own) {
  const made = names.map((name) => ({ kind, name, folded: name.toLowerCase(), concepts: [] }));
  for (const concept of concepts) own(concept).forEach((code) => made[code].concepts.push(concept));
  return made.filter((entry) => entry.concepts.length);
}

/** The names that hold a text: first the equal ones, then those that start with it. */
function search(text) {
  const wanted = text.trim().toLowerCase();
  if (!wanted) return [];
  entries ??= [
    ...nameEntries("attribute", data.attributes, ownAttributes),
    ...nameEntries("object", data.objects, ownObjects),
  ];
  const rank = ({ folded }) => (folded === wanted ? 0 : folded.startsWith(wanted) ? 1 : 2);
  return entries.filter(({ folded }) => folded.includes(wanted)).sort((a, b) => rank(a) - rank(b));
}

const LEAST_RISE = 12;

/** As much of a move down by `dy` as leaves every edge into or out of `group` rising. */
function allowedShift(group, dy) {
  const slack = (upper, lower) => Math.max(0, lower.y - upper.y - LEAST_RISE);
  for (const concept of group) {
    for (const parent of concept.parents) {
      if (!group.has(parent)) dy = Math.max(dy, -slack(parent, concept));
    }
    for (const child of concept.children) {
      if (!group.has(child)) dy = Math.min(dy, slack(concept, child));
    }
  }
  return dy;
}

/** The nearest shown concept in a direction. Upwards and downwards, covers come first. */
function neighbour(concept, dx, dy) {
  const ahead = (other) => other.shown && (other.x - concept.x) * dx + (other.y - concept.y) * dy > 0;
  const covers = (dy < 0 ? concept.parents : dy > 0 ? concept.children : []).filter(ahead);
  const distance = (other) => Math.hypot(other.x - concept.x, (other.y - concept.y) * (dx ? 50 : 1));
  const candidates = covers.length ? covers : concepts.filter(ahead);
  return candidates.sort((a, b) => distance(a) - distance(b))[0];
}
