// Small helpers for the document. Text goes in as text, never as markup.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function partsOf(root) {
  const parts = [...root.querySelectorAll("[data-part]")];
  return Object.fromEntries(parts.map((part) => [part.dataset.part, part]));
}

export function addOptions(select, names, title = (name) => name[0].toUpperCase() + name.slice(1)) {
  select.append(...names.map((name) => new Option(title(name), name)));
}

/** Call `act` with each field that is changed. Enter in a field never reloads the page. */
export function onChange(form, act) {
  form.addEventListener("change", (event) => act(event.target));
  form.addEventListener("submit", (event) => event.preventDefault());
}

/** Show a command, so that no line ends in the middle of an option. */
export function showCommand(code, command) {
  const options = command.split(/ (?=-)/).map((option) => element("span", {}, option));
  code.replaceChildren(...options.flatMap((option) => [" ", option]).slice(1));
}

export function number(value) {
  return value.toLocaleString("en", { maximumFractionDigits: 1 });
}

export function count(value, noun) {
  return `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");
export const CLICK = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
