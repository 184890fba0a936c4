// The border between the table and the views.

import { byId } from "../../drawing/explorer/dom.js";

const [LEAST_WIDTH, KEY_STEP, FIRST_SHARE, WHOLE_SHARE] = [340, 40, 0.32, 0.42];
const splitter = byId("splitter");

function setWidth(wanted) {
  const width = Math.round(Math.max(LEAST_WIDTH, Math.min(wanted, innerWidth - LEAST_WIDTH)));
  document.body.style.setProperty("--table-width", `${width}px`);
  splitter.ariaValueNow = Math.round((100 * width) / innerWidth);
}

/** Give the table the width that it needs, as far as that leaves room for a diagram. */
export function fitTable(needed) {
  setWidth(needed <= innerWidth * WHOLE_SHARE ? needed : innerWidth * FIRST_SHARE);
}

splitter.addEventListener("pointerdown", ({ pointerId }) => splitter.setPointerCapture(pointerId));
splitter.addEventListener("pointermove", ({ pointerId, clientX }) => {
  if (splitter.hasPointerCapture(pointerId)) setWidth(clientX);
});
splitter.addEventListener("keydown", ({ key }) => {
  const step = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[key];
  if (step) setWidth(byId("table-view").offsetWidth + step);
});
