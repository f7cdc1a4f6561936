// @ts-check
// One maze, to make, watch or play.
import { change, isOn, only } from "./address.js";
import { Problem, attempt, remembering } from "./api.js";
import { Ends, SAME_CELL } from "./ends.js";
import { settle } from "./fields.js";
import { Keep } from "./keep.js";
import { showAlgorithm, showMeasures } from "./notes.js";
import { Board } from "./play/board.js";
import { Game } from "./play/game.js";
import { Stage } from "./play/stage.js";
import { Player } from "./player.js";
import { Printing } from "./printing.js";
import { RecipeForm } from "./recipe.js";

/** @typedef {Record<string, string>} Choices */

const PICTURES = ["start_picture", "finish_picture"];
const NEEDING_ENDS = ["trail", "dungeon", "sparse", "keys", ...PICTURES];
/** @type {Choices} */
const KEYS = {
  make: "Arrow keys move the view, and plus and minus zoom.",
  watch: "Space plays and pauses. Left and right step back and forward.",
  play: "Move with the arrow keys, or Q, E, Z and C for slants. H gives a hint.",
};

export class Studio {
  seeded = true;
  root = /** @type {HTMLElement} */ (document.getElementById("studio"));
  figures = /** @type {HTMLElement} */ (document.getElementById("measures"));
  renew = /** @type {HTMLElement} */ (document.getElementById("renew"));
  stage = new Stage(this.root.querySelector("canvas"));
  mode = "";
  /** @type {Choices} What the address holds, in the API's words. */
  choices = {};
  /** Whether the stage shows what the address holds. */
  isShown = false;
  #wasPlayed = false;
  #board = remembering("board", (data) => new Board(data));
  #route = remembering("route");
  #preview = remembering("preview");
  #film = remembering("film");
  #measures = remembering("measures");

  /** @param {any} menus */
  constructor(menus) {
    this.menus = menus;
    this.form = new RecipeForm(menus);
    this.ends = new Ends(this.stage);
    this.player = new Player(this.stage, menus.solvers, (/** @type {string} */ film) => change({ film }));
    this.game = new Game(this.stage, document.getElementById("game"));
    this.keep = new Keep(menus, this);
    this.printing = new Printing(this);
    this.renew.addEventListener("click", () => change({ edition: menus.edition, start: "", finish: "" }));
    this.form.form.addEventListener("keydown", ({ key, target }) => {
      const typed = target instanceof HTMLInputElement && key === "Enter";
      if (typed && this.mode === "play") this.stage.canvas.focus({ preventScroll: true });
    });
  }

  /** @type {(given: Choices, mode: string) => void} */
  enter(given, mode) {
    const { stage, root } = this;
    const needsEnds = NEEDING_ENDS.some((name) => given[name]);
    const solution = isOn(given.solution);
    const marked = Boolean(needsEnds || solution || isOn(given.ends) || given.start || given.finish);
    // Only Make shows the solution, so only there may a print or a download have it.
    const size = given.size?.replace(/^x|x$/, ""); // A side that is left empty follows the other.
    const choices = only({ ...given, size, ends: marked && "1", solution: solution && mode === "make" && "1" });
    if (mode === "play" && mode !== this.mode) stage.canvas.focus({ preventScroll: true });
    this.leave();
    Object.assign(this, { mode, choices });
    this.form.show({ ...choices, size: given.size });
    this.renew.hidden = !this.form.isStale(choices);
    this.ends.show(choices, needsEnds);
    this.keep.show(choices);
    this.printing.show(choices);
    for (const part of root.querySelectorAll("[data-mode]")) {
      if (part instanceof HTMLElement) part.hidden = !part.dataset.mode?.includes(mode);
    }
    stage.canvas.classList.toggle("steered", mode === "play");

    attempt(root, async (signal) => {
      try {
        await this.#load(signal);
      } catch (error) {
        if (choices === this.choices) this.#showFailure();
        throw error;
      }
    });
  }

