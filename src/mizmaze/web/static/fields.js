// @ts-check
// How a form's fields follow the address, and how what is typed in them gets there.
import { isOn } from "./address.js";
import { Problem } from "./api.js";

/** @typedef {HTMLInputElement & {shown?: string}} Field */

/** @type {(form: Element | null) => any} */
export function fieldsOf(form) {
  return /** @type {HTMLFormElement} */ (form).elements;
}

/** @type {(field: Field) => string} */
export function valueOf(field) {
  return field.type === "checkbox" ? String(field.checked) : field.value.trim();
}

/**
 * Call `act` with each field that is changed. Enter in a field never reloads the page.
 * @param {HTMLElement} form
 * @param {(field: Field) => unknown} act
 */
export function onChange(form, act) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", (event) => {
    const field = /** @type {Field} */ (event.target);
    if (field.type === "text" && field.value === field.shown) return; // It was settled before.
    field.shown = field.value;
    if (field.name) act(field);
  });
}

/**
 * Show a value, unless the user has begun to type another there meanwhile.
 * @type {(field: Field, value?: string) => void}
 */
export function showValue(field, value = "") {
  const typing = field === document.activeElement && field.type === "text";
  if (field.type === "checkbox") field.checked = isOn(value);
  else if (!typing || field.value === (field.shown ?? "")) field.value = value;
  field.shown = value;
}

/** Take in what is still being typed. A tap on a button need not take the focus from a field. */
export function settle() {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement && field.type === "text") {
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

/** @type {(label: string, text: string) => void} */
export function checkCount(label, text) {
  if (/^0*[1-9]\d*$/.test(text)) return;
  throw new Problem(`${label} must be a whole number, 1 or more, not “${text.slice(0, 30)}”`);
}

/** @param {string[]} languages Of those that can be printed, the one that the browser prefers. */
export function usualLanguage(languages) {
  return navigator.languages.map((tag) => tag.split("-")[0]).find((each) => languages.includes(each)) ?? "en";
}

/** The paper that printers hold where the user lives. */
export function usualPaper() {
  return /-(US|CA|MX|PH|CL|CO|VE)\b/i.test(navigator.language) ? "letter" : "a4";
}
