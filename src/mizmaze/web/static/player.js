// Watch's tool: the controls that play a film.
import { addOptions, count, element, number, partsOf, stillness } from "./dom.js";
import { Film, SHADES, SIGNS } from "./film.js";

const USUAL_SECONDS = 25; // A new film's speed makes it last about this long.

export class Player {
  #frame = 0;
  #ownSpeed = false; // Once the user sets the speed, it stays.

  constructor(stage, solvers, choose) {
    this.stage = stage;
    const parts = (this.parts = partsOf(document.getElementById("player")));
    this.lesson = partsOf(document.getElementById("lesson"));
    addOptions(parts.solvers, Object.keys(solvers), (name) => solvers[name]);
    parts.run.addEventListener("click", () => this.#toggle());
    parts.back.addEventListener("click", () => this.#step(-1));
    parts.forward.addEventListener("click", () => this.#step(1));
    parts.scrub.addEventListener("input", () => this.#step(parts.scrub.value - this.film?.at));
    parts.film.addEventListener("change", () => choose(parts.film.value));
    parts.speed.addEventListener("input", () => ((this.#ownSpeed = true), this.#showSpeed()));
  }

  take(data, name) {
    const { parts } = this;
    this.stage.tool = this;
    parts.film.value = name;
    if (data !== this.film?.data) {
      this.film = new Film(data);
      parts.scrub.max = this.film.length;
      if (!this.#ownSpeed) parts.speed.value = Math.log2(Math.max(this.film.length / USUAL_SECONDS, 4));
      parts.legend.replaceChildren(...Object.entries(data.lesson.legend).map(legendItem));
      this.lesson.title.textContent = data.lesson.title;
      this.lesson.note.textContent = data.lesson.note;
      this.lesson.rules.replaceChildren(...data.lesson.rules.map((rule) => element("li", {}, rule)));
      this.#showSpeed();
      if (!stillness.matches) this.play();
    }
    this.#wind(this.film.at);
  }

  /** Steps to a second. */
  get #speed() {
    return 2 ** this.parts.speed.value;
  }

  #showSpeed() {
    const { speed } = this.parts;
    speed.title = speed.ariaValueText = `${count(Math.round(this.#speed), "step")} a second`;
  }

  play() {
    this.pause();
    if (this.film.at === this.film.length) this.#wind(0);
    let last = performance.now();
    let owed = 0;
    const tick = (now) => {
      owed += (this.#speed * Math.min(Math.max(now - last, 0), 250)) / 1000;
      last = now;
      if (owed >= 1) this.#wind(this.film.at + Math.floor(owed));
      owed %= 1;
      if (this.film.at < this.film.length) this.#frame = requestAnimationFrame(tick);
      else this.pause();
    };
    this.#frame = requestAnimationFrame(tick);
    this.#showRunning();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#showRunning();
  }

  #showRunning() {
    const { run, caption } = this.parts;
    run.title = run.ariaLabel = this.#frame ? "Pause" : "Play";
    run.querySelector("use").setAttribute("href", `icons.svg#${this.#frame ? "pause" : "run"}`);
    caption.parentElement.ariaLive = this.#frame ? "off" : "polite";
  }

  #toggle() {
    if (this.#frame) this.pause();
    else if (this.stage.tool === this) this.play();
  }

  #step(by) {
    this.pause();
    if (this.stage.tool === this) this.#wind(this.film.at + by);
  }

  #wind(to) {
    const { film, parts } = this;
    film.wind(to);
    parts.scrub.value = film.at;
    parts.scrub.ariaValueText = `${film.at} of ${film.length}`;
    parts.caption.textContent = film.step.caption;
    parts.count.textContent = film.at ? `${film.data.lesson.counted}: ${number(film.step.count)}` : "";
    parts.rule.textContent = film.data.lesson.rules[film.step.rule - 1] ?? "";
    for (const [place, rule] of [...this.lesson.rules.children].entries()) {
      rule.ariaCurrent = place + 1 === film.step.rule ? "step" : null;
    }
    this.stage.redraw();
  }

  key({ key }) {
    if (key === " ") this.#toggle();
    else if (key === "ArrowLeft" || key === "ArrowRight") this.#step(key === "ArrowLeft" ? -1 : 1);
    else return false;
    return true;
  }

  drawWalls(pen, colors) {
    this.film.draw(pen, colors, this.stage);
  }

  draw(pen, colors) {
    this.film.drawHead(pen, colors, this.stage);
  }
}

function legendItem([shade, meaning]) {
  const swatch = element("i", { ariaHidden: true }, SIGNS[shade] ?? "");
  swatch.style.background = `var(--${SHADES[shade]})`;
  return element("li", {}, swatch, meaning);
}
