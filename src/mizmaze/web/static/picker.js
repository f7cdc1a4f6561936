// @ts-check
// Shapes as pictures to pick from: a few on the form, and all of them in a dialog.
import { get } from "./api.js";
import { capitalized } from "./controls.js";
import { element, partsOf } from "./dom.js";
import { retries } from "./status.js";

/** @typedef {"outline" | "picture"} Kind */

export class Picker {
  dialog = /** @type {HTMLDialogElement} */ (document.getElementById("picker"));
  parts = partsOf(this.dialog);
  /** @type {Map<string, Promise<Record<string, Record<Kind, string>>>>} */
  #paths = new Map();

  /** @param {Record<string, Record<string, {words: string, outline: boolean}>>} themes The shapes in each. */
  constructor(themes) {
    this.themes = themes;
    this.parts.search.addEventListener("input", () => this.#filter());
    this.parts.search.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      const found = [...this.parts.themes.querySelectorAll("section:not([hidden]) button:not([hidden])")];
      const typed = this.parts.search.value.trim().toLowerCase().replaceAll(" ", "-");
      (found.find((button) => button.value === typed) ?? found[0])?.click();
    });
  }

  /**
   * Let the user choose.
   * @param {string} title
   * @param {Kind} kind
   * @param {(name: string) => void} chosen It is given "" for none.
   */
  open(title, kind, chosen) {
    const { dialog, parts } = this;
    // Outlines take a moment to trace, so a theme's are asked for when it comes into sight.
    const watcher = new IntersectionObserver((entries) => {
      for (const { target } of entries.filter((each) => each.isIntersecting)) {
        this.draw(target, kind, target.ariaLabel ?? "");
      }
    });
    const sections = Object.entries(this.themes).map(([theme, shapes]) => {
      const names = Object.keys(shapes).filter((name) => kind === "picture" || shapes[name].outline);
      const buttons = element("div", { className: "shapes" }, ...names.map(shapeButton));
      const section = element("section", { ariaLabel: theme }, element("h3", {}, capitalized(theme)), buttons);
      watcher.observe(section);
      return section;
    });
    parts.title.textContent = title;
    parts.search.value = "";
    parts.themes.replaceChildren(...sections);
    this.#filter();
    dialog.onclose = () => watcher.disconnect();
    dialog.onsubmit = ({ submitter }) => {
      if (submitter?.hasAttribute("value")) chosen(submitter.getAttribute("value") ?? "");
    };
    dialog.showModal();
  }

  /**
   * Give the buttons within `root` their pictures. Without those, they still have their names.
   * @param {Element} root
   * @param {Kind} kind
   * @param {string} theme None, for the favorites.
   */
  async draw(root, kind, theme = "") {
    if (!this.#paths.has(theme)) this.#paths.set(theme, get("shapes", theme ? { theme } : {}));
    const paths = await this.#paths.get(theme)?.catch(() => void this.#paths.delete(theme));
    if (!paths) retries.set(root, () => this.draw(root, kind, theme));
    for (const button of root.querySelectorAll("button")) {
      const path = paths?.[button.value]?.[kind];
      if (path) button.querySelector("path")?.setAttribute("d", path);
    }
  }

  #filter() {
    const { search, themes, nothing } = this.parts;
    const wanted = search.value.toLowerCase().split(/[\s,-]|\ufe0f/).map((/** @type {string} */ word) => word.replace(/s$/, ""));
    for (const section of themes.children) {
      for (const button of section.querySelectorAll("button")) {
        const words = ` ${this.themes[section.ariaLabel][button.value].words}`;
        button.hidden = !wanted.every((/** @type {string} */ word) => words.includes(` ${word}`));
      }
      section.hidden = !section.querySelector("button:not([hidden])");
    }
    nothing.hidden = Boolean(themes.querySelector("section:not([hidden])"));
  }
}

/** @param {string} name */
export function spoken(name) {
  return capitalized(name.replaceAll("-", " "));
}

/** @param {string} name */
export function shapeButton(name) {
  const button = element("button", { value: name, title: spoken(name) });
  button.innerHTML = '<svg viewBox="-52 -52 104 104" aria-hidden="true"><path/></svg>';
  button.append(element("span", {}, spoken(name)));
  return button;
}
