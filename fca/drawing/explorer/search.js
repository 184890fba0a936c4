// Finding names, whatever their accents, quotes, spacing and order of words.

const QUOTES = /["'`´‘’‚‛“”„‟«»‹›′″ʼ]/g;
const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", "–": "-", "—": "-" };

function words(text) {
  const bare = text.replace(QUOTES, "").normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return bare.replace(/\P{ASCII}/gu, (letter) => LETTERS[letter] ?? letter).match(/[^\s,]+/g) ?? [];
}

/** The entries whose `name` holds every word: first the equal ones, then those that start so. */
export function matching(entries, text) {
  const wanted = words(text);
  const whole = wanted.join("");
  const folded = (entry) => (entry.folded ??= words(entry.name).join(""));
  const holds = (entry) =>
    whole ? wanted.every((word) => folded(entry).includes(word)) : entry.name.includes(text.trim());
  const rank = (entry) =>
    folded(entry).length === whole.length ? 0 : folded(entry).startsWith(whole) ? 1 : 2;
  return text.trim() ? entries.filter(holds).sort((a, b) => rank(a) - rank(b)) : [];
}

/** Each name with the concepts at which it is written. An attribute's may be hidden. */
export function nameEntries(order) {
  const entries = (kind, names, concepts, own) => {
    const made = names.map((name) => ({ kind, name, concepts: [] }));
    for (const each of concepts) own(each).forEach((code) => made[code].concepts.push(each));
    return made.filter((entry) => entry.concepts.length);
  };
  const { attributes, objects } = order.data;
  return [
    ...entries("attribute", attributes, order.concepts, (each) => order.ownAttributes(each)),
    ...entries("object", objects, order.shown, (each) => order.ownObjects(each)),
  ];
}
