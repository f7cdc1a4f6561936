// @ts-check
// Who gets a key: the maze, unless it is typed in a field or at a control that Tab led to.

let pointing = false; // Whether a pointer has been used since Tab last was.

/** @param {KeyboardEvent} event */
export function isForMaze({ target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return false;
  if (target.closest("dialog[open], textarea, input:not([type]), [type=number]")) return false;
  return pointing || !target.matches("a, button, input, select, summary");
}

addEventListener("pointerdown", () => (pointing = true), true);
addEventListener("keydown", ({ key }) => (pointing &&= key !== "Tab"), true);
