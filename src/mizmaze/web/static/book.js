// @ts-check
// The form that shows and downloads a puzzle book and its cover.
import { amend, current, newSeed } from "./address.js";
import { Problem, abandon, ask, attempt, remembering, save } from "./api.js";
import { buildForm, capitalized, paperName } from "./controls.js";
import { partsOf } from "./dom.js";
import { fieldsOf, onChange, settle, showValue, usualLanguage, usualPaper, valueOf } from "./fields.js";
import { decodeDrawing } from "./pictures.js";
import { complain } from "./status.js";

export class Book {
  seeded = true; // So that a cover is that of the book which was downloaded.
  root = /** @type {HTMLElement} */ (document.getElementById("book"));
  form = /** @type {HTMLFormElement} */ (this.root.querySelector("form"));
  fields = fieldsOf(this.form);
  parts = partsOf(this.root);
  #preview = remembering("book/preview");

  /** @param {{forms: {book: import("./controls.js").Control[]}, book_words: Record<string, object>}} menus */
  constructor({ forms, book_words }) {
    this.words = book_words;
    buildForm(this.form, forms.book, (value) => (value === "full" ? "Full page" : paperName(value)));
    this.fields.easiest.querySelector('[value="1"]').text = "1, for a crayon";
    /** @type {Record<string, string>} */
    this.usual = Object.fromEntries(forms.book.map(({ name, usual, type }) => [name, String(type === "bool" ? Boolean(usual) : usual)]));
    this.usual.paper = usualPaper();
    this.usual.language = usualLanguage(Object.keys(book_words));
    onChange(this.form, (field) => {
      const value = valueOf(field);
      // The address leaves out what is empty, so a word that is rubbed out becomes a space.
      amend({ [field.name]: value === this.usual[field.name] ? "" : value || " " });
      complain("");
      this.enter(current().choices);
    });
    this.parts.book.addEventListener("click", () => this.#download("book"));
    this.parts.cover.addEventListener("click", () => this.#download("cover"));
  }

  /** @param {Record<string, string>} choices */
  enter(choices) {
    Object.assign(this.usual, this.words[choices.language ?? this.usual.language]);
    for (const [name, usual] of Object.entries(this.usual)) showValue(this.fields[name], (choices[name] ?? usual).trim());
    this.#showPages();
  }

  leave() {
    abandon(this.parts.pages);
  }

  /** The request for this book. */
  #query() {
    const { seed, paper = this.usual.paper, language = this.usual.language } = current().choices;
    amend({ seed: seed?.trim() ? seed : newSeed(), paper, language }); // A link gives this book in any browser.
    const query = Object.fromEntries(Object.entries(current().choices).filter(([name]) => name in this.usual));
    showValue(this.fields.seed, query.seed);
    return query;
  }

  #showPages() {
    const { pages, news } = this.parts;
    news.textContent = "";
    pages.classList.add("outdated");
    attempt(pages, async (signal) => {
      /** @type {string[]} */
      const drawings = await this.#preview(this.#query(), signal).catch(inFormsWords);
      const images = await Promise.all(drawings.map(decodeDrawing));
      signal.throwIfAborted();
      images.forEach((image, i) => (image.alt = i ? "One of the first pages" : "The cover"));
      pages.replaceChildren(...images);
      pages.classList.remove("outdated");
    });
  }

  /** @param {"book" | "cover"} what */
  async #download(what) {
    const { news, [what]: button } = this.parts;
    if (button.ariaBusy === "true") return;
    settle();
    attempt(button, async (signal) => {
      const [query, address] = [this.#query(), location.hash];
      const say = (/** @type {string} */ words) => address === location.hash && (news.textContent = words);
      say(`Making the ${what}…`);
      await ask(`${what}.pdf`, query, { signal }).then(save, inFormsWords).finally(() => say(""));
      say(`The ${what} is saved. Seed ${query.seed} makes it again.`);
    });
  }
}

/** @type {(error: Error) => never} These names are plain words, so only a book's refusal may be reworded. */
function inFormsWords(error) {
  if (error instanceof Problem) error.message = error.message.replace(/\b(grids|looks)\b/g, (name) => `“${capitalized(name)} to mix”`);
  throw error;
}
