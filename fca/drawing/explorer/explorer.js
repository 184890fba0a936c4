// A stage with its search box, support filter and side panel, as both pages have them.

import { byId, counted, takesText } from "./dom.js";
import { onKey } from "./gestures.js";
import { describe, listResults, offerLowering } from "./panel.js";
import { matching, nameEntries } from "./search.js";
import { Stage } from "./stage.js";

const READABLE_SCALE = 0.8;

export class Explorer {
  #entries = null;

  /** `onSupport` gets the least support that the user asks for; the others are the stage's. */
  constructor({ onSupport, onSelect, onMove }) {
    this.onSupport = onSupport;
    this.stage = new Stage(byId("stage"), {
      onMove,
      onSelect: (concept) => {
        describe(this.stage.order, concept);
        onSelect?.(concept);
      },
    });
    for (const button of this.stage.buttons.children) button.id = button.className;
    byId("search").addEventListener("input", () => this.#search());
    byId("search").addEventListener("keydown", ({ key }) => {
      const [first] = key === "Enter" ? this.#search() : [];
      if (first) this.#goTo(first);
    });
    for (const field of [byId("support"), byId("least")]) {
      field.addEventListener("input", () => field.value && this.setSupport(Number(field.value)));
    }
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  get support() {
    return Number(byId("support").value);
  }

  setSupport(least) {
    this.showSupport(least, Number(byId("support").max));
    this.onSupport(this.support);
  }

  showSupport(least, most) {
    byId("support").max = byId("least").max = most;
    byId("support").value = least;
    if (Number(byId("least").value) !== this.support) byId("least").value = this.support;
  }

  /** Follow a change of what the stage shows. */
  refresh() {
    const { order, selected } = this.stage;
    this.#entries = null;
    byId("shown").textContent = order ? counted(order.shown.length, "concept") : "";
    if (order) this.stage.select(selected?.shown ? selected : null);
    else describe(null, null);
    this.#search();
  }

  #search() {
    const { order, picture } = this.stage;
    const text = order ? byId("search").value.trim() : "";
    const results = text ? matching((this.#entries ??= nameEntries(order)), text) : [];
    picture?.mark("found", new Set(results.flatMap((entry) => entry.concepts)), () => false);
    if (picture?.lettering.crowded) this.stage.redraw();
    listResults(results, Boolean(text), (entry) => this.#goTo(entry));
    return results;
  }

  /** Select a node at which a name is written; if there are several, the next. */
  #goTo(entry) {
    const { stage } = this;
    const shown = entry.concepts.filter((concept) => concept.shown);
    if (!shown.length) {
      const [{ support }] = entry.concepts;
      return offerLowering(entry.name, support, () => {
        this.setSupport(support);
        this.#goTo(entry);
      });
    }
    const concept = shown[(shown.indexOf(stage.selected) + 1) % shown.length];
    stage.select(concept);
    stage.picture.makeTabStop(concept);
    if (stage.view.scale < 0.5) stage.view.zoom(READABLE_SCALE / stage.view.scale, concept);
    stage.view.reveal(concept);
  }

  #onKey(event) {
    const { key, target, defaultPrevented, ctrlKey, metaKey } = event;
    const ours = target === document.body || byId("explorer").contains(target);
    if (defaultPrevented || !ours || !byId("explorer").offsetParent) return;
    if (key === "Escape") {
      byId("search").value = "";
      this.stage.selected = null;
      this.refresh();
    } else if (takesText(target)) return;
    else if (key === "/" && !ctrlKey && !metaKey) {
      byId("search").select();
      event.preventDefault();
    } else if (!(key.startsWith("Arrow") && target.closest("aside, input")))
      onKey(this.stage, event);
  }
}
