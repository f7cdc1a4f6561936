// The form that chooses a maze.
import { change } from "./address.js";
import { addOptions, onChange } from "./dom.js";

export const RECIPE =
  "size algorithm seed grid shape text braid rooms difficulty join down pick".split(" ");

const USUAL = { algorithm: "backtracker", grid: "square", braid: "0", pick: "newest" };
const OWN_OPTIONS = { join: "", down: "", pick: "" };

export class RecipeForm {
  constructor(menus) {
    this.menus = menus;
    this.form = document.getElementById("recipe");
    const fields = (this.fields = this.form.elements);
    const { algorithms } = menus;
    addOptions(fields.algorithm, Object.keys(algorithms), (name) => algorithms[name].title);
    addOptions(fields.shape, menus.shapes);
    addOptions(fields.difficulty, menus.difficulties);
    addOptions(fields.pick, menus.picks);
    for (const name of ["join", "down"]) fields[name].placeholder = menus.chances[name];
    fields.braid.addEventListener("input", () => this.#showLoops());
    onChange(this.form, (field) => change(this.#changes(field)));
  }

  show(choices) {
    const { fields, form } = this;
    this.choices = choices;
    for (const name of RECIPE.filter((each) => each in fields)) {
      this.#set(fields[name], choices[name] ?? USUAL[name] ?? "");
    }
    for (const part of form.querySelectorAll("[data-for]")) {
      part.hidden = part.dataset.for !== choices.algorithm;
    }
    for (const option of fields.algorithm.options) {
      const { needs_rows, title } = this.menus.algorithms[option.value];
      option.disabled = needs_rows && !hasRows(choices);
      option.text = option.disabled ? `${title} (full squares only)` : title;
    }
    fields.height.closest("label").hidden = choices.grid === "polar";
    document.getElementById("width-name").textContent =
      choices.grid === "polar" ? "Rings" : "Width";
    this.#showLoops();
  }

  /** The size is known only from the maze, which chooses its own if none was given. */
  showSize(board) {
    const [width, height = width] = board.size.split("x");
    this.#set(this.fields.width, width);
    this.#set(this.fields.height, height);
  }

  /** Set a field, unless the user has begun to type in it meanwhile. */
  #set(field, value) {
    if (field !== document.activeElement || field.value === field.shown) field.value = value;
    field.shown = value;
  }

  #showLoops() {
    const share = Math.round(this.fields.braid.value * 100);
    const text = share ? `${share}% fewer dead ends` : "none";
    document.getElementById("loops").textContent = this.fields.braid.ariaValueText = text;
  }

  /** A field's new value, and whatever must give way to it. */
  #changes(field) {
    const { name, value } = field;
    const { width, height } = this.fields;
    const was = this.choices;
    field.shown = value;
    let changes = { [name]: value.trim() === USUAL[name] ? "" : value.trim() };
    if (name === "width" || name === "height") {
      const sides = was.grid === "polar" ? [width.value] : [width.value, height.value];
      changes = { size: sides.every(Boolean) ? sides.join("x") : "" };
    }
    if (name === "shape") changes.text = "";
    if (name === "text") changes.shape = "";
    if (name === "algorithm") Object.assign(changes, OWN_OPTIONS);
    const now = { ...was, ...changes };
    const reshaped =
      (now.text ?? "") !== (was.text ?? "") || Boolean(now.shape) !== Boolean(was.shape);
    const regridded = name === "grid" && (now.text || [now.grid, was.grid].includes("polar"));
    if (reshaped || regridded) changes.size = "";
    if (["size", "grid", "shape", "text"].some((each) => each in changes)) {
      Object.assign(changes, { start: "", finish: "" });
    }
    if (this.menus.algorithms[now.algorithm]?.needs_rows && !hasRows(now)) {
      Object.assign(changes, OWN_OPTIONS, { algorithm: "" });
    }
    return changes;
  }
}

function hasRows({ grid, shape, text }) {
  return (grid || "square") === "square" && !shape && !text;
}
