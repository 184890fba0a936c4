// The picture and the positions as files.

function download(extension, type, content) {
  const page = decodeURIComponent(location.pathname.split("/").pop());
  const link = document.createElement("a");
  link.download = (/^(.+)\.html?$/i.exec(page)?.[1] ?? "lattice") + extension;
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** What is shown, in the colours of print and without the marks of selection. */
function saveSvg() {
  const copy = svg.cloneNode(true);
  copy.removeAttribute("style");
  const box = bounds();
  copy.querySelectorAll(".unsupported").forEach((shape) => shape.remove());
  for (const node of copy.querySelectorAll(".node")) node.removeAttribute("tabindex");
  for (const [name, value] of Object.entries(box)) copy.querySelector(".paper").setAttribute(name, value);
  copy.setAttribute("viewBox", Object.values(box).join(" "));
  copy.setAttribute("width", Math.ceil(box.width));
  copy.setAttribute("height", Math.ceil(box.height));
  download(".svg", "image/svg+xml", new XMLSerializer().serializeToString(copy));
}

function savePositions() {
  const floor = Math.max(...concepts.map((concept) => concept.y));
  const nodes = concepts.map(({ intent, x, y }) => ({
    intent: intent.map((attribute) => data.attributes[attribute]),
    x: Number(x.toFixed(2)),
    y: Number((floor - y).toFixed(2)),
  }));
  const content = JSON.stringify({ ...data.positionsHeader, nodes }, null, 1);
  download(".positions.json", "application/json", content + "\n");
}
