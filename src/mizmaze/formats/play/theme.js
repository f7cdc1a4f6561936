// A canvas cannot use the style sheet's colours by name, so they are looked up for it.

const NAMES = "paper wall solution start finish solid held thread dropped focus spent".split(" ");
let known = null;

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

export function themeChanged() {
  known = null;
  dispatchEvent(new Event("themechange"));
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", themeChanged);
