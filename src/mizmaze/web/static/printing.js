// @ts-check
// Print: the PDF's sheet, asked for afresh each time, so that it is never of an earlier maze.
import { change } from "./address.js";
import { attempt, get } from "./api.js";
import { paperName } from "./controls.js";
import { addOptions, element } from "./dom.js";
import { usualPaper } from "./fields.js";
import { decodeDrawing } from "./pictures.js";

const PAPERS = ["a4", "letter", "a5", "a3", "legal"];

const printed = /** @type {HTMLElement} */ (document.querySelector(".printed"));

/**
 * The browser's own menu cannot wait for a sheet, so it gets what a stage shows, if any does.
 * @param {import("./play/stage.js").Stage | null} stage
 */
export function printStage(stage) {
  const part = stage ? element("canvas") : element("p", {}, "There is no maze to print yet.");
  stage?.print(part);
  printed.replaceChildren(part);
  addEventListener("afterprint", () => printed.replaceChildren(), { once: true });
}

export class Printing {
  #button = /** @type {HTMLElement} */ (document.getElementById("print"));
  #menu = /** @type {HTMLSelectElement} */ (document.getElementById("paper"));
  #offer = /** @type {HTMLDialogElement} */ (document.getElementById("offer"));
  #rules = /** @type {CSSStyleSheet} */ (/** @type {HTMLLinkElement} */ (document.getElementById("page-size")).sheet);

  /** @param {import("./studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
    addOptions(this.#menu, PAPERS, paperName);
    this.#menu.addEventListener("change", () => change({ paper: this.paper }));
    this.#button.addEventListener("click", () => this.#print(true));
    addEventListener("keydown", (event) => {
      if (!studio.mode || event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.#print(true);
    });
    addEventListener("beforeprint", () => {
      if (studio.mode && !printed.childElementCount) printStage(studio.isShown ? studio.stage : null);
    });
    addEventListener("hashchange", () => this.#clear());
  }

  get paper() {
    return this.#menu.value;
  }

  /** @param {Record<string, string>} choices */
  show({ paper }) {
    this.#menu.value = PAPERS.includes(paper) ? paper : usualPaper();
  }

  /** Ask whether to add ends to a maze that has none. Gives false if the user backs out. */
  async offerEnds() {
    this.#offer.returnValue = "";
    this.#offer.showModal();
    await new Promise((closed) => (this.#offer.onclose = closed));
    if (this.#offer.returnValue === "ends") change({ ends: "1" });
    return Boolean(this.#offer.returnValue);
  }

  /** @param {boolean} mayOffer Whether to ask about ends, if there are none. */
  #print(mayOffer) {
    attempt(this.#button, async (signal) => {
      const query = this.studio.queryFor("pdf");
      const { size, pages, ends } = await get("sheet", query, { signal });
      const images = await Promise.all(pages.map(decodeDrawing));
      const changed = JSON.stringify(query) !== JSON.stringify(this.studio.queryFor("pdf"));
      if (!this.studio.mode) return;
      if (changed) return this.#print(mayOffer);
      if (!ends && mayOffer) return void this.offerEnds().then((goOn) => goOn && this.#print(false));
      this.#clear();
      this.#rules.insertRule(`@page { size: ${size[0]}pt ${size[1]}pt; margin: 0; }`, this.#rules.cssRules.length);
      printed.replaceChildren(...images);
      print();
    });
  }

  #clear() {
    const last = this.#rules.cssRules.length - 1;
    if (this.#rules.cssRules[last] instanceof CSSPageRule) this.#rules.deleteRule(last);
    printed.replaceChildren();
  }
}
