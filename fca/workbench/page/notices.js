// Messages at the foot of the page.

import { byId, element } from "../../drawing/explorer/dom.js";

const PASSING = 2500;
let fading = null;

export const sentence = (text) => text.replace(/([^.?!])$/, "$1.");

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
