// The walls of rows of square cells, a byte to a cell, as the stream and the world send them.

const [NORTH, EAST, SOUTH, WEST] = [1, 2, 4, 8];

/** Walls that run on from cell to cell are one line. The first cell's corner is at 0,0. */
export function wallsOf(cells, width) {
  const path = new Path2D();
  const height = cells.length / width;
  const shut = (x, y, side) => !(cells[y * width + x] & side);
  for (let y = 0; y <= height; y++) {
    const walled = (x) => (y < height ? shut(x, y, NORTH) : shut(x, y - 1, SOUTH));
    eachRun(width, walled, (from, to) => (path.moveTo(from, y), path.lineTo(to, y)));
  }
  for (let x = 0; x <= width; x++) {
    const walled = (y) => (x < width ? shut(x, y, WEST) : shut(x - 1, y, EAST));
    eachRun(height, walled, (from, to) => (path.moveTo(x, from), path.lineTo(x, to)));
  }
  return path;
}

function eachRun(length, holds, act) {
  for (let from = 0; from < length; from++) {
    let to = from;
    while (to < length && holds(to)) to++;
    if (to > from) act(from, to);
    from = to;
  }
}
