// Downloads, printing, and the command that makes the same maze.
import { only } from "./address.js";
import { ask, attempt, save } from "./api.js";
import { element, partsOf, showCommand } from "./dom.js";
import { RECIPE } from "./recipe.js";

const USUAL = ["png", "svg", "pdf", "html", "gif"];

export class Keep {
  constructor(menus, stage) {
    this.formats = menus.formats;
    this.root = document.getElementById("keep");
    this.parts = partsOf(this.root);
    this.parts.print.addEventListener("click", () => print());
    const [canvas, caption] = document.querySelector(".printed").children;
    addEventListener("beforeprint", () => {
      if (!stage.board) return;
      stage.print(canvas);
      caption.textContent = stage.board.command;
    });
  }

  show(board, choices) {
    const { parts, formats } = this;
    const query = only(choices, [...RECIPE, "ends", "solution", "start", "finish"]);
    const names = Object.keys(formats).filter(
      (name) => board.grid === "square" || !formats[name].square_only,
    );
    const item = (name, className, ...label) =>
      element("li", {}, this.#link(name, query, className, label));
    parts.usual.replaceChildren(...USUAL.map((name) => item(name, "button", name.toUpperCase())));
    parts.others.replaceChildren(
      ...names
        .filter((name) => !USUAL.includes(name))
        .map((name) => item(name, "", element("b", {}, `.${name}`), formats[name].about)),
    );
    const places = ["start", "finish"].filter((name) => choices[name]);
    const view = places.map((name) => `--${name} ${choices[name].replace(/[^\d,-]/g, "")}`);
    if (choices.solution) view.push("--solution");
    else if (choices.ends && !places.length) view.push("--ends");
    showCommand(parts.command, [board.command, ...view, "-o maze.png"].join(" "));
  }

  #link(name, choices, className, label) {
    // A game that is sent to a class should not come solved.
    const query = name === "html" ? only({ ...choices, solution: "" }) : choices;
    const href = `api/maze.${name}?${new URLSearchParams(query)}`;
    const title = `Download: ${this.formats[name].about}`;
    const link = element("a", { href, className, title }, ...label);
    link.addEventListener("click", (event) => {
      event.preventDefault(); // So that a refusal is shown here, and not saved as the file.
      attempt(this.root, async () => save(await ask(`maze.${name}`, query)));
    });
    return link;
  }
}
