// The shapes of the concepts and edges: marking, hiding and moving them.

svg.querySelectorAll(".edge").forEach((line, index) => (edges[index].line = line));
svg.querySelectorAll(".node").forEach((node, index) => {
  Object.assign(concepts[index], { node, shapes: [], shown: true });
  node.setAttribute("role", "button");
  node.setAttribute("aria-label", node.querySelector("title").textContent);
  node.setAttribute("tabindex", index ? -1 : 0);
});
for (const shape of svg.querySelectorAll("[data-concept]")) conceptOf(shape).shapes.push(shape);

function conceptOf(element) {
  return concepts[element.closest("[data-concept]")?.dataset.concept];
}

/** Give a class to exactly these concepts, and to the edges that `edgeRule` picks. */
function mark(name, chosen, edgeRule = (a, b) => a && b) {
  for (const concept of concepts) {
    for (const shape of concept.shapes) shape.classList.toggle(name, chosen.has(concept));
  }
  for (const { upper, lower, line } of edges) {
    line.classList.toggle(name, edgeRule(chosen.has(upper), chosen.has(lower)));
  }
}

/** Light up all above and below a concept, or with `null` nothing. */
function lightUp(concept) {
  stage.classList.toggle("selecting", Boolean(concept));
  mark("selected", new Set([concept]));
  mark("above", concept ? reach(concept, "parents") : new Set());
  mark("below", concept ? reach(concept, "children") : new Set());
}

/** Hide the concepts of less support, and return how many are left. */
function showSupported(least) {
  for (const concept of concepts) concept.shown = concept.support >= least;
  const hidden = new Set(concepts.filter((concept) => !concept.shown));
  mark("unsupported", hidden, (a, b) => a || b);
  return concepts.length - hidden.size;
}

/** Make a node the one stop that the Tab key has in the picture. */
function makeTabStop(concept) {
  svg.querySelector("[tabindex='0']").setAttribute("tabindex", -1);
  concept.node.setAttribute("tabindex", 0);
}

function focusOn(concept) {
  makeTabStop(concept);
  concept.node.focus({ preventScroll: true });
}

/** Put concepts at the points of a map. */
function place(points) {
  for (const [concept, point] of points) {
    const { x, y, home, shapes } = Object.assign(concept, point);
    const transform = `translate(${(x - home.x).toFixed(2)} ${(y - home.y).toFixed(2)})`;
    for (const shape of shapes) shape.setAttribute("transform", transform);
  }
  for (const { upper, lower, line } of edges) {
    if (!points.has(upper) && !points.has(lower)) continue;
    const ends = { x1: upper.x, y1: upper.y, x2: lower.x, y2: lower.y };
    for (const [name, value] of Object.entries(ends)) line.setAttribute(name, value.toFixed(2));
  }
}

function shifted(group, dx = 0, dy = 0) {
  return new Map([...group].map((concept) => [concept, { x: concept.x + dx, y: concept.y + dy }]));
}

const LEAST_DISTANCE = 8;

/** Move a set of concepts as far as the order allows, but not so that `held` covers another. */
function move(group, held, dx, dy) {
  const points = shifted(group, dx, allowedShift(group, dy));
  const { x, y } = points.get(held);
  const covered = (other) => !group.has(other) && Math.hypot(other.x - x, other.y - y) < LEAST_DISTANCE;
  if (!concepts.some(covered)) place(points);
}

/** A point, drawn into line with the neighbours and siblings of a concept when it is close. */
function snapped(concept, point, group) {
  const covers = [...concept.parents, ...concept.children];
  const guides = [...covers, ...concept.parents.flatMap((parent) => parent.children)];
  const snap = (axis) =>
    guides.find((guide) => !group.has(guide) && Math.abs(guide[axis] - point[axis]) * view.scale < 4);
  return { x: (snap("x") ?? point).x, y: (snap("y") ?? point).y };
}
