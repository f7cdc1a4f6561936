// Eller's stream: rows are fetched as they come into sight, until the maze is closed.
import { addressOf, amend, change } from "./address.js";
import { attempt, get } from "./api.js";
import { count, number, partsOf, showCommand, stillness } from "./dom.js";
import { checkCount, onChange, settle, showValue } from "./fields.js";
import { stroke } from "./play/board.js";
import { Lines } from "./play/scene.js";
import { palette } from "./play/theme.js";
import { Viewport } from "./play/viewport.js";

const BAND = 64; // Rows to a request.
const PACE = 0.045; // Pixels to a millisecond, when it rolls by itself.
const EDGE = 20; // Pixels round the maze.

export class Scroll extends Viewport {
  seeded = true;
  #bands = []; // Each has its walls, and the stream's state after them.
  #loading = null; // The bands that a request is out for.
  #frame = 0;
  #wasRolling = false;

  constructor(menus) {
    const root = document.getElementById("scroll");
    super(root.querySelector("canvas"), { zooms: false });
    Object.assign(this, { root, limits: menus.limits, parts: partsOf(root) });
    this.form = root.querySelector("form");
    onChange(this.form, ({ name, value }) => change({ [name]: value.trim(), height: "" }));
    this.parts.roll.addEventListener("click", () => this.#roll(!this.#frame));
    this.parts.close.addEventListener("click", () => this.#close());
    this.tool = { key: ({ key }) => key === " " && (this.#roll(!this.#frame), true) };
  }

  enter({ width = innerWidth > 760 ? "40" : "16", seed, height }) {
    amend({ width });
    const rows = /^\d+$/.test(height) ? Number(height) || Infinity : Infinity;
    const same = width === this.columns && seed === this.seed && rows === this.rows;
    Object.assign(this, { columns: width, seed, rows });
    showValue(this.form.elements.width, width);
    showValue(this.form.elements.seed, seed);
    this.#loading = null;
    this.measure();
    if (!same) [this.#bands, this.y] = [[], EDGE];
    this.resized();
    this.#describe();
    this.#roll(same ? this.#wasRolling : !stillness.matches);
  }

  leave() {
    this.#wasRolling = Boolean(this.#frame);
    this.#roll(false);
  }

  resized() {
    const top = (this.y - EDGE) / this.scale;
    this.scale = Math.min((this.width - 2 * EDGE) / Math.max(Number(this.columns) || 1, 1), 40);
    this.y = top * this.scale + EDGE;
    this.pan(0, 0);
  }

  wheeled(pixels) {
    this.pan(0, -pixels);
  }

  /** How many rows have come into sight. */
  get #seen() {
    return Math.min(Math.ceil((this.height - this.y) / this.scale), this.rows);
  }

  moved() {
    if (!this.seed || this.root.hidden) return;
    const made = Math.min(this.#bands.length * BAND, this.rows);
    const lowest = this.height - made * this.scale - (made === this.rows ? 3 * EDGE : 0);
    if (made === this.rows && this.y <= lowest) this.#roll(false);
    this.x = (this.width - this.columns * this.scale) / 2;
    this.y = Math.min(Math.max(this.y, lowest), EDGE);
    this.parts.rows.textContent = number(made ? this.#seen : 0);
    if (made < Math.min(this.#seen + BAND / 2, this.rows)) this.#fetchBand();
  }

  #fetchBand() {
    const bands = this.#bands;
    if (this.#loading === bands) return;
    this.#loading = bands;
    const left = this.rows - bands.length * BAND;
    const from = bands.length
      ? { state: bands.at(-1).state }
      : { width: this.columns, seed: this.seed };
    const body = JSON.stringify({
      ...from,
      rows: left > BAND ? BAND : left - 1,
      finish: left <= BAND,
      walls: true,
    });
    // After a failure #loading stays set, so that nothing asks over and over until it is retried.
    attempt(this.root, async (signal) => {
      checkCount("Width", this.columns);
      const { walls, state } = await get("stream", {}, { body, signal }).catch((error) => {
        if (!signal.aborted) this.#roll(false);
        throw error;
      });
      bands.push({ walls: new Lines(walls).path(), state });
      this.#loading = null;
      this.#describe();
      this.pan(0, 0);
    });
  }

  /** End the maze at the last row in sight, which is made again by the last-row rule. */
  #close() {
    settle();
    if (!this.#bands.length) return;
    this.rows = Math.max(this.#seen, 1);
    this.#bands = this.#bands.slice(0, Math.floor((this.rows - 1) / BAND));
    amend({ height: String(this.rows) });
    this.#describe();
    this.#fetchBand();
    this.#roll(true);
    this.canvas.focus({ preventScroll: true });
  }

  #describe() {
    const { parts, columns, rows, seed, limits } = this;
    const [begun, closed] = [this.#bands.length > 0, rows < Infinity];
    const height = closed ? ` --height ${rows}` : "";
    showCommand(parts.command, begun ? `mizmaze stream --width ${columns}${height} --seed ${seed}` : "");
    const fits = rows <= limits.side && columns * rows <= limits.cells;
    const most = `Make takes only ${number(limits.side)} rows and ${number(limits.cells)} cells; the command writes all of it.`;
    const made = `Closed: a perfect maze of ${count(columns * rows, "cell")}. ${fits ? "" : most}`;
    parts.news.textContent = !begun ? "" : closed ? made : "Scroll or drag, for as long as you like.";
    parts.close.disabled = closed || !begun;
    parts.open.hidden = !fits || !begun;
    parts.open.href = addressOf("make", { algorithm: "eller", size: `${columns}x${rows}`, seed });
  }

  #roll(rolling) {
    cancelAnimationFrame(this.#frame);
    let last = performance.now();
    const tick = (now) => {
      this.#frame = requestAnimationFrame(tick);
      const pace = this.rows < Infinity ? 3 * PACE : PACE;
      if (!this.#loading || this.#seen < this.#bands.length * BAND) {
        this.pan(0, -pace * Math.min(now - last, 100));
      }
      last = now;
    };
    this.#frame = rolling ? requestAnimationFrame(tick) : 0;
    this.parts.roll.textContent = rolling ? "Pause" : "Roll on";
  }

  draw(pen) {
    const first = Math.max(Math.floor(-this.y / this.scale / BAND), 0);
    const inSight = this.#bands.slice(first, Math.ceil(this.#seen / BAND));
    pen.transform(this.scale, 0, 0, this.scale, this.x, this.y + first * BAND * this.scale);
    for (const { walls } of inSight) {
      stroke(pen, walls, palette().wall, 0.14, "square");
      pen.translate(0, BAND);
    }
  }
}
