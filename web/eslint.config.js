import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default defineConfig(js.configs.recommended, {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
        eqeqeq: "error",
        "no-restricted-properties": [
            "error",
            ...markup.map((property) => ({ property, message: "Names must stay text." })),
        ],
        "@typescript-eslint/no-confusing-void-expression": [
            "error",
            { ignoreArrowShorthand: true },
        ],
        "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
});
