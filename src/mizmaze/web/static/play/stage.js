// A board in a viewport, with its ends and its solution.
import { disc, stroke } from "./board.js";
import { Layer } from "./scene.js";
import { INKS, palette } from "./theme.js";
import { Viewport, sizeCanvas } from "./viewport.js";

const QUICK = 24; // Patches that can be drawn afresh in every frame.
const LOW = 400; // Pixels of height.
const PAUSE = 150; // Milliseconds of stillness, after which more than that are drawn afresh.

export class Stage extends Viewport {
  board = null;
  route = null;
  solved = false;
  fitted = true;
  #layers = [];
  #whole = null; // Pictures of the walls and the solution: of all the maze, and the latest.
  #latest = null;
  #timer = 0;

  /** Show a board, and the ends in `route` if there is one. A `sheet` has a scene of its own. */
  show(board, route = null, solved = false, sheet = null) {
    // Pictures at the ends lie beyond the cells, and a phone has no room for blank paper.
    this.measure();
    const bounds = (this.height < LOW ? sheet?.inked : sheet?.bounds) ?? route?.bounds ?? board.bounds;
    const scene = (sheet ?? route)?.scene;
    const sameFrame = String(bounds) === String(this.bounds);
    if (board !== this.board || scene !== this.scene) {
      this.#layers = scene?.map((layer) => new Layer(layer)) ?? board.layers;
      for (const { image } of this.#layers) image?.addEventListener("load", () => this.redraw());
      this.#whole = null;
    }
    if (solved !== this.solved) this.#whole = null;
    Object.assign(this, { board, route, solved, bounds, scene, sheet });
    this.canvas.classList.toggle("on-paper", Boolean(sheet));
    if (!sameFrame) this.reset();
    this.redraw();
  }

  /** The view that shows the whole maze, clear of the zoom buttons. */
  #fit() {
    const { width, height } = this;
    const [left, top, right, bottom] = this.bounds;
    const padding = Math.min(width, height) / 20;
    const scale = Math.min(
      (width - padding) / (right - left + 1.8),
      (height - padding) / (bottom - top + 1.8),
      (width - 2 * this.covered) / (right - left + 0.5),
      width / 8,
    );
    const [x, y] = [(width - (left + right) * scale) / 2, (height - (top + bottom) * scale) / 2];
    return { scale, x, y };
  }

  reset() {
    if (!this.board || !this.width) return;
    Object.assign(this, this.#fit());
    this.scales = [this.scale, Math.max(this.scale, 120)];
    this.pan(0, 0);
  }

  resized() {
    this.#whole = this.#latest = null;
    if (this.fitted) this.reset();
    else this.scales[0] = Math.min(this.#fit().scale, this.scale);
  }

  /** Keep the maze from being dragged out of sight. */
  moved() {
    if (!this.board) return;
    this.fitted = this.scale <= this.scales[0] * 1.001;
    this.canvas.classList.toggle("fitted", this.fitted);
    if (this.fitted) return void Object.assign(this, this.#fit());
    const [left, top, right, bottom] = this.bounds.map((edge) => edge * this.scale);
    this.x = Math.min(Math.max(this.x, this.width / 2 - right), this.width / 2 - left);
    this.y = Math.min(Math.max(this.y, this.height / 2 - bottom), this.height / 2 - top);
  }

  draw(pen) {
    if (!this.board) return;
    const colors = palette();
    if (!this.tool.drawWalls) this.#drawWallsQuickly(pen, colors);
    place(pen, this);
    this.tool.drawWalls?.(pen, colors);
    this.tool.drawUnderMarks?.(pen, colors);
    this.#drawMarks(pen, colors, this.scale);
    this.tool.draw?.(pen, colors);
  }

  /** Draw the whole maze in dark ink, to fill a canvas for printing. */
  print(canvas) {
    const [left, top, right, bottom] = this.bounds;
    const [across, down] = [right - left + 2, bottom - top + 2];
    canvas.width = Math.ceil((3000 * across) / Math.max(across, down));
    canvas.height = Math.ceil((3000 * down) / Math.max(across, down));
    const pen = canvas.getContext("2d");
    const scale = canvas.width / across;
    place(pen, { scale, x: (1 - left) * scale, y: (1 - top) * scale });
    for (const layer of this.#lines) layer.paint(pen, INKS, scale);
    this.tool.print?.(pen);
    this.#drawMarks(pen, INKS, scale);
  }

  get #lines() {
    return this.#layers.filter(({ role, mark }) => !mark && (this.solved || role !== "solution"));
  }

  #inSight(parts, { scale, x, y }) {
    const within = (low, high, shift, room) =>
      (low - 1) * scale + shift < room && (high + 1) * scale + shift > 0;
    return parts.filter(
      ({ box: [left, top, right, bottom] }) =>
        within(left, right, x, this.width) && within(top, bottom, y, this.height),
    );
  }

  #picture({ scale, x, y }, colors, canvas = document.createElement("canvas")) {
    const picture = { scale, x, y, colors, canvas };
    const pen = sizeCanvas(canvas, this.width, this.height);
    place(pen, picture);
    for (const layer of this.#lines) {
      layer.paint(pen, colors, scale, this.#inSight(layer.patches, picture));
    }
    return picture;
  }

  /** While a large maze is moving, stretch pictures of its walls instead of drawing them. */
  #drawWallsQuickly(pen, colors) {
    const stamp = (picture) => {
      const zoom = this.scale / picture.scale;
      const [x, y] = [this.x - picture.x * zoom, this.y - picture.y * zoom];
      pen.clearRect(x, y, this.width * zoom, this.height * zoom);
      pen.drawImage(picture.canvas, x, y, this.width * zoom, this.height * zoom);
    };
    const renew = () => (this.#latest = this.#picture(this, colors, this.#latest?.canvas));
    clearTimeout(this.#timer);
    if (this.#whole?.colors !== colors) {
      this.#whole = this.#picture(this.#fit(), colors);
      this.#latest = null;
    }
    if (this.fitted) return stamp(this.#whole);
    const current = ["scale", "x", "y"].every((name) => this.#latest?.[name] === this[name]);
    if (current) return stamp(this.#latest);
    const few = this.#inSight(this.#lines.find(({ role }) => role === "walls")?.patches ?? [], this).length <= QUICK;
    if (few) return stamp(renew());
    stamp(this.#whole);
    if (this.#latest) stamp(this.#latest);
    this.#timer = setTimeout(() => (renew(), this.redraw()), PAUSE);
  }

  #drawMarks(pen, colors, scale) {
    for (const layer of this.#layers) {
      if (layer.mark) layer.paint(pen, colors, scale);
    }
    if (this.route && !this.sheet && scale < 10) {
      // The marks are specks at this size: a ring finds the start, and a square the finish.
      const reach = 8 / scale;
      const start = disc(new Path2D(), this.board.center(this.route.start), reach);
      stroke(pen, start, colors.start, 3 / scale);
      const finishes = new Path2D();
      for (const [x, y] of this.route.finishes.map((cell) => this.board.center(cell))) {
        finishes.rect(x - reach, y - reach, 2 * reach, 2 * reach);
      }
      stroke(pen, finishes, colors.finish, 3 / scale);
    }
  }
}

function place(pen, { scale, x, y }) {
  pen.transform(scale, 0, 0, scale, x, y);
}
