// @ts-check
// The keys that a player holds, and the locks that bar the way. formats/board.py makes the data.
import { disc, fill } from "./board.js";
import { say } from "./parts.js";

/** @typedef {{key: number, before: number, beyond: number, place: number[]}} Lock */

export class KeyRing {
  /** Each key lies beyond the lock before its own, so those held are always the first so many. */
  held = 0;

  /** @param {import("./board.js").Board} board @param {Lock[]} locks */
  constructor(board, locks) {
    this.board = board;
    this.locks = locks;
  }

  /** The cell of the next key, if any is left. */
  get wanted() {
    return this.locks[this.held]?.key;
  }

  /**
   * Take the key in a cell, if it has one. Returns the news of that.
   * @param {number} cell
   */
  visit(cell) {
    return cell === this.wanted ? say("You have key {key}.", { key: ++this.held }) : "";
  }

  /**
   * The number of the lock that bars a step, or 0.
   * @type {(cell: number, next: number) => number}
   */
  barring(cell, next) {
    const lock = this.locks[this.held];
    return lock?.before === cell && lock.beyond === next ? this.held + 1 : 0;
  }

  /** For each cell, the side that leads nearer to the next key. */
  towards() {
    const { board, wanted } = this;
    const sides = new Uint8Array(board.passages.length);
    const seen = new Set([wanted]);
    for (const cell of seen) {
      for (const next of board.openSides(cell).map((side) => board.across(cell, side))) {
        if (!seen.has(next)) sides[next] = board.sideTo(next, cell) ?? 0;
        seen.add(next);
      }
    }
    return sides;
  }

  /**
   * Fade the keys that are held, and their locks.
   * @type {(pen: import("./board.js").Pen, paper: string) => void}
   */
  fade(pen, paper) {
    const spent = new Path2D();
    for (const { key, place } of this.locks.slice(0, this.held)) {
      disc(spent, this.board.center(key), 0.52);
      disc(spent, place, 0.52);
    }
    pen.globalAlpha = 0.75;
    fill(pen, spent, paper);
    pen.globalAlpha = 1;
  }
}
