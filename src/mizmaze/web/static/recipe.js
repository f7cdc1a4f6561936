// @ts-check
// The form that chooses a maze and its look.
import { change, current } from "./address.js";
import { Problem, attempt, get } from "./api.js";
import { buildForm, capitalized } from "./controls.js";
import { partsOf } from "./dom.js";
import { checkCount, fieldsOf, onChange, showValue, usualLanguage, valueOf } from "./fields.js";
import { Picker, shapeButton, spoken } from "./picker.js";
import { decode, pixelsOf } from "./pictures.js";
import { notify } from "./status.js";

/** @typedef {Record<string, string>} Choices */

const TIMES = /[x×*]/gi;
const DESIGNS = ["difficulty", "trail", "reveal", "reveal_text"]; // Each is made for the maze's own ends.
const STYLE = ["look", "title", "language", "start_picture", "finish_picture"];
const OUTLINES = ["shape", "text", "mask"];
/** @type {Choices} */
const WRAPS = { x: "Left and right", y: "Top and bottom", xy: "Both" };

export class RecipeForm {
  form = /** @type {HTMLFormElement} */ (document.getElementById("recipe"));
  fields = fieldsOf(this.form);
  parts = partsOf(this.form);

  /** @param {any} menus */
  constructor(menus) {
    const { form, fields, parts } = this;
    this.menus = menus;
    /** @type {import("./controls.js").Control[]} */
    const recipe = menus.forms.maze.filter((/** @type {any} */ { name }) => name !== "edition");
    const controls = [...recipe, ...menus.forms.style.filter((/** @type {any} */ { name }) => STYLE.includes(name))];
    this.names = recipe.map(({ name }) => name);
    this.controls = Object.fromEntries(controls.map((control) => [control.name, control]));
    this.language = usualLanguage(this.controls.language.menu);
    this.ownOptions = Object.values(menus.algorithms).flatMap(({ options }) => options);
    this.picker = new Picker(menus.themes);

    parts.grids.append(...menus.grids.map((/** @type {string} */ name) => tile("grid", name, menus.about_grids[name].title)));
    parts.looks.append(...this.controls.look.menu.map((/** @type {string} */ name) => tile("look", name)));
    parts.levels.append(...["", ...menus.difficulties].map((name) => tile("difficulty", name, name ? "" : "Any")));
    parts.favorites.firstElementChild.after(...menus.favorites.map(shapeButton));
    const others = controls.filter(({ name }) => !["size", "shape", "mask"].includes(name));
    buildForm(form, others, (value) => menus.algorithms[value]?.title ?? WRAPS[value]);
    fields.algorithm.options[0].remove();
    for (const [name, chance] of Object.entries(menus.chances)) fields[name].placeholder = chance;

    onChange(form, (field) => this.#changed(field));
    form.addEventListener("input", () => this.#showShares());
    for (const button of parts.favorites.querySelectorAll("[value]")) {
      button.type = "button"; // Or Enter in a field would press it.
      button.addEventListener("click", () => this.#choose({ shape: button.value, text: "", mask: "" }));
    }
    for (const button of form.querySelectorAll("[data-pick]")) {
      const { pick: name = "", title = "" } = /** @type {HTMLElement} */ (button).dataset;
      const kind = name === "reveal" ? "outline" : "picture";
      button.addEventListener("click", () => this.picker.open(title, kind, (value) => this.#choose({ [name]: value })));
    }
    parts.file.addEventListener("change", () => this.#takePicture());
  }

  /** @param {Choices} choices */
  show(choices) {
    const { fields, parts, menus } = this;
    for (const name of Object.keys(this.controls).filter((each) => each in fields && each !== "algorithm")) {
      showValue(fields[name], choices[name] ?? this.#usual(name));
      if (fields[name] instanceof HTMLButtonElement) fields[name].textContent = spoken(choices[name] ?? "choose…");
    }
    for (const radio of fields.difficulty) radio.checked = radio.value === (choices.difficulty ?? "");
    const shape = choices.shape ?? (choices.text || choices.mask ? null : "");
    for (const button of parts.favorites.querySelectorAll("[value]")) button.ariaPressed = String(button.value === shape);
    parts.more.ariaPressed = String(Boolean(shape) && !menus.favorites.includes(choices.shape));
    parts.file.parentElement.classList.toggle("chosen", Boolean(choices.mask));

    if (choices.algorithm in menus.algorithms) showValue(fields.algorithm, choices.algorithm);
    fields.around.closest("label").hidden = !OUTLINES.some((name) => choices[name]);
    fields.silhouette.closest("label").hidden = !choices.shape && !choices.mask;
    fields.room_size.closest("label").hidden = !choices.dungeon;
    const own = menus.algorithms[choices.algorithm]?.options ?? [];
    for (const name of this.ownOptions) fields[name].closest("label").hidden = !own.includes(name);
    for (const option of fields.algorithm.options) {
      const { needs_rows, title } = menus.algorithms[option.value];
      option.disabled = needs_rows && !this.#hasRows(choices);
      option.text = option.disabled ? `${title} (full squares only)` : title;
    }

    const { sizes } = this.#grid(choices);
    const [width, height] = sidesOf(choices.size ?? "");
    showValue(fields.width, width);
    showValue(fields.height, height);
    fields.height.closest("label").hidden = sizes.length < 2;
    parts.across.textContent = sizes[0];
    this.#showShares();
    this.picker.draw(parts.favorites, "picture");
    for (const fold of this.form.querySelectorAll("details")) {
      const inside = [...fold.querySelectorAll("[name]")].map((field) => field.getAttribute("name") ?? "");
      fold.open ||= inside.some((name) => name !== "seed" && choices[name]);
    }
  }

  /**
   * Today's edition, if a link to that maze must carry it: if its outline is a picture or a text.
   * @type {(choices: Choices) => string}
   */
  editionOf({ text, mask, shape }) {
    return text || mask || (shape && !this.menus.geometric.includes(shape.toLowerCase())) ? this.menus.edition : "";
  }

  /** @param {Choices} choices Whether their seed gave another maze when their link was made. */
  isStale(choices) {
    return ![choices.edition, ""].includes(this.editionOf(choices));
  }

  /** @param {Choices} choices Refuse an old link, or a size in the form's own words. */
  check(choices) {
    if (this.isStale(choices)) {
      throw new Problem("this link was made by another version of mizmaze, whose picture and name mazes differ from today's");
    }
    if (!choices.size) return;
    const sides = sidesOf(choices.size);
    this.#grid(choices).sizes.forEach((/** @type {string} */ label, /** @type {number} */ i) => checkCount(label, sides[i]));
  }

  /**
   * @param {{algorithm: string, size: string, around: boolean}} board It may choose for itself.
   * @param {Choices} choices
   */
  showMade(board, { difficulty, size, around }) {
    const beside = "Such wide paths do not fit inside, so the maze goes beside it. A harder level may fit.";
    const sized = "The size that you typed counts for more. Empty it, and the level chooses one.";
    this.parts.caveat.textContent = difficulty && size ? sized : difficulty && board.around && !around ? beside : "";
    showValue(this.fields.algorithm, board.algorithm);
    [this.fields.width.placeholder, this.fields.height.placeholder] = sidesOf(board.size);
  }

  /** @param {string} name */
  #usual(name) {
    if (this.controls[name].type === "bool") return "false";
    return String({ braid: "0", weave: "0", language: this.language, pick: this.menus.picks[0] }[name] ?? (this.controls[name].usual || ""));
  }

  #showShares() {
    for (const [name, words] of [["braid", "fewer dead ends"], ["weave", "of the most"]]) {
      const share = Math.round(this.fields[name].value * 100);
      this.parts[name].textContent = this.fields[name].ariaValueText = share ? `${share}% ${words}` : "none";
    }
  }

  /** @param {import("./fields.js").Field} field */
  #changed(field) {
    const [name, value] = [field.name, valueOf(field)];
    if (name !== "width" && name !== "height") return this.#choose({ [name]: value === this.#usual(name) ? "" : value });
    const boxes = [this.fields.width, this.fields.height].slice(0, this.#grid(current().choices).sizes.length);
    // A whole size may be typed in either box. Otherwise no box may spill into the other.
    const own = (/** @type {HTMLInputElement} */ box) => valueOf(box).replace(TIMES, " ").trim();
    const whole = value.split(TIMES).map((side) => side.trim());
    const isWhole = whole.length === boxes.length && whole.every(Number);
    const sides = isWhole ? whole : boxes.map((box) => own(box) || (value && (box.placeholder || own(field))));
    this.#choose({ size: sides.some(Boolean) ? sides.join("x") : "" });
  }

  async #takePicture() {
    const [file] = this.parts.file.files;
    if (!file) return;
    await attempt(this.form, async (signal) => {
      const { width, data } = pixelsOf(await decode(file), this.menus.limits.outline_side);
      this.#choose(await get("outline", { width: String(width) }, { body: new Blob([data]), signal }));
    });
    this.parts.file.value = ""; // So that the same file can be chosen again.
  }

  /** @param {Choices} chosen Make these changes, and say what had to give way to them. */
  #choose(chosen) {
    const was = current().choices;
    const given = Object.keys(chosen).filter((name) => chosen[name]);
    /** @type {string[]} */
    const dropped = this.menus.clashes.flatMap((/** @type {string[]} */ pair) =>
      pair.filter((name, i) => was[name] && given.includes(pair[1 - i])),
    );
    for (const name of this.#grid({ ...was, ...chosen }).excludes) {
      if (chosen[name]) dropped.push("grid");
      else if (chosen.grid) dropped.push(name);
    }
    const now = { ...was, ...chosen, ...cleared(dropped) };
    const cannotCarve = this.menus.algorithms[now.algorithm]?.needs_rows && !this.#hasRows(now);
    if (now.algorithm && now.algorithm !== "puzzle" && (now.reveal || now.reveal_text)) {
      dropped.push(...(chosen.algorithm ? ["reveal", "reveal_text"] : ["algorithm"]));
    } else if (cannotCarve) dropped.push("algorithm");
    if (String(this.#grid(now).sizes) !== String(this.#grid(was).sizes)) dropped.push("size");

    const changes = { ...chosen, ...cleared(dropped) };
    if ("algorithm" in changes) Object.assign(changes, cleared(this.ownOptions));
    if (!now.dungeon && was.dungeon) changes.room_size = "";
    if (["size", "grid", "floors", "silhouette", "around", "dungeon", "sparse", "keys", ...DESIGNS, ...OUTLINES].some((name) => name in changes)) {
      Object.assign(changes, cleared(["start", "finish"]), (was.start || was.finish) && { ends: "1" });
    }
    if (DESIGNS.some((name) => chosen[name])) changes.ends = "1";
    if (["seed", ...OUTLINES].some((name) => name in changes)) changes.edition = this.editionOf(now);
    if (!OUTLINES.some((name) => now[name])) Object.assign(changes, cleared(["silhouette", "around"]));
    change(changes);

    const swapped = given.some((name) => OUTLINES.includes(name)) ? OUTLINES : [];
    const lost = [...new Set(dropped)].filter((name) => was[name] && !swapped.includes(name));
    const titles = lost.map((name) => (name === "algorithm" ? this.menus.algorithms[was.algorithm]?.title : this.controls[name].label));
    if (lost.length) notify(`${titles.join(" and ")} cannot go with ${this.controls[given[0]]?.label ?? "that"}, and was set aside.`);
  }

  /** @param {Choices} choices */
  #grid({ grid }) {
    return this.menus.about_grids[grid] ?? this.menus.about_grids[this.#usual("grid")];
  }

  /** @param {Choices} choices */
  #hasRows(choices) {
    return this.#grid(choices).tiled && ![...Object.keys(this.menus.transforms), ...OUTLINES, "dungeon"].some((name) => choices[name]);
  }
}

/** @param {string[]} names */
function cleared(names) {
  return Object.fromEntries(names.map((name) => [name, ""]));
}

/** @param {string} size */
function sidesOf(size) {
  const [width, ...rest] = size.split(TIMES);
  return [width, rest.length ? rest.join("x") : width];
}

/** @type {(name: string, value: string, title?: string) => HTMLElement} */
function tile(name, value, title) {
  const label = document.createElement("label");
  label.innerHTML = `<input type="radio"><svg><use href="icons.svg#${value || "dice"}"/></svg>`;
  Object.assign(label.children[0], { name, value });
  label.append(title || capitalized(value));
  return label;
}
