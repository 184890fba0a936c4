// A spot for each label that is clear of nodes and of other labels. Lengths are screen pixels.

// The side of the node at which a label starts, its gaps from the centre sideways and outwards as
// (radii, pixels), and how much it is disliked.
const SPOTS = [
  [0, 0, 0, 1, 2.5, 0],
  [1, 1, 1, 0.5, 0, 0.15],
  [-1, 1, 1, 0.5, 0, 0.2],
  [1, 1, 5, 0, -4, 0.3],
  [-1, 1, 5, 0, -4, 0.35],
  [1, 0, -6, 1, 2.5, 0.4],
  [-1, 0, -6, 1, 2.5, 0.45],
  [1, 1, 9, 0, -1, 0.55],
  [-1, 1, 9, 0, -1, 0.6],
];
const CELL = 64;
const COMFORT = 11;

const distance = ({ left, top, right, bottom }, { x, y }) =>
  Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));

/** Boxes, filed by the cells of a grid that they lie in. A `round` one is its owner's disc. */
class Occupied {
  #cells = new Map();

  add(box) {
    for (const key of Occupied.#keys(box, 0)) {
      if (!this.#cells.get(key)?.push(box)) this.#cells.set(key, [box]);
    }
  }

  /** Whether a box comes within `gap` of one that does not belong to `except`. */
  meets(box, gap, except) {
    const close = (other) =>
      other.owner !== except &&
      !other.vacated &&
      box.left - gap < other.right &&
      other.left < box.right + gap &&
      box.top - gap < other.bottom &&
      other.top < box.bottom + gap &&
      (!other.round || distance(box, other.owner) < other.owner.radius + gap);
    return Occupied.#keys(box, gap).some((key) => this.#cells.get(key)?.some(close));
  }

  static #keys({ left, top, right, bottom }, gap) {
    const keys = [];
    for (let x = Math.floor((left - gap) / CELL); x * CELL <= right + gap; x++) {
      for (let y = Math.floor((top - gap) / CELL); y * CELL <= bottom + gap; y++) {
        keys.push(x * 1_000_003 + y);
      }
    }
    return keys;
  }
}

function candidates({ node, above, usual }, { width, height }) {
  const boxAt = (up, side, sideways, outwards, cost) => {
    const left = node.x + sideways + ((side - 1) * width) / 2;
    const top = up ? node.y - outwards - height : node.y + outwards;
    return { side, cost, left, top, right: left + width, bottom: top + height };
  };
  const { radius } = node;
  const ring = (up) =>
    SPOTS.map(([side, sideRadii, sidePixels, outRadii, outPixels, cost]) =>
      boxAt(
        up,
        side,
        side * (sideRadii * radius + sidePixels),
        outRadii * radius + outPixels,
        cost,
      ),
    );
  const level = (side) => boxAt(false, side, side * (radius + 4), -height / 2, 0);
  const boxes = above === null ? [level(1), level(-1), ...ring(false), ...ring(true)] : ring(above);
  return usual ? [boxAt(above, usual.side, usual.sideways, usual.outwards, -1), ...boxes] : boxes;
}

function edgesThrough({ left, top, right, bottom }, edges) {
  let count = 0;
  for (const [a, b] of edges) {
    const [enters, leaves] = [Math.max(top + 2, a.y), Math.min(bottom - 2, b.y)];
    if (enters >= leaves) continue;
    const [x0, x1] = [enters, leaves].map((y) => a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y));
    count += Math.max(x0, x1) > left && Math.min(x0, x1) < right;
  }
  return count;
}

/**
 * A box for each label that has room; the earlier choose first.
 *
 * A label has a `node`, lies `above` it, below or (`null`) anywhere, and has `forms` from the
 * fullest to the shortest, each with a width and a height. It takes its `usual` spot if that is
 * free. An `urgent` one may cover nodes.
 */
export function findSpots(labels, nodes, edges) {
  const discs = new Occupied();
  for (const node of nodes) {
    const { x, y, radius } = node;
    discs.add({
      owner: node,
      round: true,
      left: x - radius,
      top: y - radius,
      right: x + radius,
      bottom: y + radius,
    });
  }
  let [texts, found] = [new Occupied(), new Map()];
  const take = (label, form) => {
    const free = candidates(label, form).filter((box) => !texts.meets(box, 0.5, label));
    const clear = free.filter((box) => !discs.meets(box, 0.5, label.node));
    const open = clear.length || !label.urgent ? clear : free;
    if (!open.length) return false;
    const cost = (box) =>
      box.cost +
      edgesThrough(box, edges) +
      4 * discs.meets(box, COMFORT, label.node) +
      texts.meets(box, COMFORT, label);
    const costs = open[0].cost < 0 ? [0] : open.map(cost);
    const box = { ...open[costs.indexOf(Math.min(...costs))], owner: label, form };
    if (found.has(label)) found.get(label).vacated = true;
    texts.add(box);
    found.set(label, box);
    return true;
  };
  if (labels.every((label) => take(label, label.forms[0]))) return found;
  // Room is scarce, so all get their shortest form before any grows.
  [texts, found] = [new Occupied(), new Map()];
  for (const label of labels) {
    if (!(label.urgent && take(label, label.forms[0]))) take(label, label.forms.at(-1));
  }
  for (const [label, { form }] of found) if (form !== label.forms[0]) take(label, label.forms[0]);
  return found;
}
