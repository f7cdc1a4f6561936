// Solving an uploaded maze. A picture is shown as it is; a text is drawn from its cells.
import { Problem, ask, attempt, get, save } from "./api.js";
import { elsewhere } from "./backend.js";
import { CLICK, count, partsOf } from "./dom.js";
import { SAME_CELL, drawChosen, star } from "./ends.js";
import { onChange, settle, showValue } from "./fields.js";
import { showMeasures } from "./notes.js";
import { decode, groundFor } from "./pictures.js";
import { Board, fill, stroke } from "./play/board.js";
import { unpack } from "./play/scene.js";
import { Stage } from "./play/stage.js";
import { INKS } from "./play/theme.js";
import { printStage } from "./printing.js";
import { complain, notify } from "./status.js";

const UNSOLVED = { ends: null, points: null, route: null, measures: null };

export class Solve {
  root = document.getElementById("solve");

  constructor({ limits }) {
    const { root } = this;
    this.mostBytes = limits.body_bytes;
    this.parts = partsOf(root);
    this.fields = this.parts.ends.elements;
    this.stage = new Stage(root.querySelector("canvas"));
    const input = document.getElementById("upload");
    input.addEventListener("change", () => {
      this.#open(input.files[0]);
      input.value = ""; // So that the same file can be chosen again.
    });
    const { text, submit } = this.parts;
    const takeText = () => (text.value.trim() ? this.#open(new Blob([text.value])) : text.focus());
    submit.addEventListener("click", takeText);
    text.addEventListener("input", ({ inputType }) => inputType === "insertFromPaste" && takeText());
    this.parts.pictures.hidden = !elsewhere.readsPictures;
    this.parts.elsewhere.textContent = elsewhere.note;
    const take = (event, { files }, text = "") => {
      if (root.hidden || (!files.length && (event.target === this.parts.text || !isMazeLike(text)))) return;
      event.preventDefault();
      this.parts.text.value = files.length ? "" : text;
      this.#open(files[0] ?? new Blob([text]));
    };
    root.addEventListener("dragover", (event) => event.preventDefault());
    root.addEventListener("drop", (event) => take(event, event.dataTransfer));
    addEventListener("paste", (event) => {
      take(event, event.clipboardData, event.clipboardData.getData("text"));
    });
    onChange(this.parts.ends, () => this.#solve(this.#typed));
    this.parts.page.addEventListener("change", () => this.#begin());
    addEventListener("beforeprint", () => !root.hidden && this.board && printStage(this.stage));
    this.parts.save.addEventListener("click", () => this.#download());
  }

  get #typed() {
    const given = ["start", "finish"].map((name) => [name, this.fields[name].value.trim()]);
    return Object.fromEntries(given.filter(([, value]) => value));
  }

  get #page() {
    const { value } = this.parts.page;
    return value ? { page: value } : {};
  }

  #open(file) {
    if (!file) return;
    this.file = file;
    this.parts.page.value = "";
    this.parts.paging.hidden = true;
    this.#begin();
  }

  #begin() {
    this.#showSheet(false);
    for (const name of ["start", "finish"]) showValue(this.fields[name], "");
    this.parts.ends.reset();
    Object.assign(this, { board: null, picture: null });
    this.#solve({});
  }

