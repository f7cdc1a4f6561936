// The game: a tool for a stage, and the bar that keeps its score.
import { disc, fill, stroke } from "./board.js";
import { sideFor, wayOfKey, waysOut } from "./keys.js";
import { KeyRing } from "./locks.js";
import { TOUCH, count, number, partsOf, say } from "./parts.js";
import { unpack } from "./scene.js";

const HINT = 6; // Steps that a hint shows.
const FINGER = 28; // Pixels.
const SAVED = "mizmaze-game";
const BAR = `
  <dl class="score">
    <div><dt>${say("Time")}</dt><dd data-part="time"></dd></div>
    <div><dt>${say("Steps")}</dt><dd data-part="steps"></dd></div>
    <div><dt>${say("Shortest")}</dt><dd data-part="best"></dd></div>
    <div hidden><dt>${say("Keys")}</dt><dd data-part="keys"></dd></div>
  </dl>
  <p class="news" data-part="news" role="status"></p>
  <p class="unseen" data-part="place" aria-live="polite"></p>
  <div class="actions">
    <button data-part="hint">${say("Hint")}</button>
    <button data-part="restart">${say("Start again")}</button>
  </div>`;

/** Use the browser's storage, which may be blocked or full. */
function stored(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export class Game {
  constructor(stage, bar) {
    Object.assign(this, { stage, bar });
    bar.innerHTML = BAR;
    this.parts = partsOf(bar);
    for (const name of ["hint", "restart"]) {
      this.parts[name].addEventListener("click", () => {
        if (stage.tool === this) this[name]();
        stage.canvas.focus({ preventScroll: true });
      });
    }
    setInterval(() => this.since && this.#showTime(), 250);
    document.addEventListener("visibilitychange", () => this.#save());
  }

  /** Play the maze that is on the stage, going on from where it was left if it is the same. */
  take() {
    const { board, route } = this.stage;
    const puzzle = JSON.stringify([board.grid, board.size, board.passages.join(""), route.start, route.finishes, route.locks]);
    const same = puzzle === this.puzzle;
    this.stage.tool = this;
    Object.assign(this, { board, route, puzzle, towards: unpack(route.towards) });
    if (!same) this.#resume();
    // A finger needs larger cells than the whole of a large maze leaves room for.
    const { scale, fitted } = this.stage;
    if (TOUCH && fitted && scale < FINGER / 2) this.stage.zoom(FINGER / scale, this.stage.toScreen(board.center(this.cell)));
  }

  /** Begin, and make again any moves that this tab made in the same puzzle before a reload. */
  #resume() {
    this.restart();
    const { puzzle, moves, hints, taken } = JSON.parse(stored(() => sessionStorage.getItem(SAVED)) ?? "{}");
    if (puzzle !== this.puzzle || !moves.length) return;
    for (const side of moves) this.move(side);
    Object.assign(this, { hints, taken, since: null });
    this.#update();
  }

  #save() {
    const { puzzle, moves, hints } = this;
    if (puzzle) stored(() => sessionStorage.setItem(SAVED, JSON.stringify({ puzzle, moves, hints, taken: this.#elapsed })));
  }

  /** Stop the clock until the next move. */
  pause() {
    Object.assign(this, { taken: this.#elapsed, since: null });
  }

  get #elapsed() {
    return this.taken + (this.since ? performance.now() - this.since : 0);
  }

  restart() {
    Object.assign(this, { trail: [this.route.start], moves: [], hints: 0, hinted: [] });
    Object.assign(this, { since: null, taken: 0, walked: new Path2D() });
    this.ring = new KeyRing(this.board, this.route.locks);
    this.ring.visit(this.cell);
    const { sides, stairs } = this.board;
    const keys = sides.length - stairs.length > 4 ? say(" (Q E Z C for slants)") : "";
    const climb = stairs.length ? ` ${TOUCH ? say("On a stair, tap it.") : say("On a stair, press Space.")}` : "";
    const how = TOUCH ? say("Drag to reach the star.") : say("Use the arrow keys{keys} or drag to reach the star.", { keys });
    const locks = this.route.locks.length ? ` ${say("Each lock needs the key with its number.")}` : "";
    this.#update(how + climb + locks);
  }

  get cell() {
    return this.trail.at(-1);
  }

  get steps() {
    return this.moves.length;
  }

  get won() {
    return this.route.finishes.includes(this.cell);
  }

  /** Take a step, unless a lock bars it. Returns whether it was taken. */
  move(side) {
    if (this.won) return false;
    const next = this.board.across(this.cell, side);
    const lock = this.ring.barring(this.cell, next);
    if (lock) {
      this.#update(say("Locked. Find key {key}.", { key: lock }));
      return false;
    }
    this.since ??= performance.now();
    this.board.traceStep(this.walked, this.cell, side);
    if (next === this.trail.at(-2)) this.trail.pop();
    else this.trail.push(next);
    this.moves.push(side);
    this.hinted = next === this.hinted[1] ? this.hinted.slice(1) : [];
    if (this.won) this.pause();
    this.#update(this.ring.visit(next));
    return true;
  }

  hint() {
    if (this.won) return;
    this.hints += 1;
    this.hinted = [this.cell];
    const { wanted } = this.ring;
    const [goals, towards] = wanted ? [[wanted], this.ring.towards()] : [this.route.finishes, this.towards];
    for (let cell = this.cell; this.hinted.length <= HINT && !goals.includes(cell);) {
      cell = this.board.across(cell, towards[cell]);
      this.hinted.push(cell);
    }
    this.#update(say("Hint: go {way}.", { way: say(waysOut(this.board, this.cell).get(towards[this.cell]).name) }));
  }

  key(event) {
    const letter = `Key${event.key.toUpperCase()}`; // For a keyboard that has it elsewhere.
    const way = wayOfKey(event.code) ?? wayOfKey(letter);
    const wantsHint = !way && [event.code, letter].includes("KeyH");
    if (wantsHint) this.hint();
    if (!way) return wantsHint;
    const back = this.board.sideTo(this.cell, this.trail.at(-2));
    const side = sideFor(this.board, this.cell, way, back);
    if (side !== undefined) this.move(side);
    return true;
  }

  /** In a zoomed maze, a drag that begins away from the player moves the view instead. */
  grabs(point) {
    const near = this.board.distance(this.cell, point) < Math.max(1.5, 40 / this.stage.scale);
    this.jumped = false;
    return this.stage.fitted || near;
  }

  /** Walk for as long as a passage leads nearer to the pointer. A seam ends the drag. */
  drag(point) {
    const { board } = this;
    while (!this.won && !this.jumped) {
      const from = (side) => {
        if (!board.jumps(this.cell, side)) return board.distance(board.across(this.cell, side), point);
        const [[x, y], [gateX, gateY]] = [board.center(this.cell), board.gate(this.cell, side)];
        return Math.hypot(2 * gateX - x - point[0], 2 * gateY - y - point[1]);
      };
      const [side] = board.openSides(this.cell).sort((one, other) => from(one) - from(other));
      if (side === undefined || from(side) > board.distance(this.cell, point) - 0.1) return;
      this.jumped = board.jumps(this.cell, side);
      if (!this.move(side)) return;
    }
  }

  tap(point) {
    const stair = this.board.openSides(this.cell).find((side) => this.board.stairs.includes(side));
    if (stair !== undefined && this.board.distance(this.cell, point) < Math.max(0.7, FINGER / 2 / this.stage.scale)) this.move(stair);
    else this.drag(point);
  }

  drawUnderMarks(pen, colors) {
    const { board, trail } = this;
    const line = new Path2D();
    trail.slice(1).forEach((cell, i) => board.traceStep(line, cell, board.sideTo(cell, trail[i])));
    stroke(pen, this.walked, colors.spent, 0.1);
    stroke(pen, line, colors.solution, 0.28);
    const dots = new Path2D();
    for (const cell of this.hinted.slice(1)) disc(dots, board.center(cell), Math.max(0.16, 3 / this.stage.scale));
    fill(pen, dots, colors.thread);
  }

  draw(pen, colors) {
    this.ring.fade(pen, colors.paper);
    const radius = Math.max(0.3, 5 / this.stage.scale);
    const center = this.board.center(this.cell);
    if (this.won) return stroke(pen, disc(new Path2D(), center, radius * 2), colors.finish, 0.12);
    fill(pen, disc(new Path2D(), center, radius * 1.2), colors.solution);
    fill(pen, disc(new Path2D(), center, radius * 0.5), colors.paper);
  }

  #update(news = "") {
    const { parts, board, cell } = this;
    const ways = [...waysOut(board, cell).values()].map((way) => say(way.name));
    parts.steps.textContent = number(this.steps);
    parts.best.textContent = number(this.route.steps);
    parts.keys.textContent = say("{held} of {all}", { held: this.ring.held, all: this.route.locks.length });
    parts.keys.parentElement.hidden = !this.route.locks.length;
    parts.place.textContent = this.won ? "" : say("At {place}. Open: {ways}.", { place: board.name(cell), ways: ways.join(", ") });
    this.#showTime();
    parts.news.textContent = this.won ? this.#verdict() : news;
    parts.hint.disabled = this.won;
    this.bar.classList.toggle("won", this.won);
    this.stage.redraw();
    this.follow();
  }

  /** Keep the player in sight. Under a finger the view stays still, or it would walk by itself. */
  follow() {
    const { stage } = this;
    if (stage.grabbed) return;
    const [x, y] = stage.toScreen(this.board.center(this.cell));
    const overshoot = (at, room) => Math.min(Math.max(at, room / 6), (room * 5) / 6) - at;
    stage.pan(overshoot(x, stage.width), overshoot(y, stage.height));
  }

  #verdict() {
    const extra = this.steps - this.route.steps;
    const how = extra ? say("{steps} over the shortest way", { steps: count(extra, "step") }) : say("By the shortest way");
    const score = say("Solved in {time} and {steps}!", { time: this.parts.time.textContent, steps: count(this.steps, "step") });
    return `★ ${score} ${how}${this.hints ? say(", with {hints}", { hints: count(this.hints, "hint") }) : ""}.`;
  }

  #showTime() {
    const seconds = Math.floor(this.#elapsed / 1000);
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    this.parts.time.textContent = text;
  }
}
