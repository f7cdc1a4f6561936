// A canvas that can be dragged and zoomed by mouse, touch and keys.
// A point on paper lands at `point * scale + (x, y)`, in CSS pixels.
import { isForMaze } from "./focus.js";
import { say } from "./parts.js";

const TAP = 6; // Pixels that a pointer may stray and still be tapping.
const PAN_KEYS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOM_BUTTONS = [
  [say("Zoom in"), "M12 6v12M6 12h12", (view) => view.zoom(1.5)],
  [say("Zoom out"), "M6 12h12", (view) => view.zoom(1 / 1.5)],
  [say("Reset the view"), "M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4", (view) => view.reset()],
];

export class Viewport {
  scale = 1;
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  covered = 0; // Pixels at the right that the zoom buttons lie over.
  scales = [0.01, 160]; // The least and the most.
  /** What the canvas is being used for: it may have `tap`, `grabs`, `drag`, `follow` and `key`. */
  tool = {};
  #pointers = new Map();
  #gesture = null;
  #asked = false;
  #buttons = null;

  constructor(canvas, { zooms = true } = {}) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#up(event));
    canvas.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(() => this.measure()).observe(canvas);
    addEventListener("themechange", () => this.redraw());
    if (zooms) this.#addButtons();
  }

  // For subclasses to fill in.
  draw() {}
  reset() {}
  resized() {}
  moved() {}

  wheeled(pixels, at) {
    this.zoom(2 ** (-pixels / 400), at);
  }

  measure() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (!width || (width === this.width && height === this.height)) return;
    this.x += (width - this.width) / 2;
    this.y += (height - this.height) / 2;
    const buttons = this.#buttons;
    const covered = buttons?.offsetParent && buttons.offsetTop < height ? width - buttons.offsetLeft : 0;
    Object.assign(this, { width, height, covered });
    this.resized();
    this.redraw();
  }

  redraw() {
    if (this.#asked) return;
    this.#asked = true;
    requestAnimationFrame(() => {
      this.#asked = false;
      if (!this.width) return;
      sizeCanvas(this.canvas, this.width, this.height);
      this.draw(this.pen);
    });
  }

  /** Whether a pointer is dragging the tool, and not the view. */
  get grabbed() {
    return this.#pointers.size > 0 && Boolean(this.#gesture.grabbed);
  }

  toPaper([x, y]) {
    return [(x - this.x) / this.scale, (y - this.y) / this.scale];
  }

  toScreen([x, y]) {
    return [x * this.scale + this.x, y * this.scale + this.y];
  }

  centreOn([x, y]) {
    this.x = this.width / 2 - x * this.scale;
    this.y = this.height / 2 - y * this.scale;
    this.pan(0, 0);
  }

  pan(dx, dy) {
    this.x += dx;
    this.y += dy;
    this.moved();
    this.redraw();
  }

  zoom(factor, [x, y] = [this.width / 2, this.height / 2]) {
    if (!this.#buttons) return;
    const scale = Math.min(Math.max(this.scale * factor, this.scales[0]), this.scales[1]);
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.x - x) * growth, (this.y - y) * growth);
    this.tool.follow?.();
  }

  #down(event) {
    if (event.button) return;
    const at = [event.offsetX, event.offsetY];
    this.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, at);
    const alone = this.#pointers.size === 1;
    this.#gesture = { from: at, tap: alone, grabbed: alone && this.tool.grabs?.(this.toPaper(at)) };
  }

  #move(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const at = [event.offsetX, event.offsetY];
    const gesture = this.#gesture;
    gesture.tap &&= apart(at, gesture.from) < TAP;
    if (gesture.tap) return;
    this.#pointers.set(event.pointerId, at);
    const other = [...this.#pointers.values()].find((each) => each !== at);
    if (gesture.grabbed) {
      this.tool.drag(this.toPaper(at));
    } else if (other) {
      this.pan((at[0] - last[0]) / 2, (at[1] - last[1]) / 2);
      const middle = [(at[0] + other[0]) / 2, (at[1] + other[1]) / 2];
      this.zoom(apart(at, other) / apart(last, other) || 1, middle);
    } else {
      this.pan(at[0] - last[0], at[1] - last[1]);
    }
  }

  #up(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (this.#gesture.tap) this.tool.tap?.(this.toPaper(this.#gesture.from));
    else if (this.#gesture.grabbed) this.tool.follow?.();
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    this.wheeled(pixels, [event.offsetX, event.offsetY]);
  }

  #key(event) {
    if (!this.canvas.offsetParent || !isForMaze(event)) return;
    if (this.tool.key?.(event)) return event.preventDefault();
    if (event.key in PAN_KEYS && !this.fitted) this.pan(...PAN_KEYS[event.key].map((way) => way * 60));
    else if (event.key === "+" || event.key === "=") this.zoom(1.5);
    else if (event.key === "-") this.zoom(1 / 1.5);
    else if (event.key === "0") this.reset();
    else return;
    event.preventDefault();
  }

  #addButtons() {
    const group = (this.#buttons = document.createElement("div"));
    group.className = "zoom";
    for (const [label, icon, act] of ZOOM_BUTTONS) {
      const button = group.appendChild(document.createElement("button"));
      button.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${icon}"/></svg>`;
      button.title = label;
      button.setAttribute("aria-label", label);
      button.addEventListener("click", () => act(this));
    }
    this.canvas.after(group);
  }
}

/** Clear a canvas and give it the screen's sharpness, with its pen counting in CSS pixels. */
export function sizeCanvas(canvas, width, height) {
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  const pen = canvas.getContext("2d");
  pen.setTransform(across / width, 0, 0, down / height, 0, 0);
  pen.clearRect(0, 0, width, height);
  return pen;
}

function apart(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}
