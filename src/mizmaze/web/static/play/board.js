// @ts-check
// A maze's cells on any grid: where they lie and how they join. formats/board.py makes the data.
import { Layer, Lines, unpack } from "./scene.js";

/**
 * @typedef {number[]} Point
 * @typedef {"passages" | "steps" | "centers" | "turns" | "kinds" | "positions"} Packed
 * @typedef {Record<Packed, string> & {
 *   origin: string[], stairs: number[], shapes: Point[][][], regions: import("./scene.js").PackedLines & {cells: string},
 *   scene: import("./scene.js").PackedLayer[]
 * }} BoardData
 */

const OUTSIDE = 128;

export class Board {
  /** @param {BoardData} data */
  constructor(data) {
    Object.assign(this, data);
    this.origin = data.origin;
    this.shapes = data.shapes;
    this.stairs = data.stairs; // The sides that lead up and down, if there are floors.
    this.layers = data.scene.map((layer) => new Layer(layer));
    this.passages = unpack(data.passages);
    this.steps = unpack(data.steps, Int32Array);
    this.centers = unpack(data.centers, Float32Array);
    this.turns = unpack(data.turns, Float32Array);
    this.kinds = unpack(data.kinds, Uint32Array);
    this.positions = unpack(data.positions, Int32Array);
    /** @type {Map<number, Point[][]>} The outlines of the cells that a curve cuts. */
    this.regions = new Map();
    const [owners, rings] = [unpack(data.regions.cells, Int32Array), new Lines(data.regions).each()];
    owners.forEach((cell, i) => this.regions.set(cell, [...(this.regions.get(cell) ?? []), rings[i]]));
    this.sides = [...this.shapes[0].keys()];
    this.cells = [...this.passages.keys()].filter((cell) => this.passages[cell] < OUTSIDE);
  }

  /** @type {(cell: number, side: number) => number} */
  across(cell, side) {
    const row = this.steps.length > this.sides.length ? cell * this.sides.length : 0;
    return cell + this.steps[row + side];
  }

  /** @type {(cell: number, other: number) => number | undefined} */
  sideTo(cell, other) {
    return this.sides.find((side) => this.across(cell, side) === other);
  }

  /** @param {number} cell */
  openSides(cell) {
    return this.sides.filter((side) => (this.passages[cell] >> side) & 1);
  }

  /** @param {number} cell */
  center(cell) {
    return [this.centers[2 * cell], this.centers[2 * cell + 1]];
  }

  /**
   * A cell's position as users write it.
   * @param {number} cell
   */
  name(cell) {
    const first = this.origin.length * cell;
    return this.origin.map((from, i) => BigInt(from) + BigInt(this.positions[first + i])).join();
  }

  /** @type {(cell: number, point: Point) => number} */
  distance(cell, [x, y]) {
    return Math.hypot(this.centers[2 * cell] - x, this.centers[2 * cell + 1] - y);
  }

  /**
   * The cell under a point on paper, if there is one.
   * @param {Point} point
   */
  cellAt(point) {
    const near = this.cells.filter((cell) => this.distance(cell, point) < 1);
    return near.sort((a, b) => this.distance(a, point) - this.distance(b, point))[0];
  }

  /**
   * The points along one side of a cell.
   * @type {(cell: number, side: number) => Point[]}
   */
  side(cell, side) {
    const [x, y] = this.center(cell);
    const cos = Math.cos(this.turns[cell]);
    const sin = Math.sin(this.turns[cell]);
    const points = this.shapes[this.kinds[cell]][side];
    return points.map(([u, v]) => [x + u * cos - v * sin, y + u * sin + v * cos]);
  }

  /**
   * The middle of a side, through which a line to the next cell touches no wall.
   * @type {(cell: number, side: number) => Point}
   */
  gate(cell, side) {
    if (this.stairs.includes(side)) return this.center(cell);
    const points = this.side(cell, side);
    const [one, other] = [points[(points.length - 1) >> 1], points[points.length >> 1]];
    return [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2];
  }

  /**
   * Whether a step by that side ends elsewhere on paper, as by a seam or a stair.
   * @type {(cell: number, side: number) => boolean}
   */
  jumps(cell, side) {
    const [[x, y], [gateX, gateY]] = [this.center(cell), this.gate(cell, side)];
    const [toX, toY] = this.center(this.across(cell, side));
    return (toX - x) * (gateX - x) + (toY - y) * (gateY - y) <= 0;
  }

  /** @type {(path: Path2D, cell: number) => void} */
  traceCell(path, cell) {
    const sides = this.sides.filter((side) => !this.stairs.includes(side));
    for (const ring of this.regions.get(cell) ?? [sides.flatMap((side) => this.side(cell, side))]) trace(path, ring);
  }

  /** @type {(path: Path2D, cell: number, side: number) => void} */
  traceStep(path, cell, side) {
    const other = this.across(cell, side);
    // Each half goes to its own cell's gate, since across a seam the two lie apart.
    trace(path, [this.center(cell), this.gate(cell, side)]);
    trace(path, [this.gate(other, this.sideTo(other, cell) ?? side), this.center(other)]);
  }
}

/** @type {(path: Path2D, points: Point[]) => void} */
export function trace(path, points) {
  path.moveTo(points[0][0], points[0][1]);
  for (let i = 1; i < points.length; i++) path.lineTo(points[i][0], points[i][1]);
}

/** @type {(path: Path2D, center: Point, radius: number) => Path2D} */
export function disc(path, [x, y], radius) {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** @typedef {CanvasRenderingContext2D} Pen */

/** @type {(pen: Pen, path: Path2D, color: string, width: number, cap?: CanvasLineCap) => void} */
export function stroke(pen, path, color, width, cap = "round") {
  const lineJoin = cap === "square" ? "miter" : "round";
  Object.assign(pen, { strokeStyle: color, lineWidth: width, lineCap: cap, lineJoin });
  pen.stroke(path);
}

/** @type {(pen: Pen, path: Path2D, color: string) => void} */
export function fill(pen, path, color) {
  pen.fillStyle = color;
  pen.fill(path);
}
