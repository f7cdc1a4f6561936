// Finding the parts of a bar or a panel, and writing words and numbers in them.

export const TOUCH = matchMedia("(pointer: coarse)").matches;

// A game file in another language holds its phrases, by their English wording.
const PHRASES = JSON.parse(document.getElementById("phrases")?.textContent ?? "{}");

/** A phrase in the page's language, with a value in the place of each {name}. */
export function say(phrase, values = {}) {
  return (PHRASES[phrase] ?? phrase).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function partsOf(root) {
  const parts = [...root.querySelectorAll("[data-part]")];
  return Object.fromEntries(parts.map((part) => [part.dataset.part, part]));
}

export function number(value) {
  return value.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1 });
}

export function count(value, noun) {
  return say(`{n} ${noun}${value === 1 ? "" : "s"}`, { n: number(value) });
}
