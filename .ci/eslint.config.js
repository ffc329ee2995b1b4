import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    // Charts join their scripts into one line, where every statement needs its semicolon.
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error", semi: "error" },
  },
];
