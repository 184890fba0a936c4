// What the pointer and the keys do to a stage.

import { around, falsehoods, snapped, towards, truest } from "./moves.js";
import { reach } from "./order.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [KEY_MOVE, KEY_PAN, SNAP_PULL] = [6, 60, 4];
export const ZOOM_STEP = 1.3;
// In pixels: how far a click may slide, and how far from a node's rim it may fall.
const MOUSE = { slop: 4, reach: 8 };
const FINGER = { slop: 12, reach: 18 };
const LEAST_GRABBED_RADIUS = 4.5;

const toleranceOf = (event) => (event.pointerType === "touch" ? FINGER : MOUSE);

/** The concept that a click means, and whether a drag from there moves it instead of the paper. */
function aim(stage, event) {
  const { view, picture, order } = stage;
  const { x, y } = view.pointAt(event);
  const gap = (each) =>
    Math.hypot(each.x - x, each.y - y) * view.scale - picture.radiusOnScreen(each);
  const close = order.shown.filter((each) => gap(each) < toleranceOf(event).reach);
  const [nearest] = close.sort((a, b) => gap(a) - gap(b));
  const onNode = Boolean(nearest) && gap(nearest) <= 2;
  const concept = onNode ? nearest : (picture.conceptOf(event.target) ?? nearest);
  const large = onNode && picture.radiusOnScreen(nearest) >= LEAST_GRABBED_RADIUS;
  const chosen = Boolean(nearest) && concept === nearest && nearest === stage.selected;
  return { concept, grabs: stage.movable && (large || chosen) };
}

function drag(stage, gesture, event) {
  const { view, order } = stage;
  const { concept, grabs, start, origin } = gesture;
  const point = view.pointAt(event);
  const [dx, dy] = [point.x - start.x, point.y - start.y];
  gesture.moved ||= Math.hypot(dx, dy) * view.scale >= toleranceOf(event).slop;
  if (!gesture.moved) return;
  if (!grabs) return view.pan(-dx, -dy);
  gesture.before ??= stage.points();
  const { group } = gesture;
  const goal = { x: origin.x + dx, y: origin.y + dy };
  const aligned = towards(group, concept, snapped(concept, goal, group, SNAP_PULL / view.scale));
  stage.picture.place(falsehoods(order, aligned) ? towards(group, concept, goal) : aligned);
}

export function bindPointer(stage) {
  const { frame, view } = stage;
  const pointers = new Map();
  let gesture = null;

  function drop() {
    const { concept, group, before } = gesture ?? {};
    if (before) stage.settle(truest(stage.order, group, concept, around(concept)), before);
    gesture = null;
  }

  frame.addEventListener("pointerdown", (event) => {
    if (event.button || !stage.picture) return;
    pointers.set(event.pointerId, event);
    frame.setPointerCapture(event.pointerId);
    drop();
    if (pointers.size > 1) return;
    const { concept, grabs } = aim(stage, event);
    const below = grabs && event.shiftKey ? [...reach(concept, "children")] : [concept];
    const group = new Set(below.filter((each) => each?.shown));
    const [origin, start] = [{ x: concept?.x, y: concept?.y }, view.pointAt(event)];
    gesture = { concept, grabs, group, origin, start, target: event.target, order: stage.order };
  });

  frame.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    if (gesture?.order !== stage.order) gesture = null;
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    const gap = (to) => Math.hypot(to.clientX - other.clientX, to.clientY - other.clientY) + 1;
    if (other) view.zoom(gap(event) / gap(last), view.pointAt(other));
    else if (gesture) drag(stage, gesture, event);
    pointers.set(event.pointerId, event);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    frame.addEventListener(type, (event) => {
      pointers.delete(event.pointerId);
      if (gesture?.order !== stage.order) gesture = null;
      const { concept, grabs, moved, target } = gesture ?? { moved: true };
      drop();
      if (concept && (grabs || !moved)) stage.focusOn(concept);
      if (!moved && type === "pointerup") stage.activate(concept, target);
    });
  }

  // A screen reader activates a node with a click that no pointer made.
  frame.addEventListener("click", ({ detail, target }) => {
    const concept = !detail && stage.picture?.conceptOf(target);
    if (concept) stage.activate(concept, target);
  });

  const onWheel = (event) => {
    event.preventDefault();
    const factor = Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002));
    if (stage.picture) view.zoom(factor, view.pointAt(event));
  };
  frame.addEventListener("wheel", onWheel, { passive: false });
}

function onArrow(stage, event, [dx, dy]) {
  const { view, order } = stage;
  const concept = stage.picture.conceptOf(event.target);
  if (!concept || event.ctrlKey || event.metaKey) {
    view.pan((dx * KEY_PAN) / view.scale, (dy * KEY_PAN) / view.scale);
  } else if (event.shiftKey && stage.movable) {
    const goals = [1, 2, 3, 4, 5, 6, 8].map((steps) => ({
      x: concept.x + dx * steps * KEY_MOVE,
      y: concept.y + dy * steps * KEY_MOVE,
    }));
    stage.settle(truest(order, new Set([concept]), concept, [...goals, concept]), stage.points());
    view.reveal(concept);
  } else {
    const next = order.neighbour(concept, dx, dy) ?? concept;
    stage.focusOn(next);
    view.reveal(next);
    if (stage.selected) stage.select(next);
  }
}

/** Act on a key, and say whether it meant anything. */
export function onKey(stage, event) {
  const { key, target } = event;
  if (!stage.picture || event.altKey) return false;
  const concept = stage.picture.conceptOf(target);
  const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[key];
  if (key in ARROWS) onArrow(stage, event, ARROWS[key]);
  else if (event.ctrlKey || event.metaKey) return false;
  else if (concept && (key === "Enter" || key === " ")) stage.activate(concept, target);
  else if (factor) stage.view.zoom(factor);
  else if (key === "0") stage.fit();
  else return false;
  event.preventDefault();
  return true;
}
