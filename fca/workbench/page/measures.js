// The sizes of a table's rows and columns, in pixels. Row -1 and column -1 hold the names.

export const [ROW, CROSS_WIDTH] = matchMedia("(pointer: coarse)").matches ? [44, 44] : [26, 28];
export const LONGEST_LEVEL_HEAD = 2;
const [LETTER, PADDING, MOST_WIDTH, MOST_HEAD] = [8.3, 19, 250, 160];

const fitting = (letters) => Math.min(MOST_WIDTH, Math.ceil(letters * LETTER + PADDING));

export class Measures {
  constructor({ heads, widths, nameWidth }) {
    this.nameWidth = Math.min(fitting(Math.max(nameWidth, 4)), innerWidth * 0.4);
    this.headHeight = ROW + 4;
    this.lefts = [this.nameWidth];
    widths.forEach((letters, at) => {
      const { length } = heads[at];
      this.lefts.push(
        this.lefts[at] + (letters ? fitting(Math.max(letters, length)) : CROSS_WIDTH),
      );
      const turned =
        !letters && length > LONGEST_LEVEL_HEAD ? Math.min(MOST_HEAD, fitting(length)) : 0;
      this.headHeight = Math.max(this.headHeight, turned);
    });
    this.width = this.lefts.at(-1);
  }

  widthOf(column) {
    return column < 0 ? this.nameWidth : this.lefts[column + 1] - this.lefts[column];
  }

  topOf(row) {
    return this.headHeight + row * ROW;
  }

  columnAt(x) {
    const column = this.lefts.findLastIndex((left) => left <= x);
    return Math.max(0, Math.min(column, this.lefts.length - 2));
  }
}
