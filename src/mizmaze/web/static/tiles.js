// The squares of the world that have been fetched, and the fetching of those in sight.
import { Problem, get, report } from "./api.js";
import { stroke } from "./play/board.js";
import { Lines } from "./play/scene.js";

const SIDE = 128; // Cells.
const AT_ONCE = 3; // Requests, so that a long drag does not queue up places already passed.
const KEPT = 100;
const PICTURED = 8; // Below this many pixels to a cell, a tile is drawn once and then stretched.

export class Tiles {
  #tiles = new Map(); // The least lately seen come first.
  #waiting = 0;
  #failed = false;
  #requests = new AbortController();

  /** Tiles count from the cell `anchor`. `arrived` is called when there is more to draw. */
  constructor(world, anchor, arrived) {
    Object.assign(this, { world, anchor, arrived });
  }

  /** Whether these tiles will serve for that world. */
  isOf(seed, algorithm) {
    return seed === this.world.seed && algorithm === this.world.algorithm && !this.#failed;
  }

  /** Give up the tiles that are still to come. */
  stop() {
    this.#requests.abort();
  }

  /** Draw the tiles in sight, and say whether any of them is still to come. */
  draw(pen, view, colors) {
    const corners = [
      [0, 0],
      [view.width, view.height],
    ];
    const [[left, top], [right, bottom]] = corners.map((corner) =>
      view.toPaper(corner).map((part) => Math.floor(part / SIDE)),
    );
    let missing = false;
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const tile = this.#tile(x, y);
        if (tile?.walls) drawTile(pen, view, tile, [x * SIDE, y * SIDE], colors.wall);
        else missing = true;
      }
    }
    return missing && !this.#failed;
  }

  #tile(x, y) {
    const key = `${x},${y}`;
    const free = this.#waiting < AT_ONCE && !this.#failed;
    const tile = this.#tiles.get(key) ?? (free ? this.#fetch(x, y) : null);
    this.#tiles.delete(key);
    if (tile) this.#tiles.set(key, tile);
    if (this.#tiles.size > KEPT) this.#tiles.delete(this.#tiles.keys().next().value);
    return tile;
  }

  #fetch(x, y) {
    const tile = {};
    const at = [x, y].map((part, i) => this.anchor[i] + BigInt(part * SIDE)).join();
    this.#waiting += 1;
    const retry = () => ((this.#failed = false), this.arrived());
    get("world", { ...this.world, at, size: String(SIDE), walls: "1" }, this.#requests)
      .then(({ walls }) => (tile.walls = new Lines(walls).path()))
      .catch((error) => {
        this.#failed = true;
        this.#tiles.delete(`${x},${y}`);
        if (error instanceof Problem) report(error, this, retry);
      })
      .finally(() => ((this.#waiting -= 1), this.arrived()));
    return tile;
  }
}

function drawTile(pen, view, tile, [x, y], color) {
  if (view.scale < PICTURED) {
    // On whole pixels, or a seam shows between two pictures.
    const [left, top] = view.toScreen([x, y]).map(Math.round);
    const [right, bottom] = view.toScreen([x + SIDE, y + SIDE]).map(Math.round);
    pen.drawImage(picture(tile, color), left, top, right - left, bottom - top);
    return;
  }
  pen.save();
  pen.transform(view.scale, 0, 0, view.scale, ...view.toScreen([x, y]));
  stroke(pen, tile.walls, color, 0.14, "square");
  pen.restore();
}

function picture(tile, color) {
  if (tile.color !== color) {
    tile.color = color;
    tile.picture = new OffscreenCanvas(SIDE * 6, SIDE * 6);
    const pen = tile.picture.getContext("2d");
    pen.transform(6, 0, 0, 6, 0.5, 0.5);
    stroke(pen, tile.walls, color, 1 / 6, "square");
  }
  return tile.picture;
}
