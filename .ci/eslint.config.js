// Lint rules for the browser scripts. The lint-scripts command runs eslint from the project's root.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/*.bundle.js"] },
  {
    files: ["cmd/**/*.js"],
    languageOptions: { ecmaVersion: 2023, sourceType: "module", globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build elements, so that text stays text.",
        })),
      ],
    },
  },
];
