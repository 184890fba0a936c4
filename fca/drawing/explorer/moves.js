// Where nodes may go, so that the diagram stays true. A move is a map from concept to point.

const LEAST_RISE = 12;
const CLEARANCE = 3;
const MOST_CHECKED = 30;
// Sideways steps come late, as they spoil a column that the user has lined up.
const NUDGES = [0, 5, -5, 10, -10, 17, -17]
  .flatMap((x) => [0, -5, 5, -10, 10, -16, 16, -24, 24].map((y) => ({ x, y })))
  .sort((a, b) => Math.hypot(2.5 * a.x, a.y) - Math.hypot(2.5 * b.x, b.y));

function distanceToEdge(point, a, b) {
  const [run, rise] = [b.x - a.x, b.y - a.y];
  const along = ((point.x - a.x) * run + (point.y - a.y) * rise) / (run ** 2 + rise ** 2);
  const share = Math.min(1, Math.max(0, along));
  return Math.hypot(point.x - a.x - share * run, point.y - a.y - share * rise);
}

/** As much of a move down by `dy` as leaves every shown edge into or out of `group` rising. */
function allowedShift(group, dy) {
  const slack = (upper, lower) => Math.max(0, lower.y - upper.y - LEAST_RISE);
  for (const concept of group) {
    for (const parent of concept.parents) {
      if (!group.has(parent)) dy = Math.max(dy, -slack(parent, concept));
    }
    for (const child of concept.children) {
      if (child.shown && !group.has(child)) dy = Math.min(dy, slack(concept, child));
    }
  }
  return dy;
}

/** The move of a group that takes `held` as near to `goal` as the order allows. */
export function towards(group, held, goal) {
  const [dx, dy] = [goal.x - held.x, allowedShift(group, goal.y - held.y)];
  return new Map([...group].map((each) => [each, { x: each.x + dx, y: each.y + dy }]));
}

/** How often a move puts a node on an edge that is not its own. Nodes that touch count far more. */
export function falsehoods(order, move) {
  const at = (concept) => move.get(concept) ?? concept;
  const touches = (concept, upper, lower) =>
    concept !== upper &&
    concept !== lower &&
    distanceToEdge(at(concept), at(upper), at(lower)) < concept.radius + CLEARANCE;
  let count = 0;
  for (const [concept, { x, y }] of [...move].slice(0, MOST_CHECKED)) {
    for (const { upper, lower } of order.shownEdges) count += touches(concept, upper, lower);
    const covers = [...concept.parents, ...concept.children].filter((cover) => cover.shown);
    for (const other of order.shown.filter((each) => !move.has(each))) {
      if (Math.hypot(other.x - x, other.y - y) < concept.radius + other.radius + 1) count += 1000;
      for (const cover of covers) count += touches(other, concept, cover);
    }
  }
  return count;
}

/** The truest of the moves to some goals; of equals, the first. */
export function truest(order, group, held, goals) {
  let best = { count: Infinity };
  for (const goal of goals) {
    const move = towards(group, held, goal);
    const count = falsehoods(order, move);
    if (count < best.count) best = { move, count };
    if (!count) break;
  }
  return best.move;
}

/** A point, and then others around it, from the nearest. */
export function around(point) {
  return NUDGES.map(({ x, y }) => ({ x: point.x + x, y: point.y + y }));
}

/** A point, drawn into line with the neighbours and siblings of a concept within `pull`. */
export function snapped(concept, point, group, pull) {
  const covers = [...concept.parents, ...concept.children];
  const guides = [...covers, ...concept.parents.flatMap((parent) => parent.children)];
  const near = (axis) => (guide) =>
    guide.shown && !group.has(guide) && Math.abs(guide[axis] - point[axis]) < pull;
  return { x: (guides.find(near("x")) ?? point).x, y: (guides.find(near("y")) ?? point).y };
}

/** Every concept's point, with the hidden ones pushed below their parents and off other nodes. */
export function withHiddenBelow(order) {
  const points = [];
  const taken = new Set();
  for (const { x, y, shown, parents } of order.concepts) {
    const point = { x, y };
    if (!shown) {
      const floor = Math.max(...parents.map(({ index }) => points[index].y));
      if (y < floor + LEAST_RISE) point.y = floor + 3 * LEAST_RISE;
      while (taken.has(`${point.x} ${point.y}`)) point.x += 2 * LEAST_RISE;
    }
    taken.add(`${point.x} ${point.y}`);
    points.push(point);
  }
  return points;
}
