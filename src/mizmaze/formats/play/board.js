// A maze's cells and walls, on any grid. `board_of` in __init__.py makes the data.

const OUTSIDE = 128;

export function unpack(text, Type = Uint8Array) {
  const chars = atob(text);
  const bytes = new Uint8Array(chars.length);
  for (let i = 0; i < chars.length; i++) bytes[i] = chars.charCodeAt(i);
  return new Type(bytes.buffer);
}

export class Board {
  constructor(data) {
    Object.assign(this, data);
    this.blocks = data.blocks && new Path2D(data.blocks);
    this.passages = unpack(data.passages);
    this.steps = unpack(data.steps, Int32Array);
    this.centres = unpack(data.centres, Float32Array);
    this.turns = unpack(data.turns, Float32Array);
    this.kinds = unpack(data.kinds, Uint16Array);
    this.positions = unpack(data.positions, Int32Array);
    this.sides = [...this.shapes[0].keys()];
    this.cells = [...this.passages.keys()].filter((cell) => this.has(cell));
  }

  has(cell) {
    return this.passages[cell] < OUTSIDE;
  }

  across(cell, side) {
    const row = this.steps.length > this.sides.length ? cell * this.sides.length : 0;
    return cell + this.steps[row + side];
  }

  sideTo(cell, other) {
    return this.sides.find((side) => this.across(cell, side) === other);
  }

  openSides(cell) {
    return this.sides.filter((side) => (this.passages[cell] >> side) & 1);
  }

  centre(cell) {
    return [this.centres[2 * cell], this.centres[2 * cell + 1]];
  }

  /** A cell's position as users write it. */
  name(cell) {
    return this.origin.map((from, i) => BigInt(from) + BigInt(this.positions[2 * cell + i])).join();
  }

  distance(cell, [x, y]) {
    return Math.hypot(this.centres[2 * cell] - x, this.centres[2 * cell + 1] - y);
  }

  /** The cell under a point on paper, if there is one. */
  cellAt(point) {
    const near = this.cells.filter((cell) => this.distance(cell, point) < 1);
    return near.sort((a, b) => this.distance(a, point) - this.distance(b, point))[0];
  }

  /** The points along one side of a cell. */
  side(cell, side) {
    const [x, y] = this.centre(cell);
    const cos = Math.cos(this.turns[cell]);
    const sin = Math.sin(this.turns[cell]);
    const points = this.shapes[this.kinds[cell]][side];
    return points.map(([u, v]) => [x + u * cos - v * sin, y + u * sin + v * cos]);
  }

  /** The middle of a side, through which a line to the next cell touches no wall. */
  gate(cell, side) {
    const points = this.side(cell, side);
    const [one, other] = [points[(points.length - 1) >> 1], points[points.length >> 1]];
    return [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2];
  }

  traceCell(path, cell) {
    trace(
      path,
      this.sides.flatMap((side) => this.side(cell, side)),
    );
  }

  traceStep(path, cell, side) {
    trace(path, [this.centre(cell), this.gate(cell, side), this.centre(this.across(cell, side))]);
  }

  /** Trace a cell's walls, but for those that a neighbour traces. `open` has a bit for each gap. */
  traceWalls(path, cell, open) {
    for (const side of this.sides) {
      if ((open >> side) & 1) continue;
      const other = this.across(cell, side);
      if (other > cell || !this.has(other)) trace(path, this.side(cell, side));
    }
  }
}

export function trace(path, points) {
  path.moveTo(points[0][0], points[0][1]);
  for (let i = 1; i < points.length; i++) path.lineTo(points[i][0], points[i][1]);
}

export function disc(path, [x, y], radius) {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

export function stroke(pen, path, color, width, cap = "round") {
  Object.assign(pen, { strokeStyle: color, lineWidth: width, lineCap: cap, lineJoin: "round" });
  pen.stroke(path);
}

export function fill(pen, path, color) {
  pen.fillStyle = color;
  pen.fill(path);
}
