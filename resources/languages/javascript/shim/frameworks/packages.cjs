// Finds the project's own copy of a framework.
const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");

/** A `require` that resolves as the last of these packages does. Each is a dependency of the one before. */
function requireOf(/** @type {string[]} */ ...names) {
  let own = createRequire(process.cwd() + "/");
  for (const name of names) own = createRequire(own.resolve(`${name}/package.json`));
  return own;
}

/** @param {NodeJS.Require} own As `requireOf` gives it. */
function majorOf(own) {
  return parseInt(JSON.parse(readFileSync(own.resolve("./package.json"), "utf8")).version);
}

module.exports = { requireOf, majorOf };
