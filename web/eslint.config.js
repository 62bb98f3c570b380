import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["web/page/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["web/tests/*.js", "bench/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { rules: { eqeqeq: "error", "no-restricted-properties": ["error", { property: "innerHTML" }], "prefer-const": "error" } },
];
