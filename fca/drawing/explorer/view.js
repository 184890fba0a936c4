// The part of the picture that is in sight.

const stage = document.getElementById("stage");
const svg = stage.querySelector("svg");
const view = { x: 0, y: 0, scale: 1 };
const [LEAST_SCALE, FITTING_SCALE, MOST_SCALE] = [0.002, 1.7, 12];

const SLOW_TO_DRAW = edges.length > 1500;
let drawnView = null;
let redrawing = null;

function drawView() {
  const size = [stage.clientWidth, stage.clientHeight].map((side) => side / view.scale);
  svg.setAttribute("viewBox", [view.x, view.y, ...size].join(" "));
  svg.style.transform = "";
  // From afar, marks are drawn thicker. Steps are coarse, since each restyles the whole picture.
  const boost = 2 ** Math.max(0, Math.floor(-Math.log2(view.scale)));
  stage.style.setProperty("--boost", boost);
  stage.classList.toggle("afar", boost > 1);
  drawnView = { ...view };
}

/** A large picture slides as the image that it is, and is drawn again when the view rests. */
function showView() {
  if (!SLOW_TO_DRAW || !drawnView) return drawView();
  const [dx, dy] = [drawnView.x - view.x, drawnView.y - view.y].map((gap) => gap * view.scale);
  svg.style.transform = `translate(${dx}px, ${dy}px) scale(${view.scale / drawnView.scale})`;
  clearTimeout(redrawing);
  redrawing = setTimeout(drawView, 150);
}

/** The point of the picture under the pointer. */
function pointAt({ clientX, clientY }) {
  const { left, top } = stage.getBoundingClientRect();
  return { x: view.x + (clientX - left) / view.scale, y: view.y + (clientY - top) / view.scale };
}

function viewCentre() {
  return {
    x: view.x + stage.clientWidth / 2 / view.scale,
    y: view.y + stage.clientHeight / 2 / view.scale,
  };
}

function pan(dx, dy) {
  view.x += dx;
  view.y += dy;
  showView();
}

function centreOn({ x, y }) {
  const centre = viewCentre();
  pan(x - centre.x, y - centre.y);
}

function zoom(factor, fixed = viewCentre()) {
  const scale = Math.min(MOST_SCALE, Math.max(LEAST_SCALE, view.scale * factor));
  const share = 1 - view.scale / scale;
  view.scale = scale;
  pan((fixed.x - view.x) * share, (fixed.y - view.y) * share);
}

/** The box around all that is shown, with a margin. */
function bounds(margin = 16) {
  const { x, y, width, height } = svg.getBBox();
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

function fit() {
  const { x, y, width, height } = bounds();
  const scale = Math.min(stage.clientWidth / width, stage.clientHeight / height, FITTING_SCALE);
  view.scale = Math.max(scale, LEAST_SCALE);
  centreOn({ x: x + width / 2, y: y + height / 2 });
}

/** Bring a point into sight, if it is not. */
function reveal(point, margin = 30) {
  const x = (point.x - view.x) * view.scale;
  const y = (point.y - view.y) * view.scale;
  if (Math.min(x, y, stage.clientWidth - x, stage.clientHeight - y) < margin) centreOn(point);
}
