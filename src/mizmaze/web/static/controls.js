// @ts-check
// A form's controls, built from the options that the library declares.

/**
 * @typedef {object} Control
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {"bool" | "int" | "float" | "str"} type
 * @property {string | number | boolean} usual Its default; empty if it has none.
 * @property {string[]} menu The values to offer.
 */

/**
 * Put each option's control where the form has `data-option="NAME"`, and any other in its
 * `data-others`. One that the form has already is left. In its place, `data-none` names the choice
 * of nothing, and `data-hint` is shown in an empty box.
 * @param {HTMLFormElement} form
 * @param {Control[]} controls
 * @param {(value: string) => string | undefined} title What a menu calls a value.
 */
export function buildForm(form, controls, title = () => undefined) {
  for (const control of controls.filter(({ name }) => !form.elements.namedItem(name))) {
    /** @type {HTMLElement | null} */
    const place = form.querySelector(`[data-option="${control.name}"]`);
    const label = Object.assign(document.createElement("label"), { title: control.help });
    const field = control.menu.length ? menu(control, title, place?.dataset.none) : box(control);
    field.name = control.name;
    field.setAttribute("placeholder", place?.dataset.hint ?? (place ? "" : control.help));
    label.classList.toggle("switch", control.type === "bool");
    label.append(...(control.type === "bool" ? [field, control.label] : [control.label, field]));
    if (place) place.replaceWith(label);
    else form.querySelector("[data-others]")?.append(label);
  }
}

/** @type {(control: Control, title: (value: string) => string | undefined, none?: string) => HTMLSelectElement} */
function menu(control, title, none = "Usual") {
  const select = document.createElement("select");
  if (control.usual === "") select.add(new Option(none, ""));
  if (control.name === "language") title = ownName;
  for (const value of control.menu) {
    const usual = value === String(control.usual);
    select.add(new Option(title(value) ?? capitalized(value), value, usual, usual));
  }
  return select;
}

/** @param {Control} control */
function box({ type, usual }) {
  const input = Object.assign(document.createElement("input"), { autocomplete: "off" });
  if (type === "bool") return Object.assign(input, { type: "checkbox", role: "switch", checked: usual });
  // Not a number's box, which hides from the page whatever is mistyped in it.
  if (type !== "str") input.inputMode = type === "int" ? "numeric" : "decimal";
  return Object.assign(input, { value: usual || "" });
}

/** @param {string} language */
function ownName(language) {
  return capitalized(new Intl.DisplayNames(language, { type: "language" }).of(language) ?? language);
}

/** @param {string} value A paper's name, or its size in inches. */
export function paperName(value) {
  return /^[\d.]+x[\d.]+$/.test(value) ? `${value.replace("x", " × ")} in` : capitalized(value);
}

/** @param {string} word */
export function capitalized(word) {
  return word[0].toUpperCase() + word.slice(1);
}
