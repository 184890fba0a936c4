// The cells of the table, fetched a tile at a time as they come into sight.

import { call } from "./requests.js";

export const [TILE_ROWS, TILE_COLUMNS] = [64, 32];
const MOST_TILES = 60;

const keyOf = (row, column) =>
  `${Math.floor(row / TILE_ROWS)} ${Math.floor(column / TILE_COLUMNS)}`;

export class Tiles {
  #tiles = new Map();
  #requests = new Map();
  #asked = {};
  #firstColumn = 0;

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
    [this.#firstColumn] = columns;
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

  /** A cell's text; `undefined` until it has come. */
  text(row, column) {
    return this.#tiles.get(keyOf(row, column))?.cells[row % TILE_ROWS]?.[column % TILE_COLUMNS];
  }

  /** What every tile says of a row: its place among all "rows", its "names" or its "items". */
  ofRow(part, row) {
    return this.#tiles.get(keyOf(row, this.#firstColumn))?.[part][row % TILE_ROWS];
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
