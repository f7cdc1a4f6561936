export class Solve { root = document.getElementById("solve"); }
