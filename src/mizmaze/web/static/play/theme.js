// A canvas cannot use the style sheet's colours by name, so they are looked up for it.

const NAMES = "paper wall solution start finish between solid filled held thread dropped focus spent".split(" ");
export const SYSTEM = matchMedia("(prefers-color-scheme: dark)");
let known = null;
let chosen = "";

/** For paper and for pictures, which keep their own colours in the dark too. */
export const INKS = {
  paper: "#fff",
  wall: "#000",
  between: "#dfe0e1",
  solid: "#bbbcbf",
  filled: "#989a9f",
  solution: "#2f6fed",
  start: "#12994a",
  finish: "#e02d2d",
};

export function palette() {
  if (!known) {
    const probe = document.body.appendChild(document.createElement("i"));
    known = {};
    for (const name of NAMES) {
      probe.style.color = `var(--${name})`;
      known[name] = getComputedStyle(probe).color;
    }
    probe.remove();
  }
  return known;
}

/** Show "light" or "dark" or, given neither, follow the system. */
export function chooseTheme(theme) {
  chosen = theme;
  document.documentElement.dataset.theme = theme || (SYSTEM.matches ? "dark" : "light");
  known = null;
  dispatchEvent(new Event("themechange"));
}

SYSTEM.addEventListener("change", () => chooseTheme(chosen));
