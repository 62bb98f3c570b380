import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["web/page/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["web/site/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.worker } } },
  { files: ["web/tests/*.js", "release/tests/*.js", "bench/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { rules: { eqeqeq: "error", "no-restricted-properties": ["error", { property: "innerHTML" }], "prefer-const": "error" } },
];
