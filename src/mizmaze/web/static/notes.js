// What there is to say about a maze.
import { count, element, number } from "./dom.js";

export function showAlgorithm(algorithm) {
  for (const name of ["title", "how", "like"]) {
    document.getElementById(`about-${name}`).textContent = algorithm?.[name] ?? "";
  }
}

export function showMeasures(list, measures) {
  const { cells, dead_ends, junctions, loops, perfect, solution_length, difficulty } = measures;
  const figures = {
    Cells: number(cells),
    Loops: perfect ? "None: perfect" : number(loops),
    "Dead ends": `${number(dead_ends)} (${Math.round((100 * dead_ends) / cells)}%)`,
    Junctions: number(junctions),
    Solution: solution_length === null ? "–" : count(solution_length, "step"),
    Difficulty: difficulty === null ? "–" : number(difficulty),
  };
  const rows = Object.entries(figures).map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
  list.replaceChildren(...rows);
}
