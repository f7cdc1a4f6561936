// A film from the server, wound to any step and drawn. drawing/films/film.py explains the numbers.
import { disc, fill, stroke, trace } from "./play/board.js";
import { Lines, unpack } from "./play/scene.js";

const [SHADE, THREAD, SET] = [6, 9, 12];
const PASSAGES = (1 << SHADE) - 1;
const [SOLID, HELD, DROPPED, WAY] = [1, 2, 3, 5];
export const SHADES = [null, "solid", "held", "dropped", "focus", "spent"];
export const SIGNS = { [HELD]: "•", [DROPPED]: "×", [WAY]: "━" };

const HUES = 24;
const WALL = 0.125;
const TUBE = 0.56; // The width of a weave's passages.

export class Film {
  at = 0; // How many steps have been played.
  #played = 0; // And how many changes.

  constructor(data) {
    this.data = data;
    this.looks = unpack(data.first, Int32Array);
    this.changes = unpack(data.changes, Int32Array);
    this.steps = unpack(data.steps, Int32Array);
    this.walls = new Lines(data.walls);
    this.edge = new Lines(data.walls.edge).path();
    this.ink = new Lines(data.walls.ink).path();
    this.owners = [unpack(data.walls.cells, Int32Array), unpack(data.walls.sides)];
    this.length = this.steps.length / 5;
  }

  get step() {
    if (!this.at) return { caption: "Ready", end: 0 };
    const [caption, cell, other, count, end] = this.steps.subarray(5 * this.at - 5, 5 * this.at);
    return { caption: this.data.captions[caption], rule: this.data.rules[caption], cell, other, count, end };
  }

  wind(to) {
    const { looks, changes } = this;
    this.at = Math.min(Math.max(to, 0), this.length);
    const { end } = this.step;
    let i = this.#played;
    for (; i < end; i++) looks[changes[3 * i]] = changes[3 * i + 2];
    for (; i > end; i--) looks[changes[3 * i - 3]] = changes[3 * i - 2];
    this.#played = end;
  }

  /** The floor, the walls, and the signs that say by shape what the floor says by colour. */
  draw(pen, colors, stage) {
    const { board, scale } = stage;
    const floors = new Map();
    const [dots, crosses, threads, way] = Array.from({ length: 4 }, () => new Path2D());
    const numbered = [];
    const tubes = new Map(); // A weave has those for walls, so that one can pass under another.
    for (const cell of board.cells) {
      const [x, y] = board.center(cell);
      const [across, down] = stage.toScreen([x, y]);
      const beyond = Math.max(-across, -down, across - stage.width, down - stage.height);
      if (beyond > 2 * scale) continue;
      const look = this.looks[cell];
      const [shade, thread, set] = [(look >> SHADE) & 7, (look >> THREAD) & 7, look >> SET];
      const color = set ? setColor(set) : colors[SHADES[shade]];
      if (this.data.walls.tubes && (look & PASSAGES || shade !== SOLID)) traceTube(pathFor(tubes, color), board, cell, look);
      else if (color) board.traceCell(pathFor(floors, color), cell);
      if (thread) board.traceStep(shade === WAY ? way : threads, cell, thread - 1);
      else if (shade === HELD) disc(dots, [x, y], 0.13);
      else if (shade === DROPPED) cross(crosses, x, y);
      if (set && scale >= 14) numbered.push([set, across, down]);
    }
    for (const [color, path] of floors) fill(pen, path, color);
    const [cells, sides] = this.owners;
    const standing = this.walls.path((wall) => !((this.looks[cells[wall]] >> sides[wall]) & 1));
    standing.addPath(this.edge);
    if (this.data.walls.tubes) drawTubes(pen, colors, tubes);
    else stroke(pen, standing, colors.wall, WALL, board.slanted ? "round" : "square");
    fill(pen, this.ink, colors.wall);
    stroke(pen, crosses, colors.thread, 0.05);
    stroke(pen, threads, colors.thread, 0.13);
    stroke(pen, way, colors.solution, 0.26);
    fill(pen, dots, colors.thread);
    drawNumbers(pen, colors, scale, numbered);
  }

  /** The cell that the algorithm stands on, or the wall that it is looking at. */
  drawHead(pen, colors, { board, scale }) {
    const { cell, other } = this.step;
    if (!cell) return;
    const center = other ? board.gate(cell, board.sideTo(cell, other)) : board.center(cell);
    const head = disc(new Path2D(), center, Math.max(0.27, 4 / scale));
    if (!other) fill(pen, head, colors.paper);
    stroke(pen, head, colors.thread, Math.max(0.14, 2 / scale));
  }
}

function pathFor(paths, color) {
  if (!paths.has(color)) paths.set(color, new Path2D());
  return paths.get(color);
}

function traceTube(path, board, cell, look) {
  const center = board.center(cell);
  trace(path, [center, [center[0] + 0.01, center[1]], center, [center[0] + 0.01, center[1]]]); // Its joins make a round end.
  for (const side of board.sides) if ((look >> side) & 1) trace(path, [center, board.gate(cell, side)]);
}

function drawTubes(pen, colors, tubes) {
  for (const path of tubes.values()) stroke(pen, path, colors.wall, TUBE + 1.5 * WALL, "butt");
  for (const [color, path] of tubes) {
    stroke(pen, path, colors.paper, TUBE, "butt");
    if (color) stroke(pen, path, color, TUBE, "butt");
  }
}

function setColor(set) {
  return `hsl(${(set % HUES) * 222.5} 70% 55% / 0.42)`; // The golden angle keeps hues apart.
}

function cross(path, x, y) {
  for (const lean of [-0.1, 0.1]) {
    trace(path, [
      [x - 0.1, y - lean],
      [x + 0.1, y + lean],
    ]);
  }
}

function drawNumbers(pen, colors, scale, numbered) {
  pen.save();
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  Object.assign(pen, { fillStyle: colors.wall, textAlign: "center", textBaseline: "middle" });
  pen.font = `${Math.max(scale * 0.4, 8)}px FiraGO, sans-serif`;
  for (const [set, x, y] of numbered) pen.fillText(set, x, y, scale * 0.75);
  pen.restore();
}
