// The world's explorer. Places are BigInts; the view counts ordinary numbers from one of them.
import { amend, change, current } from "./address.js";
import { Problem, attempt, remembering } from "./api.js";
import { CLICK, addOptions, count, partsOf } from "./dom.js";
import { SAME_CELL, drawChosen, star } from "./ends.js";
import { onChange, settle, showValue } from "./fields.js";
import { fill, stroke } from "./play/board.js";
import { palette } from "./play/theme.js";
import { Viewport } from "./play/viewport.js";
import { Tiles } from "./tiles.js";

const USUAL_SCALE = 14;
const MOVES = { N: [0, -1], E: [1, 0], S: [0, 1], W: [-1, 0] };

export class World extends Viewport {
  seeded = true;
  scales = [3, 80];
  #way = remembering("world/way");
  #anchor = [0n, 0n];
  #ends = [];
  #points = [];
  #timer = 0;

  constructor({ algorithms }) {
    const root = document.getElementById("world");
    super(root.querySelector("canvas"));
    Object.assign(this, { root, parts: partsOf(root) });
    const form = root.querySelector("form");
    const fields = (this.fields = form.elements);
    const names = Object.keys(algorithms).filter((name) => !algorithms[name].needs_rows);
    addOptions(fields.algorithm, names, (name) => algorithms[name].title);
    onChange(form, ({ name, value }) => {
      // Commas may mark thousands. Any other is a decimal point, and must not part x from y.
      const at = [fields.x, fields.y].map((box) => box.value.trim().replace(/,(?=\d{3}\b)/g, "").replaceAll(",", "."));
      change(name.length > 1 ? { [name]: value.trim() } : { at: at.join() });
    });
    form.addEventListener("submit", settle);
    this.parts.far.addEventListener("click", () => change({ at: [farAway(), farAway()].join() }));
    this.parts.clear.addEventListener("click", () => {
      change({ start: "", finish: "" });
      this.canvas.focus({ preventScroll: true }); // The button has gone.
    });
    const chooseMiddle = () => (this.#choose(this.#middle), true);
    this.tool = {
      tap: (point) => this.#choose(this.#cellAt(point)),
      key: ({ key }) => key === "Enter" && chooseMiddle(),
    };
  }

  enter({ seed, algorithm = "backtracker", at = "0,0", zoom, start, finish }) {
    clearTimeout(this.#timer);
    const [x, ...y] = at.split(",");
    for (const [name, value] of Object.entries({ seed, x, y: y.join() })) showValue(this.fields[name], value);
    this.fields.algorithm.value = algorithm;
    this.parts.clear.hidden = !start;
    this.#points = [];
    this.#say(start ? "Now choose the finish." : `${CLICK} two cells to see the way between them.`);
    this.measure();
    let arrived = false; // Trying again must leave the view where the user has since moved it.
    attempt(this.root, async (signal) => {
      if (!arrived) this.#goTo({ seed, algorithm }, at, zoom, [start, finish]);
      arrived = true;
      if (this.#ends.length < 2) return;
      this.#say("Two cells are chosen.");
      const [from, to] = this.#ends.map(String);
      if (from === to) throw new Problem(SAME_CELL);
      const { steps, moves } = await this.#way({ seed, algorithm, start: from, finish: to }, signal);
      let [x, y] = this.#centreOf(this.#ends[0]);
      this.#points = [
        [x, y],
        ...Array.from(moves, (m) => [(x += MOVES[m][0]), (y += MOVES[m][1])]),
      ];
      this.#say(`The one way between them is ${count(steps, "step")}.`);
      this.redraw();
    });
  }

  #goTo(world, at, zoom, ends) {
    const { tiles } = this;
    this.tiles = null; // A place that is refused shows nothing.
    this.#ends = [];
    this.redraw();
    const place = readPlace(at);
    this.#ends = ends.filter(Boolean).map(readPlace);
    this.tiles = tiles;
    if (tiles?.isOf(world.seed, world.algorithm) && String(place) === String(this.#middle)) return;
    tiles?.stop();
    this.#anchor = place;
    this.tiles = new Tiles(world, place, () => this.redraw());
    this.scale = Math.min(Math.max(Number(zoom) || USUAL_SCALE, this.scales[0]), this.scales[1]);
    this.centreOn([0.5, 0.5]);
  }

  #say(news) {
    this.parts.news.textContent = news;
  }

  #cellAt(point) {
    return point.map((part, i) => this.#anchor[i] + BigInt(Math.floor(part)));
  }

  #centreOf(cell) {
    return cell.map((part, i) => Number(part - this.#anchor[i]) + 0.5);
  }

  get #middle() {
    return this.#cellAt(this.toPaper([this.width / 2, this.height / 2]));
  }

  #choose(cell) {
    if (!this.tiles) return;
    this.#notePlace();
    if (this.#ends.length !== 1) change({ start: String(cell), finish: "" });
    else if (String(cell) !== String(this.#ends[0])) change({ finish: String(cell) });
  }

  reset() {
    this.zoom(USUAL_SCALE / this.scale);
  }

  moved() {
    if (!this.tiles) return;
    ["x", "y"].forEach((name, i) => showValue(this.fields[name], String(this.#middle[i])));
    const address = location.hash;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => location.hash === address && this.#notePlace(), 200);
  }

  #notePlace() {
    if (current().name !== "world") return;
    amend({ at: String(this.#middle), zoom: String(Math.round(this.scale)) });
  }

  draw(pen) {
    const colors = palette();
    this.canvas.ariaBusy = Boolean(this.tiles?.draw(pen, this, colors));
    // In the screen's own pixels, since a canvas's transform is too coarse for far places.
    const line = new Path2D();
    let joined = false;
    for (const point of this.#points) {
      const [x, y] = this.toScreen(point);
      const near = Math.max(-x, -y, x - this.width, y - this.height) < 2 * this.scale;
      if (near) line[joined ? "lineTo" : "moveTo"](x, y);
      joined = near;
    }
    stroke(pen, line, colors.solution, Math.max(0.3 * this.scale, 1.5));
    const [start, finish] = this.#ends.map((cell) => this.toScreen(this.#centreOf(cell)));
    if (start) drawChosen(pen, colors, start, 1);
    if (finish) fill(pen, star(finish, 12), colors.finish);
    if (this.canvas.matches(":focus-visible")) {
      const [x, y] = this.toScreen(this.#centreOf(this.#middle));
      Object.assign(pen, { strokeStyle: colors.solution, lineWidth: 2 });
      pen.strokeRect(x - this.scale / 2, y - this.scale / 2, this.scale, this.scale);
    }
  }
}

/** Two whole numbers, each in digits or as a power such as 10^30 or 2e18. */
function readPlace(text) {
  const parts = text.replaceAll("−", "-").replace(/\s/g, "").split(",");
  const found = parts.map((part) => part.match(/^(-?)(\d+)(?:([e^])\+?(\d{1,3}))?$/i));
  if (found.length !== 2 || found.includes(null)) {
    throw new Problem("give x and y as whole numbers, such as -250 or 10^30");
  }
  return found.map(([, minus, digits, mark, power = 0]) => {
    const [base, exponent] = [BigInt(digits), BigInt(power)];
    return (minus ? -1n : 1n) * (mark === "^" ? base ** exponent : base * 10n ** exponent);
  });
}

function farAway() {
  const [high, low] = crypto.getRandomValues(new BigUint64Array(2));
  return (((high << 64n) | low) % (2n * 10n ** 30n)) - 10n ** 30n;
}
