// @ts-check
// Painting a scene: layers of lines that the library has laid out. formats/board.py packs them.

/**
 * @typedef {{points: string, firsts: string}} PackedLines
 * @typedef {PackedLines & {role: string, width: number | null, square: boolean, mark: boolean, image?: string}} PackedLayer
 * @typedef {{path: Path2D, box: number[]}} Patch
 * @typedef {Record<string, string>} Colors
 */

/** @type {Record<string, string>} */
const COLORS = { "start-key": "start", "finish-key": "finish", ground: "between", shadow: "solid", tags: "paper", sheet: "paper", rooms: "between" };
const PATCH = 24; // Lines are kept in patches this many cells across, to skip those out of sight.

/**
 * @template [T=Uint8Array]
 * @param {string} text An array's bytes in base 64.
 * @param {new (buffer: ArrayBuffer) => T} [Type]
 * @returns {T}
 */
export function unpack(text, Type = /** @type {any} */ (Uint8Array)) {
  const chars = atob(text);
  const bytes = new Uint8Array(chars.length);
  for (let i = 0; i < chars.length; i++) bytes[i] = chars.charCodeAt(i);
  return new Type(bytes.buffer);
}

export class Lines {
  /** @param {PackedLines} data */
  constructor({ points, firsts }) {
    this.points = unpack(points, Float32Array);
    this.firsts = unpack(firsts);
  }

  /**
   * The lines as one path.
   * @param {(line: number) => boolean} wanted Whether to take the line with that number.
   */
  path(wanted = () => true) {
    const { points, firsts } = this;
    const path = new Path2D();
    for (let i = 0, line = 0, taken = false; i < firsts.length; i++) {
      if (firsts[i]) taken = wanted(line++);
      if (taken) path[firsts[i] ? "moveTo" : "lineTo"](points[2 * i], points[2 * i + 1]);
    }
    return path;
  }

  /** Each line's points. */
  each() {
    /** @type {number[][][]} */
    const lines = [];
    this.firsts.forEach((first, i) => {
      if (first) lines.push([]);
      lines[lines.length - 1].push([this.points[2 * i], this.points[2 * i + 1]]);
    });
    return lines;
  }

  /** The lines in parts, by where each piece begins. Long pieces share a part of their own. */
  patches() {
    /** @type {Map<number, Patch>} */
    const patches = new Map();
    for (let i = 1, last = null; i < this.firsts.length; i++) {
      if (this.firsts[i]) {
        last = null;
        continue;
      }
      const [x, y, toX, toY] = this.points.subarray(2 * i - 2, 2 * i + 2);
      const long = Math.abs(toX - x) + Math.abs(toY - y) > PATCH;
      const key = long ? NaN : Math.floor(y / PATCH) * 1e6 + Math.floor(x / PATCH);
      const patch = patches.get(key) ?? { path: new Path2D(), box: [x, y, x, y] };
      const { path, box } = patch;
      if (patch !== last) path.moveTo(x, y);
      path.lineTo(toX, toY);
      [box[0], box[1]] = [Math.min(box[0], x, toX), Math.min(box[1], y, toY)];
      [box[2], box[3]] = [Math.max(box[2], x, toX), Math.max(box[3], y, toY)];
      patches.set(key, (last = patch));
    }
    return [...patches.values()];
  }
}

export class Layer {
  /** @type {Patch[] | undefined} */
  #patches;

  /** @param {PackedLayer} data */
  constructor(data) {
    this.data = data;
    this.role = data.role;
    this.mark = data.mark;
    this.image = data.image ? Object.assign(new Image(), { src: data.image }) : null;
  }

  /** A fill cannot be cut up, so it is one patch that is always in sight. */
  get patches() {
    const everywhere = [-Infinity, -Infinity, Infinity, Infinity];
    return (this.#patches ??= this.data.width
      ? new Lines(this.data).patches()
      : [{ path: new Lines(this.data).path(), box: everywhere }]);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Colors} colors
   * @param {number} scale Pixels to a cell.
   * @param {{path: Path2D}[]} patches Those to paint.
   */
  paint(pen, colors, scale, patches = this.patches) {
    if (this.image) {
      const [left, top, , , right, bottom] = new Lines(this.data).points;
      return pen.drawImage(this.image, left, top, right - left, bottom - top);
    }
    const { role, width, square } = this.data;
    const color = colors[COLORS[role] ?? role] ?? colors.wall;
    Object.assign(pen, {
      fillStyle: color,
      strokeStyle: color,
      // Thin lines are a pixel wide, which is far quicker to draw than anything between.
      lineWidth: Math.max(width ?? 0, Math.min(1 / devicePixelRatio / scale, 0.4)),
      lineCap: scale < 8 ? "butt" : square ? "square" : "round",
      lineJoin: square ? "miter" : "round",
    });
    for (const { path } of patches) {
      if (width) pen.stroke(path);
      else pen.fill(path);
    }
  }
}
