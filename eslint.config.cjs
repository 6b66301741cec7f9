const { configs } = require("@eslint/js");
const globals = require("globals");

module.exports = [
  configs.recommended,
  // The shim takes globals into constants of the same name, before tests can replace them.
  { languageOptions: { globals: globals.node }, rules: { "no-redeclare": ["error", { builtinGlobals: false }] } },
];