  #solve(ends) {
    const { file, fields } = this;
    complain("");
    this.solved = attempt(this.root, async (signal) => {
      try {
        const answer = await this.#read(file, ends, signal);
        const problem = answer.problem ?? (answer.steps === 0 && SAME_CELL);
        this.#show(answer);
        answer.ends?.forEach((end, i) => showValue(fields[i ? "finish" : "start"], end));
        if (problem) throw new Problem(problem);
      } catch (error) {
        const pages = error instanceof Problem && error.message.match(/the PDF has (\S+) pages/);
        if (pages) return this.#askForPage(pages[1]);
        // The way that is drawn is not between the ends that are typed, so it goes.
        if (!signal.aborted && this.board && this.answer.ends) this.#show({ ...this.answer, ...UNSOLVED });
        throw error;
      }
    });
  }

  #askForPage(pages) {
    notify(`This PDF has ${pages} pages. Choose the one with the maze.`);
    this.parts.page.placeholder = `1 to ${pages}`;
    this.parts.page.focus();
  }

  async #read(file, ends, signal) {
    if (file.size > this.mostBytes) {
      throw new Problem(`the file is over ${this.mostBytes / 1e6} MB; use the mizmaze command`);
    }
    const isPdf = (await file.slice(0, 5).text()) === "%PDF-";
    signal.throwIfAborted();
    this.parts.paging.hidden = !isPdf || !elsewhere.readsPictures;
    const answer = await get("reading", { ...ends, ...this.#page }, { body: file, signal });
    const source = answer.picture ? new Blob([unpack(answer.picture)]) : file;
    const picture = answer.board ? null : (this.picture ?? (await decode(source)));
    signal.throwIfAborted();
    Object.assign(this, { picture, ground: picture && groundFor(picture) });
    this.board ??= picture ? blankBoard(picture) : new Board(answer.board);
    return answer;
  }

  #showSheet(shown) {
    const { parts, stage } = this;
    stage.canvas.parentElement.hidden = parts.ends.hidden = !shown;
    parts.drop.hidden = shown;
    parts.measures.replaceChildren();
  }

  #show(answer) {
    const { parts, stage, picture } = this;
    const { unit, steps, ends, measures, problem } = answer;
    Object.assign(this, { answer, first: null, way: answer.points && wayOf(answer.points) });
    this.#showSheet(true);
    const drawWalls = picture && ((pen) => this.#drawPicture(pen, picture));
    stage.tool = {
      tap: (point) => this.#tap(point),
      draw: (pen, colors) => this.#drawChosen(pen, picture ? INKS : colors),
      drawWalls,
      print: drawWalls,
    };
    stage.show(this.board, answer.route, true);
    if (measures) showMeasures(parts.measures, measures);
    const state = problem ? "No way through." : "The ends are not clear.";
    parts.news.textContent = ends
      ? `Solved in ${count(steps, "step")}, counting ${unit}s. ${CLICK} two places for other ends.`
      : `${state} ${CLICK} the start and then the finish, or type them in ${unit}s.`;
  }

  #tap(point) {
    const place = this.#placeAt(point);
    if (!place) return;
    const { first } = this;
    this.first = first ? null : place;
    this.stage.redraw();
    const pixels = Boolean(this.picture);
    if (first) this.#solve({ start: first.name, finish: place.name, pixels: String(pixels) });
    else this.parts.news.textContent = "Now choose the finish.";
  }

  #placeAt(point) {
    const { board, picture } = this;
    if (picture) {
      // A gap is often at the picture's very edge, so a click just beyond it counts.
      const center = point.map((part, i) => Math.min(Math.max(part, 0), board.bounds[2 + i] - 1));
      return { name: center.map(Math.floor).join(), center };
    }
    const cell = board.cellAt(point);
    return cell !== undefined && { name: board.name(cell), center: board.center(cell) };
  }

  #drawChosen(pen, colors) {
    if (this.first) drawChosen(pen, colors, this.first.center, this.stage.scale);
  }

  #drawPicture(pen, picture) {
    const { way, answer, stage } = this;
    pen.fillStyle = this.ground;
    pen.fillRect(0, 0, picture.width, picture.height);
    pen.imageSmoothingEnabled = stage.scale < 2;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(picture, 0, 0);
    if (!way) return;
    stroke(pen, way.line, INKS.solution, Math.max(0.35 * answer.passage, 1 / stage.scale));
    drawChosen(pen, INKS, way.start, stage.scale);
    fill(pen, star(way.finish, Math.max(0.45 * answer.passage, 10 / stage.scale)), INKS.finish);
  }

  async #download() {
    settle();
    if (!(await this.solved)) return;
    if (!this.answer.ends) return complain("there is no solution to save yet; choose the two ends");
    const [start, finish] = this.answer.ends;
    const [query, body] = [{ start, finish, ...this.#page, ...(this.picture && { enlarge: "1" }) }, this.file];
    attempt(this.parts.save, async (signal) => save(await ask("solve.png", query, { body, signal })));
  }
}

/** Several lines, or one line of lists, JSON or SVG. Anything else is meant for a field. */
function isMazeLike(text) {
  return /\S\s*\n\s*\S|^\s*(\[\s*[[{"']|\{|<)/.test(text);
}

/** What a stage needs to frame a picture. */
function blankBoard({ width, height }) {
  return { bounds: [0, 0, width, height], layers: [] };
}

function wayOf(packed) {
  const points = unpack(packed, Float32Array);
  const line = new Path2D();
  for (let i = 0; i < points.length; i += 2) line.lineTo(points[i], points[i + 1]);
  return { line, start: points.slice(0, 2), finish: points.slice(-2) };
}
