// Making elements. Names only ever become text nodes.

export const SVG_SPACE = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

export const spelled = (count) => count.toLocaleString("en");

export const counted = (count, noun) => `${spelled(count)} ${noun}${count === 1 ? "" : "s"}`;

export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
  return target;
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function shape(tag, attributes, ...children) {
  const made = setAttributes(document.createElementNS(SVG_SPACE, tag), attributes);
  made.append(...children);
  return made;
}

export function parsedSvg(text) {
  return document.adoptNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

/** Fill a list. A long one grows a page at a time. */
export function fillList(list, items, render, pageSize = 300) {
  list.replaceChildren();
  (function addPage(start) {
    const end = start + pageSize;
    list.append(...items.slice(start, end).map(render));
    if (end >= items.length) return;
    const onclick = () => {
      more.remove();
      addPage(end);
      list.children[end].querySelector("button")?.focus();
    };
    const caption = `${spelled(items.length - end)} more`;
    const more = element("li", { className: "more" }, element("button", { onclick }, caption));
    list.append(more);
  })(0);
}

/** Whether keys that are pressed in an element are text for it. */
export function takesText(target) {
  return target.matches("textarea, input:not([type=range], [type=checkbox], [type=radio])");
}

export function download(name, blob) {
  const link = element("a", { download: name, href: URL.createObjectURL(blob) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Follow the system's light or dark setting, and let a button switch. */
export function bindTheme(button) {
  const theme = document.documentElement.classList;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const followSystem = () => theme.toggle("dark", prefersDark.matches);
  prefersDark.addEventListener("change", followSystem);
  button.addEventListener("click", () => theme.toggle("dark"));
  followSystem();
}

/** A menu closes once it is used or left. */
export function bindMenu(menu) {
  document.addEventListener("click", ({ target }) => {
    if (!menu.querySelector("summary").contains(target)) menu.open = false;
  });
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
}
