// Messages at the foot of the page.

import { byId, element } from "../../drawing/explorer/dom.js";

const PASSING = 2500;
let fading = null;

/** A message with a full stop and, unless it starts with a file's name, a capital. */
export const sentence = (text) =>
  text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/([^.?!])$/, "$1.");

export function dismiss() {
  clearTimeout(fading);
  byId("notice").hidden = true;
}

/** Show a message with some `{caption: action}` buttons, until it is closed or replaced. */
export function notify(text, actions = {}, kind = "problem") {
  dismiss();
  const buttons = Object.entries({ ...actions, Close: () => {} }).map(([caption, action]) => {
    const onclick = () => {
      dismiss();
      action();
    };
    return element("button", { onclick }, caption);
  });
  const notice = Object.assign(byId("notice"), { className: kind, hidden: false });
  notice.replaceChildren(
    element("span", {}, sentence(text)),
    ...(kind === "passing" ? [] : buttons),
  );
  if (kind === "passing") fading = setTimeout(dismiss, PASSING);
}
