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

/** One load of the tests, from which each run picks its own. */
class Collection {
  /** By the original, since each retry is a copy. @type {Map<any, Test>} */
  tests = new Map();
  /** By suite. @type {Map<any, {tests: any[], suites: any[]}>} */
  #members = new Map();

  /** Leaves in the tree only what this run wants. @param {any} root */
  pick(root) {
    if (this.#members.size === 0)
      for (const test of testsOf(root)) this.tests.set(test, session.test(test.file ?? ".", test.titlePath()));
    else for (const test of this.tests.values()) test.isWanted = session.wants(test.name);
    session.collected([...this.tests.values()]);
    this.#prune(root);
  }

  /** @param {any} suite */
  #prune(suite) {
    const members = this.#members.get(suite) ?? { tests: suite.tests, suites: suite.suites };
    this.#members.set(suite, members);
    suite.tests = members.tests.filter((/** @type {any} */ test) => this.tests.get(test)?.isWanted);
    suite.suites = members.suites.filter((/** @type {any} */ child) => this.#prune(child));
    return suite.tests.length + suite.suites.length > 0;
  }
}

/** @type {(runner: any, collection: Collection) => void} */
function follow(runner, { tests }) {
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

  runner.on("start", () => session.loaded());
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

/** @type {(mocha: any, collection: Collection) => Promise<void>} */
async function runOnce(mocha, collection) {
  /** @type {any} */
  let runner;
  // Mocha spends time on each test in its tree. But it narrows that down to `only` tests when it starts.
  const hasOnly = mocha.suite.hasOnly();
  if (!hasOnly) collection.pick(mocha.suite);
  await new Promise((resolve) => {
    runner = mocha.run(resolve);
    session.stop = () => runner.abort();
    follow(runner, collection);
    if (hasOnly) runner.on("start", () => collection.pick(runner.suite));
  });
  // Node tells of a rejection that nobody handles only after this turn.
  await new Promise((resolve) => setImmediate(resolve));
  runner.dispose();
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
      const mocha = new Mocha(options).cleanReferencesAfterRun(false);
      const started = nanoseconds();
      mocha.files = files;
      mocha.loadFiles();
      mocha.lazyLoadFiles(true);
      const isQuick = round < FEWEST_ROUNDS || nanoseconds() - started < SLOW_LOAD_NANOSECONDS;
      const isUnchanged = reloading.markSurroundings();
      const collection = new Collection();
      do {
        await runOnce(mocha, collection);
        const now = holdings();
        const isClean = now.files <= held.files && now.resources <= held.resources && isUnchanged();
        if (!isQuick || !isClean || round >= MOST_ROUNDS) {
          endWithProcess();
          if (options.exit) process.exit();
          return new Promise(() => {});
        }
        session.left();
      } while (session.stay());
      mocha.dispose();
      reloading.forgetModules();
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
    const collection = new Collection();
    follow(this, collection);
    this.on("start", () => collection.pick(this.suite));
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
