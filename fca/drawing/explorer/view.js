// The part of a picture that is in sight.

const [LEAST_SCALE, FITTING_SCALE, MOST_SCALE] = [0.002, 1.7, 12];
const MARGIN = 16;
const HEADROOM = 26; // for the buttons that float above the picture

export class View {
  x = 0;
  y = 0;
  scale = 1;
  /** Whether the user has left it as it was fitted. */
  fitted = true;
  #drawn = null;
  #redrawing = null;

  /** `onZoom` is called when the picture is to be drawn at another scale. */
  constructor(frame, onZoom) {
    Object.assign(this, { frame, onZoom });
  }

  /** A picture that is `slow` slides as the image that it is, and is drawn when the view rests. */
  attach(svg, slow) {
    Object.assign(this, { svg, slow });
    svg.classList.toggle("large", slow);
    this.#drawn = null;
  }

  draw() {
    clearTimeout(this.#redrawing);
    const size = [this.frame.clientWidth, this.frame.clientHeight].map((side) => side / this.scale);
    this.svg.setAttribute("viewBox", [this.x, this.y, ...size].join(" "));
    this.svg.style.transform = "";
    if (this.#drawn?.scale !== this.scale) this.onZoom(this.scale);
    this.#drawn = { x: this.x, y: this.y, scale: this.scale };
  }

  /** The point of the picture under the pointer. */
  pointAt({ clientX, clientY }) {
    const { left, top } = this.frame.getBoundingClientRect();
    return { x: this.x + (clientX - left) / this.scale, y: this.y + (clientY - top) / this.scale };
  }

  get centre() {
    const { clientWidth, clientHeight } = this.frame;
    return { x: this.x + clientWidth / 2 / this.scale, y: this.y + clientHeight / 2 / this.scale };
  }

  pan(dx, dy) {
    Object.assign(this, { x: this.x + dx, y: this.y + dy, fitted: false });
    if (!this.slow || !this.#drawn) return this.draw();
    const { x, y, scale } = this.#drawn;
    const [left, top] = [x - this.x, y - this.y].map((gap) => gap * this.scale);
    this.svg.style.transform = `translate(${left}px, ${top}px) scale(${this.scale / scale})`;
    clearTimeout(this.#redrawing);
    this.#redrawing = setTimeout(() => this.draw(), 150);
  }

  zoom(factor, fixed = this.centre) {
    const scale = Math.min(MOST_SCALE, Math.max(LEAST_SCALE, this.scale * factor));
    const share = 1 - this.scale / scale;
    this.scale = scale;
    this.pan((fixed.x - this.x) * share, (fixed.y - this.y) * share);
  }

  /** The scale at which a box fills the frame. */
  scaleFor({ width, height }, most = FITTING_SCALE) {
    const room = (side) => Math.max(side - 2 * MARGIN, 1);
    const scale = Math.min(
      room(this.frame.clientWidth) / width,
      room(this.frame.clientHeight - HEADROOM) / height,
    );
    return Math.max(LEAST_SCALE, Math.min(scale, most));
  }

  /** Put a box in the middle, at a scale. */
  frameBox({ x, y, width, height }, scale) {
    this.scale = scale;
    this.x += x + width / 2 - this.centre.x;
    this.y += y + height / 2 - this.centre.y - HEADROOM / 2 / scale;
    this.fitted = true;
    this.#drawn = null;
    this.draw();
  }

  sees(point, margin) {
    const [x, y] = [point.x - this.x, point.y - this.y].map((gap) => gap * this.scale);
    return Math.min(x, y, this.frame.clientWidth - x, this.frame.clientHeight - y) >= margin;
  }

  /** Bring a point into sight, if it is not. */
  reveal(point) {
    if (!this.sees(point, MARGIN)) this.pan(point.x - this.centre.x, point.y - this.centre.y);
  }
}
