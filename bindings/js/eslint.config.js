import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

export default defineConfig(
    { ignores: ["dist", "src/abi.ts"] },
    js.configs.recommended,
    {
        files: ["src/**/*.ts"],
        extends: [ts.configs.recommendedTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
    },
    { files: ["{test,tools}/**/*.js"], languageOptions: { globals: globals.node } },
    { files: ["example/*.js", "test/{installed,bundlers}.test.js"], languageOptions: { globals: globals.browser } },
);
