// The cells of the table, fetched a tile at a time as they come into sight.

import { call } from "./requests.js";

export const [TILE_ROWS, TILE_COLUMNS] = [64, 32];
const MOST_TILES = 60;

const keyOf = (row, column) =>
  `${Math.floor(row / TILE_ROWS)} ${Math.floor(Math.max(column, 0) / TILE_COLUMNS)}`;

export class Tiles {
  #tiles = new Map();
  #requests = new Map();
  #asked = {};

  /** `onArrival` gets the number of listed rows, and `onFailure` a message. */
  constructor(onArrival, onFailure) {
    Object.assign(this, { onArrival, onFailure });
  }

  /** Fetch anew, for some conditions `within` and perhaps `arrows`. Old cells stay until then. */
  expire(asked) {
    this.#asked = asked;
    for (const request of this.#requests.values()) request.abort();
    this.#requests.clear();
  }

  /** Have the tiles from a first row and column up to a last, and give up others on their way. */
  want(rows, columns) {
    const keys = new Set();
    for (let row = rows[0] - (rows[0] % TILE_ROWS); row <= rows[1]; row += TILE_ROWS) {
      for (let column = columns[0]; column <= columns[1]; column += TILE_COLUMNS) {
        keys.add(keyOf(row, column));
        if (!this.#requests.has(keyOf(row, column))) this.#fetch(row, column);
      }
    }
    for (const key of new Set([...this.#tiles.keys(), ...this.#requests.keys()])) {
      const request = this.#requests.get(key);
      if (keys.has(key) || (request?.done && this.#tiles.size < MOST_TILES)) continue;
      request?.abort();
      this.#requests.delete(key);
      this.#tiles.delete(key);
    }
  }

  /** A cell's text, or in column -1 the row's name; `undefined` until it has come. */
  text(row, column, near = column) {
    const tile = this.#tiles.get(keyOf(row, near));
    return column < 0
      ? tile?.names[row % TILE_ROWS]
      : tile?.cells[row % TILE_ROWS]?.[column % TILE_COLUMNS];
  }

  /** The place in the whole table of a listed row. */
  origin(row, near) {
    return this.#tiles.get(keyOf(row, near))?.rows[row % TILE_ROWS];
  }

  async #fetch(row, column) {
    const request = new AbortController();
    this.#requests.set(keyOf(row, column), request);
    const block = { rows: [row, row + TILE_ROWS], columns: [column, column + TILE_COLUMNS] };
    try {
      const tile = await call("cells", { ...this.#asked, ...block }, request.signal);
      if (request.signal.aborted) return;
      request.done = true;
      this.#tiles.set(keyOf(row, column), tile);
      this.onArrival(tile.height, row);
    } catch (error) {
      if (!request.signal.aborted) this.onFailure(error.message);
    }
  }
}