  /** @param {AbortSignal} signal */
  async #load(signal) {
    const { stage, choices, mode } = this;
    const recipe = only(choices, this.form.names);
    const withEnds = { ...recipe, ...only(choices, ["start", "finish"]) };
    const look = mode === "play" ? only({ ...choices, language: this.#language(false) }, ["look", "language", ...PICTURES]) : {};
    const watched = choices.film ?? (choices.dungeon || choices.sparse ? Object.keys(this.menus.solvers)[0] : "carving");
    const solving = mode === "watch" && watched !== "carving";
    const needsRoute = mode === "play" || solving || (mode === "make" && choices.ends);

    this.form.check(choices);
    const board = await this.#board(recipe, signal);
    this.form.showMade(board, choices);
    showAlgorithm(this.menus.algorithms[board.algorithm]);
    const [route, film, sheet] = await Promise.all([
      needsRoute ? this.#route({ ...withEnds, ...look }, signal) : null,
      mode === "watch" && this.#film(solving ? { ...withEnds, film: watched } : recipe, signal),
      mode === "make" ? this.#preview(this.#query("pdf"), signal) : null,
    ])
      .then((answers) => (answers[0]?.steps === 0 && choices.start ? Promise.reject(new Problem(SAME_CELL)) : answers))
      .catch((error) => {
        if (mode === "make" && !signal.aborted) this.#showPlain(board);
        throw error;
      });

    stage.show(board, route, Boolean(choices.solution), sheet);
    if (this.#wasPlayed && mode !== "play") stage.reset(); // Play zooms in by itself, for a finger.
    this.#wasPlayed = mode === "play";
    stage.canvas.ariaLabel = `A ${board.grid} maze, size ${board.size}. ${KEYS[mode]}`;
    if (mode === "make") this.ends.take();
    if (mode === "watch") this.player.take(film, watched);
    if (mode === "play") this.game.take();
    this.keep.showCommand(board);
    this.root.classList.remove("failed");
    this.isShown = true;
    showMeasures(this.figures, await this.#measures({ ...withEnds, keep_walls: "1" }, signal));
  }

  /** @param {Board} board Its ends were refused, but others can be chosen on it. */
  #showPlain(board) {
    this.stage.show(board);
    this.ends.take();
    this.root.classList.remove("failed");
  }

  /** What is left of an earlier maze is not what the address says, so it goes. */
  #showFailure() {
    this.figures.replaceChildren();
    this.keep.showCommand(null);
    this.root.classList.toggle("failed", !this.isShown && this.stage.tool !== this.ends);
  }

  /**
   * The request for a file of this maze, with all that is typed so far. Every action starts here.
   * @param {string} format
   * @returns {Choices}
   */
  queryFor(format) {
    settle();
    const [start, finish] = [this.choices.start, this.choices.finish].map((end) => end?.match(/-?\d+/g)?.map(Number).join());
    this.form.check(this.choices);
    if (start && start === finish) throw new Problem(SAME_CELL);
    return this.#query(format);
  }

  /** @type {(format: string) => Choices} */
  #query(format) {
    const { choices } = this;
    // A game that is sent to a class should not come solved.
    const view = ["ends", "start", "finish", ...(format !== "html" && this.menus.formats[format].solved ? ["solution"] : [])];
    const names = [...this.form.names, ...view, ...this.menus.formats[format].heeds];
    const keep_walls = (choices.start || choices.finish) && "1";
    const plain = !choices.ends && "1"; // A download is what the stage shows.
    const language = this.#language(format === "html" || Boolean(format === "pdf" && choices.ends));
    return only({ ...choices, keep_walls, plain, language, paper: this.printing.paper }, [...names, "keep_walls", "plain"]);
  }

  /** @param {boolean} hasWords Whether there are any but the floors' names. The API refuses a needless language. */
  #language(hasWords) {
    const language = this.choices.language ?? this.form.language;
    const hasSheets = Object.keys(this.choices).some((name) => this.menus.transforms[name] === "sheets");
    return (hasWords || hasSheets) && language !== "en" ? language : "";
  }

  leave() {
    this.player.pause();
    this.game.pause();
    this.stage.tool = {};
    Object.assign(this, { mode: "", isShown: false });
  }
}
