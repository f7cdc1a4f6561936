import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

// A script joins both checks when it is written or rewritten, by being listed in tsconfig.json
// and beginning with @ts-check.
const { files } = JSON.parse(readFileSync("tsconfig.json", "utf8"));
files.push("src/mizmaze/web/site/static/*.js"); // They have tsconfig files of their own.

export default [
  { ignores: [".venv"] },
  { ...js.configs.recommended, files, languageOptions: { globals: globals.browser } },
];
