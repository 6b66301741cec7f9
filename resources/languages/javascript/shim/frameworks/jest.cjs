// Jest gives each file a context of its own, so each is a compartment, and one process can run many.
const { readFileSync } = require("node:fs");
const { HARNESS } = require("../runtime.cjs");
const session = require("../session.cjs");
const circus = require("./jestcircus.cjs");
const { requireOf, majorOf } = require("./packages.cjs");

const KNOWN_MAJORS = [27, 28, 29, 30];
const WARM_UPS = 2;
const COMPILERS = /\/node_modules\/((babel|ts)-jest\/|react-scripts\/config\/jest\/babelTransform)/;
const OVERRULED =
  /^(-[uiwbo]|--(updateSnapshot|ci|runInBand|maxWorkers|bail|watch|watchAll|watchman|onlyChanged|coverage|collectCoverage|forceExit|reporters|cache|no-cache|cacheDirectory|detectOpenHandles|detectLeaks))(=|$)/;

/** @param {any} test */
function compartmentOf(test) {
  const project = test.context.config.displayName?.name;
  return session.pathOf(test.path) + (project ? `::${project}` : "");
}

/** @param {any} config */
function adapted(config) {
  const cached = (/** @type {[string, string, object]} */ [pattern, real, own]) => {
    const options = real.includes("/ts-jest/") ? { ...own, diagnostics: false } : own;
    return session.setup.serves && COMPILERS.test(real)
      ? [pattern, __dirname + "/jesttransform.cjs", { real, options }]
      : [pattern, real, options];
  };
  return {
    ...config,
    testRunner: __dirname + "/jestcircus.cjs",
    ownTestRunner: config.testRunner,
    transform: config.transform.map(cached),
  };
}

/** Runs a file of our own, so that no fork has to load or compile Jest. @type {(tests: any[], run: Function) => Promise<void>} */
async function warmUp(tests, run) {
  const usesDom = (/** @type {any} */ test) => /@jest-environment\s+jsdom\b/.test(readFileSync(test.path, "utf8"));
  for (const context of new Set(tests.map((test) => test.context))) {
    if (tests.some((test) => test.context === context && usesDom(test))) requireOf()("jest-environment-jsdom");
    // The project's own environment could start anything.
    if (!/\/node_modules\/jest-environment-(node|jsdom)\//.test(context.config.testEnvironment)) continue;
    const config = {
      ...context.config,
      setupFiles: [],
      setupFilesAfterEnv: [],
      snapshotSerializers: [],
      transform: [],
    };
    for (let round = 0; round < WARM_UPS; round++)
      await run({ context: { ...context, config }, path: __dirname + "/jestwarmup.cjs" });
  }
}

/** @param {string[]} packages Those that lead to the project's Jest. */
function takeOverRuns(...packages) {
  const isKnownVersion = KNOWN_MAJORS.includes(majorOf(requireOf(...packages)));
  const Runner = requireOf(...packages, "@jest/core")("jest-runner").default;
  const { runTests } = Runner.prototype;
  Runner.prototype.runTests = async function (/** @type {any[]} */ tests, /** @type {unknown[]} */ ...rest) {
    Runner.prototype.runTests = runTests;
    const run = (/** @type {any} */ test, /** @type {unknown} */ runner) =>
      runTests.call(runner, [test], ...rest.with(-1, { serial: true }));
    const byCompartment = new Map();
    for (const test of tests.toSorted((left, right) => (left.path < right.path ? -1 : 1))) {
      let name = compartmentOf(test);
      while (byCompartment.has(name)) name += name.includes("::") ? "+" : "::+";
      byCompartment.set(name, test);
    }
    const contexts = new Map(tests.map(({ context }) => [context, { ...context, config: adapted(context.config) }]));
    // Nothing listens to this one, so no time goes into reports.
    const runner = session.setup.serves ? new Runner(this._globalConfig, this._context) : this;
    if (session.setup.serves && isKnownVersion) await warmUp(tests, (/** @type {any} */ test) => run(test, runner));

    runner.on("test-file-failure", (/** @type {any[]} */ [, error]) => session.fail(error));
    runner.on("test-file-success", (/** @type {any[]} */ [, result]) => {
      if (result.testExecError || (result.numFailingTests > 0 && !session.hasFailures()))
        session.fail(result.testExecError?.message || result.failureMessage);
    });
    for (const name of session.begin([...byCompartment.keys()], { most: Infinity, isKnownVersion })) {
      const test = byCompartment.get(name);
      session.enter(name);
      circus.prefixTitles(name.split("::").slice(1));
      await run({ ...test, context: contexts.get(test.context) }, runner);
      session.left();
    }
    session.finish();
  };
}

/** The project's arguments that hold, and ours. @param {string[]} args */
function argumentsFor(args) {
  const kept = args.filter(
    (arg, index) => !OVERRULED.test(arg) && !/^(-w|--maxWorkers|--reporters|--cacheDirectory)$/.test(args[index - 1]),
  );
  const ours = ["--ci", "--runInBand", "--coverage=false", "--watchman=false", "--forceExit", "--bail=0"];
  const paths = [`--cacheDirectory=${HARNESS}/jest`, `--reporters=${__dirname}/quiet.cjs`];
  return { kept, all: [...kept, ...ours, ...paths] };
}

/** @param {string[]} args */
function start(args) {
  takeOverRuns("jest");
  const { kept, all } = argumentsFor(args);
  process.env.NODE_ENV ??= "test";
  process.argv.splice(1, Infinity, requireOf("jest").resolve("./bin/jest.js"), ...kept);
  requireOf("jest")("jest-cli").run(all);
}

module.exports = { start, takeOverRuns, argumentsFor };
