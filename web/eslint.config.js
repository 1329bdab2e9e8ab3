import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig([
  globalIgnores(["dist", "test-results"]),
  {
    files: ["**/*.{js,ts,tsx}"],
    extends: [js.configs.recommended],
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-shadow": "error", "prefer-const": "error" },
  },
  { files: ["**/*.{ts,tsx}"], extends: [typescript.configs.recommended] },
  { files: ["scripts/*", "tests/*", "*.config.js"], languageOptions: { globals: globals.node } },
]);
