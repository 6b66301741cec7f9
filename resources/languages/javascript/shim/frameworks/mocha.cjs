// Mocha runs all files in one process, so they are one compartment.
const { spawnSync } = require("node:child_process");
const reloading = require("../reloading.cjs");
const { runtime } = require("../runtime.cjs");
const session = require("../session.cjs");
const { requireOf, majorOf } = require("./packages.cjs");

const { setImmediate } = globalThis;
const { bigint: nanoseconds } = process.hrtime;

const FEWEST_ROUNDS = 50;
const MOST_ROUNDS = 1500;
/** Past this, a fork of a process that has loaded the tests is faster. */
const SLOW_LOAD_NANOSECONDS = 40_000_000n;

/** @typedef {import("../session.cjs").Test} Test */

/** @type {(suite: any) => any[]} */
const testsOf = (suite) => [...suite.tests, ...suite.suites.flatMap(testsOf)];

/** @param {any} runner */
function follow(runner) {
  /** By the original, since each retry is a copy. @type {Map<any, Test>} */
  const tests = new Map();
  const known = (/** @type {any} */ test) => tests.get(test.retriedTest?.() ?? test);
  /** @type {any} */
  let current = null;
  /** @type {Parameters<typeof session.end> | null} */
  let result = null;
  let isCalling = false;
  const call = (/** @type {boolean} */ begins) => isCalling !== begins && session.calls((isCalling = begins));
  // A test ends after its afterEach hooks, for which there is no event.
  const settle = () => {
    if (result) session.end(...result);
    result = null;
  };
  const conclude = (/** @type {any} */ test, /** @type {"passed" | "skipped"} */ outcome) => {
    const own = known(test);
    call(false);
    settle();
    current = null;
    if (own) result = [own, outcome];
  };

  runner.on("start", () => {
    session.loaded();
    for (const test of testsOf(runner.suite)) tests.set(test, session.test(test.file ?? ".", test.titlePath()));
    session.collected([...tests.values()]);
    const prune = (/** @type {any} */ suite) => {
      suite.tests = suite.tests.filter((/** @type {any} */ test) => known(test)?.isWanted);
      suite.suites.forEach(prune);
    };
    prune(runner.suite);
  });
  runner.on("test", (/** @type {any} */ test) => {
    settle();
    current = known(test);
    if (current) session.start(current);
    call(true);
  });
  runner.on("hook", (/** @type {any} */ hook) => {
    call(false);
    if (/^"(before|after) all"/.test(hook.title)) settle();
  });
  runner.on("hook end", () => call(Boolean(current)));
  runner.on("pass", (/** @type {any} */ test) => conclude(test, "passed"));
  runner.on("pending", (/** @type {any} */ test) => conclude(test, "skipped"));
  runner.on("fail", (/** @type {any} */ runnable, /** @type {unknown} */ error) => {
    call(false);
    const isOfOneTest = runnable.type === "test" || /^"(before|after) each"/.test(runnable.title);
    const culprits = isOfOneTest
      ? [runnable.ctx?.currentTest && runnable.type !== "test" ? runnable.ctx.currentTest : runnable]
      : testsOf(runnable.parent ?? runner.suite);
    const failed = culprits.map(known).filter((test) => test !== undefined);
    if (result && failed.includes(result[0])) result = null;
    settle();
    current = null;
    for (const test of failed) session.end(test, "failed", error);
    if (failed.length === 0) session.fail(error);
  });
  runner.on("end", () => {
    settle();
  });
}

/** Until it exits, Mocha can still fail, or hang for a handle that was left open. Only a whole run has to show that. */
function endWithProcess() {
  process.on("exit", (code) => {
    if (code !== 0 && !session.hasFailures()) return;
    session.left();
    session.finish();
  });
  if (!session.isWhole()) setImmediate(() => process.exit());
}

