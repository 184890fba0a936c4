// The concepts and their order. Nothing here touches the picture.

/** A concept with all that are reached through its "parents", or through its "children". */
export function reach(concept, direction) {
  const found = new Set([concept]);
  for (const each of found) each[direction].forEach((next) => found.add(next));
  return found;
}

function members(bytes) {
  const objects = [];
  bytes.forEach((byte, at) => {
    for (let bit = 0; byte >> bit; bit++) if ((byte >> bit) & 1) objects.push(8 * at + bit);
  });
  return objects;
}

export class Order {
  #extents = null;

  constructor(data) {
    this.data = data;
    this.concepts = data.concepts.map((concept, index) => ({
      ...concept,
      index,
      home: { x: concept.x, y: concept.y },
      shown: true,
      parents: [],
      children: [],
    }));
    this.edges = data.edges.map(([a, b]) => ({ upper: this.concepts[a], lower: this.concepts[b] }));
    for (const { upper, lower } of this.edges) {
      upper.children.push(lower);
      lower.parents.push(upper);
    }
    this.filter(0);
  }

  /** Show only the concepts of some support. */
  filter(least) {
    for (const concept of this.concepts) concept.shown = concept.support >= least;
    this.shown = this.concepts.filter((concept) => concept.shown);
    this.shownEdges = this.edges.filter(({ lower }) => lower.shown);
  }

  extent(concept) {
    return members(this.#bits(concept));
  }

  /** The objects that no shown child has: those of a hidden node move up. */
  ownObjects(concept) {
    const own = this.#bits(concept).slice();
    for (const child of concept.children.filter((each) => each.shown)) {
      this.#bits(child).forEach((byte, at) => (own[at] &= ~byte));
    }
    return members(own);
  }

  /** The attributes that no parent has. */
  ownAttributes(concept) {
    const inherited = new Set(concept.parents.flatMap((parent) => parent.intent));
    return concept.intent.filter((attribute) => !inherited.has(attribute));
  }

  intentNames(concept) {
    return concept.intent.map((attribute) => this.data.attributes[attribute]);
  }

  /** The nearest shown concept in a direction. Upwards and downwards, covers come first. */
  neighbour(from, dx, dy) {
    const ahead = (to) => to.shown && (to.x - from.x) * dx + (to.y - from.y) * dy > 0;
    const covers = (dy < 0 ? from.parents : dy > 0 ? from.children : []).filter(ahead);
    const distance = (to) => Math.hypot(to.x - from.x, (to.y - from.y) * (dx ? 50 : 1));
    const candidates = covers.length ? covers : this.shown.filter(ahead);
    return candidates.sort((a, b) => distance(a) - distance(b))[0];
  }

  #bits(concept) {
    this.#extents ??= this.#gathered();
    return this.#extents[concept.index];
  }

  /** Every extent as bits, from each node's own objects: a list, or bits in base 64. */
  #gathered() {
    const extents = [];
    for (const { index, ownObjects, children } of this.concepts.toReversed()) {
      const bytes = new Uint8Array(Math.ceil(this.data.objects.length / 8));
      if (typeof ownObjects === "string") {
        bytes.set(Uint8Array.from(atob(ownObjects), (letter) => letter.charCodeAt(0)));
      } else for (const object of ownObjects) bytes[object >> 3] |= 1 << (object & 7);
      for (const child of children) extents[child.index].forEach((byte, at) => (bytes[at] |= byte));
      extents[index] = bytes;
    }
    return extents;
  }
}
