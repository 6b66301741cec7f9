// Create React App makes Jest's settings, and then starts its own copy of Jest.
const { takeOverRuns, argumentsFor } = require("./jest.cjs");
const { requireOf } = require("./packages.cjs");

/** @param {string[]} args */
function start([script, ...args]) {
  takeOverRuns("react-scripts", "jest");
  const file = requireOf("react-scripts").resolve(`./scripts/${script}.js`);
  process.argv.splice(1, Infinity, file, ...argumentsFor(args).all, "--watchAll=false");
  require(file);
}

module.exports = { start };
