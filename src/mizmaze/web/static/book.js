// The form that downloads a puzzle book.
import { amend, isOn, only } from "./address.js";
import { ask, attempt, save } from "./api.js";
import { addOptions, onChange, partsOf } from "./dom.js";

const LEVELS = [...Array.from({ length: 10 }, (_, i) => String(i + 1)), "full"];
const LEVEL_NAMES = { 1: "1, for a crayon", full: "A full page" };

export class Book {
  root = document.getElementById("book");

  constructor() {
    this.form = this.root.querySelector("form");
    this.fields = [...this.form.elements].filter((field) => field.name);
    const { easiest, hardest } = this.form.elements;
    addOptions(easiest, LEVELS.slice(0, -1), (level) => LEVEL_NAMES[level] ?? level);
    addOptions(hardest, LEVELS, (level) => LEVEL_NAMES[level] ?? level);
    onChange(this.form, () => amend(this.#choices()));
    this.form.addEventListener("submit", () => this.#download());
  }

  enter(choices) {
    for (const field of this.fields.filter(({ name }) => name in choices)) {
      if (field.type === "checkbox") field.checked = isOn(choices[field.name]);
      else field.value = choices[field.name];
    }
  }

  #choices() {
    const value = (field) =>
      field.type === "checkbox" ? String(field.checked) : field.value.trim();
    return Object.fromEntries(this.fields.map((field) => [field.name, value(field)]));
  }

  async #download() {
    if (this.root.ariaBusy === "true") return;
    const { news } = partsOf(this.root);
    let outcome = "";
    news.textContent = "Making the book…";
    await attempt(this.root, async () => {
      const response = await ask("book.pdf", only(this.#choices()));
      await save(response);
      outcome = `Saved. Seed ${response.headers.get("X-Seed")} makes this book again.`;
    });
    news.textContent = outcome;
  }
}
