import js from "@eslint/js";
import globals from "globals";

// ESLint reads every script. One joins tsc when it is written or rewritten, by being listed in
// tsconfig.json and beginning with @ts-check.
export default [
  { ignores: [".venv"] },
  { ...js.configs.recommended, files: ["src/mizmaze/web/**/*.js"], languageOptions: { globals: globals.browser } },
];
