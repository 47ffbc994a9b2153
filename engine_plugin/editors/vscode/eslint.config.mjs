import tseslint from "typescript-eslint";

export default tseslint.config(
  { ignores: ["out"] },
  {
    files: ["src/**/*.ts"],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
