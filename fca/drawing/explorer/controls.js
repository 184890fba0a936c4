// What the pointer, the keys and the toolbar do.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [KEY_MOVE, KEY_PAN, ZOOM_STEP, CLICK_SLOP, CLICK_REACH] = [6, 60, 1.3, 4, 10];
const earlierPlaces = [];
const pointers = new Map();
let selected = null;
let gesture = null;

function select(concept) {
  selected = concept ?? null;
  lightUp(selected);
  describe(selected);
}

function applySupport() {
  const least = Number(byId("support").value);
  const shown = counted(showSupported(least), "concept");
  byId("shown").textContent = `${least} (${shown})`;
  if (selected && !selected.shown) select(null);
  if (svg.querySelector(".unsupported[tabindex='0']")) makeTabStop(concepts[0]);
}

function applySearch() {
  const text = byId("search").value;
  const results = search(text);
  mark("found", new Set(results.flatMap((entry) => entry.concepts)));
  listResults(results, Boolean(text.trim()), goTo);
  return results;
}

/** Select a node at which a name is written; if there are several, the next. */
function goTo(entry) {
  const concept = entry.concepts[(entry.concepts.indexOf(selected) + 1) % entry.concepts.length];
  if (!concept.shown) {
    byId("support").value = concept.support;
    applySupport();
  }
  select(concept);
  makeTabStop(concept);
  if (view.scale < 0.5) zoom(0.8 / view.scale, concept);
  reveal(concept);
}

function remember(group) {
  earlierPlaces.push(shifted(group));
  byId("undo").disabled = false;
}

function undo() {
  if (earlierPlaces.length) place(earlierPlaces.pop());
  byId("undo").disabled = !earlierPlaces.length;
}

/** The node or label under the pointer or, since nodes are tiny from afar, a node close to it. */
function conceptAt(event) {
  const { x, y } = pointAt(event);
  const distance = (concept) => Math.hypot(concept.x - x, concept.y - y) * view.scale;
  const close = concepts.filter((concept) => concept.shown && distance(concept) < CLICK_REACH);
  return close.sort((a, b) => distance(a) - distance(b))[0] ?? conceptOf(event.target);
}

function drag(event) {
  const { concept, group, start, origin } = gesture;
  const point = pointAt(event);
  const [dx, dy] = [point.x - start.x, point.y - start.y];
  if (!gesture.moved) {
    if (Math.hypot(dx, dy) * view.scale < CLICK_SLOP) return;
    gesture.moved = true;
    if (concept) remember(group);
  }
  if (!concept) return pan(-dx, -dy);
  const goal = snapped(concept, { x: origin.x + dx, y: origin.y + dy }, group);
  move(group, concept, goal.x - concept.x, goal.y - concept.y);
}

function pinch(event) {
  const other = [...pointers.values()].find((pointer) => pointer.pointerId !== event.pointerId);
  const gap = ({ clientX, clientY }) => Math.hypot(clientX - other.clientX, clientY - other.clientY) + 1;
  zoom(gap(event) / gap(pointers.get(event.pointerId)), pointAt(other));
}

stage.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  pointers.set(event.pointerId, event);
  stage.setPointerCapture(event.pointerId);
  const concept = conceptAt(event);
  const group = concept && event.shiftKey ? reach(concept, "children") : new Set([concept]);
  const origin = { x: concept?.x, y: concept?.y };
  gesture = pointers.size === 1 ? { concept, group, origin, start: pointAt(event) } : null;
});

stage.addEventListener("pointermove", (event) => {
  if (!pointers.has(event.pointerId)) return;
  if (pointers.size > 1) pinch(event);
  else if (gesture) drag(event);
  pointers.set(event.pointerId, event);
});

for (const type of ["pointerup", "pointercancel"]) {
  stage.addEventListener(type, (event) => {
    pointers.delete(event.pointerId);
    if (gesture && !gesture.moved && type === "pointerup") select(gesture.concept);
    if (gesture?.concept) focusOn(gesture.concept);
    gesture = null;
  });
}

// A screen reader activates a node with a click that no pointer made.
stage.addEventListener("click", (event) => {
  if (!event.detail && conceptOf(event.target)) select(conceptOf(event.target));
});

stage.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), pointAt(event));
  },
  { passive: false },
);

function onArrow(event, [dx, dy]) {
  const concept = conceptOf(event.target);
  if (!concept || event.ctrlKey || event.metaKey) {
    pan((dx * KEY_PAN) / view.scale, (dy * KEY_PAN) / view.scale);
  } else if (event.shiftKey) {
    const group = new Set([concept]);
    remember(group);
    move(group, concept, dx * KEY_MOVE, dy * KEY_MOVE);
    reveal(concept);
  } else {
    const next = neighbour(concept, dx, dy) ?? concept;
    focusOn(next);
    reveal(next);
    if (selected) select(next);
  }
}

function clear() {
  byId("search").value = "";
  applySearch();
  select(null);
}

const zoomIn = () => zoom(ZOOM_STEP);
const zoomOut = () => zoom(1 / ZOOM_STEP);
const KEYS = { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fit, "/": () => byId("search").select() };

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const command = event.ctrlKey || event.metaKey;
  if (key === "Escape") clear();
  else if (target.matches("input") || event.altKey) return;
  else if (key in ARROWS && !target.closest("aside")) onArrow(event, ARROWS[key]);
  else if ((key === "Enter" || key === " ") && conceptOf(target)) select(conceptOf(target));
  else if (command && key === "z") undo();
  else if (!command && key in KEYS) KEYS[key]();
  else return;
  event.preventDefault();
});

byId("search").addEventListener("input", applySearch);
byId("search").addEventListener("keydown", (event) => {
  const [first] = event.key === "Enter" ? applySearch() : [];
  if (first) goTo(first);
});
byId("support").max = concepts[0]?.support ?? 0;
byId("support").addEventListener("input", applySupport);

const theme = document.documentElement.classList;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const followSystem = () => theme.toggle("dark", prefersDark.matches);
prefersDark.addEventListener("change", followSystem);

const BUTTONS = {
  "zoom-in": zoomIn,
  "zoom-out": zoomOut,
  fit,
  undo,
  "save-svg": saveSvg,
  "save-positions": savePositions,
  theme: () => theme.toggle("dark"),
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);

followSystem();
applySupport();
stage.classList.toggle("large", SLOW_TO_DRAW);
fit();
new ResizeObserver(drawView).observe(stage);