/**
 * Short tests take far less time than a fork does, and less again once V8 has compiled them. So where it is safe, one
 * process loads the project and its tests anew for run after run.
 * @type {(Mocha: any, runSuite: Function, compartment: string) => void}
 */
function runAgainAndAgain(Mocha, runSuite, compartment) {
  const { loadFilesAsync } = Mocha.prototype;
  Mocha.prototype.loadFilesAsync = async function () {
    Mocha.prototype.loadFilesAsync = loadFilesAsync;
    const hasFixtures = this.hasGlobalSetupFixtures() || this.hasGlobalTeardownFixtures() || this.options.delay;
    // What `--require` has loaded is not loaded again.
    if (hasFixtures || runtime.variables.size > 0 || !this.files.every(reloading.isCommonJs))
      return loadFilesAsync.call(this);
    Mocha.Runner.prototype.run = runSuite;
    reloading.watchModules();
    const { files, options } = this;
    const { holdings } = require("../forking.cjs");
    const held = holdings();
    for (let round = 0; ; round++) {
      const mocha = new Mocha(options);
      const started = nanoseconds();
      mocha.files = files;
      mocha.loadFiles();
      mocha.lazyLoadFiles(true);
      const isQuick = round < FEWEST_ROUNDS || nanoseconds() - started < SLOW_LOAD_NANOSECONDS;
      const isUnchanged = reloading.markSurroundings();
      await new Promise((resolve) => {
        const runner = mocha.run(resolve);
        session.stop = () => runner.abort();
        follow(runner);
      });
      // Node tells of a rejection that nobody handles only after this turn.
      await new Promise((resolve) => setImmediate(resolve));
      mocha.dispose();
      const now = holdings();
      const isClean = now.files <= held.files && now.resources <= held.resources && isUnchanged();
      if (!isQuick || !isClean || round >= MOST_ROUNDS) {
        endWithProcess();
        if (options.exit) process.exit();
        return new Promise(() => {});
      }
      session.left();
      reloading.forgetModules();
      session.stay();
      session.enter(compartment);
    }
  };
}

/** @type {(args: string[], flags: string[]) => void} */
function start(args, flags) {
  const own = requireOf("mocha");
  const suffix = majorOf(own) >= 12 ? "cjs" : "js";
  const Mocha = own(`./lib/mocha.${suffix}`);
  const options = own(`./lib/cli/options.${suffix}`).loadOptions(args);
  const { isNodeFlag, unparseNodeFlags } = own(`./lib/cli/node-flags.${suffix}`);
  const nodeOptions = Object.entries(options).filter(([name]) => isNodeFlag(name));
  const missing = [
    ...(options["node-option"] ?? []).map((/** @type {string} */ option) => `--${option}`),
    ...unparseNodeFlags(Object.fromEntries(nodeOptions)),
  ].filter((flag) => !flags.includes(flag));
  if (missing.length > 0) {
    const command = [...flags, ...missing, ...process.argv.slice(1)];
    process.exit(spawnSync(process.execPath, command, { stdio: [0, 1, 2, 3] }).status ?? 1);
  }
  for (const [name] of nodeOptions) delete options[name];

  const { run } = Mocha.Runner.prototype;
  Mocha.Runner.prototype.run = function (/** @type {unknown[]} */ ...rest) {
    // Tests of a Mocha plugin start runners of their own.
    Mocha.Runner.prototype.run = run;
    follow(this);
    this.on("end", endWithProcess);
    return run.apply(this, rest);
  };
  const { main } = own("./lib/cli/cli.js");
  const quiet = __dirname + "/quiet.cjs";
  process.argv.splice(1, Infinity, own.resolve("./bin/mocha.js"), ...args);

  const compartment = session.pathOf("package.json");
  if (session.begin([compartment]).length === 0) process.exit(0);
  session.enter(compartment);
  if (session.mayStay()) runAgainAndAgain(Mocha, run, compartment);
  main([], { ...options, reporter: quiet, parallel: false, bail: false, watch: false });
}

module.exports = { start };
