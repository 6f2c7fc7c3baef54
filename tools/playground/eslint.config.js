import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

export default defineConfig(
    js.configs.recommended,
    {
        files: ["page/**/*.ts"],
        extends: [ts.configs.recommendedTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
    },
    { files: ["**/*.js"], languageOptions: { globals: globals.node } },
    { files: ["test/**/*.js"], languageOptions: { globals: globals.browser } },
);
