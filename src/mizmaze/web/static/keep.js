// @ts-check
// Downloads, and the command that makes the same maze.
import { ask, attempt, save } from "./api.js";
import { elsewhere } from "./backend.js";
import { element, partsOf, showCommand } from "./dom.js";
import { settle } from "./fields.js";

/** @type {Record<string, string>} */
const USUAL = { pdf: "PDF", png: "PNG", svg: "SVG", html: "Game", gif: "GIF" };

export class Keep {
  root = /** @type {HTMLElement} */ (document.getElementById("keep"));
  parts = partsOf(this.root);

  /**
   * @param {any} menus
   * @param {import("./studio.js").Studio} studio
   */
  constructor(menus, studio) {
    this.menus = menus;
    this.studio = studio;
    const names = new Set([...Object.keys(USUAL), ...Object.keys(menus.formats)]);
    // Made once, since a button that is replaced while it is pressed loses the click.
    this.items = [...names]
      .filter((name) => name in menus.formats && !elsewhere.formats.includes(name))
      .map((name) => ({ name, item: element("li", {}, this.#button(name)) }));
    for (const { name, item } of this.items) this.parts[name in USUAL ? "usual" : "others"].append(item);
    this.parts.elsewhere.textContent = elsewhere.note;
  }

  /** @param {Record<string, string>} choices Offer the formats that can hold that maze. */
  show(choices) {
    const square = this.menus.about_grids[choices.grid]?.tiled ?? true;
    /** @type {string[]} */
    const transforms = Object.keys(this.menus.transforms);
    for (const { name, item } of this.items) {
      const { square_only, joins, lacks } = this.menus.formats[name];
      const cannot = [...transforms.filter((each) => !joins.includes(each)), ...lacks];
      item.hidden = cannot.some((each) => choices[each]) || (!square && square_only);
    }
  }

  /** @param {{command: string, designed: boolean} | null} board One whose ends were accepted. */
  showCommand(board) {
    const { choices } = this.studio;
    const places = ["start", "finish"].filter((name) => choices[name]);
    const view = places.map((name) => `--${name} ${choices[name].replace(/[^\d,-]/g, "")}`);
    if (places.length && board?.designed) view.push("--keep-walls");
    if (choices.solution) view.push("--solution");
    else if (choices.ends && !places.length) view.push("--ends");
    for (const name of ["look", "start_picture", "finish_picture"].filter((each) => choices[each])) {
      view.push(`--${name.replace("_", "-")} ${choices[name].replace(/[\s_]+/g, "-")}`);
    }
    showCommand(this.parts.command, board?.command ? [board.command, ...view, "-o maze.png"].join(" ") : "");
  }

  /** @param {string} name */
  #button(name) {
    const { about } = this.menus.formats[name];
    const words = name in USUAL ? [USUAL[name]] : [element("b", {}, `.${name}`), about];
    const button = element("button", { title: `Download: ${about}` }, ...words);
    const download = async (/** @type {AbortSignal} */ signal) =>
      save(await ask(`maze.${name}`, this.studio.queryFor(name), { signal }));
    button.addEventListener("click", async () => {
      settle();
      if (name === "pdf" && !this.studio.choices.ends && !(await this.studio.printing.offerEnds())) return;
      attempt(button, download);
    });
    return button;
  }
}
