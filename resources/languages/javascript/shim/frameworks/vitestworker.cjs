// Follows the tests in a worker of Vitest's. It is loaded before any of Vitest.
const { readFileSync } = require("node:fs");
const { pathToFileURL } = require("node:url");
const channel = require("../channel.cjs");
const session = require("../session.cjs");
const { requireOf } = require("./packages.cjs");
const { warmUp } = require("./vitestwarmup.cjs");
const { setImmediate } = globalThis;
const { prepareStackTrace: plainStack } = Error;

/** @typedef {import("../session.cjs").Test} Test */

const brief = JSON.parse(readFileSync(String(process.env.MUTALENS_BRIEF), "utf8"));
process.execArgv = process.execArgv.slice(process.execArgv.indexOf(__filename) + 1);

/** All forks share one connection to Vitest, so one that ends amid an answer spoils it for the rest. */
function watchConnection() {
  let unanswered = 0;
  const { send, emit } = /** @type {any} */ (process);
  Object.assign(process, {
    send: (/** @type {unknown[]} */ ...args) => (unanswered++, send.apply(process, args)),
    emit: (/** @type {unknown[]} */ ...args) => (args[0] === "message" && unanswered--, emit.apply(process, args)),
  });
  return () => {
    unanswered = 0;
    session.beforeLeaving = () => unanswered > 0 && channel.send({ event: "spoilt" });
  };
}

const countAnswersFromNow = watchConnection();

function reportStrayErrors() {
  for (const event of ["uncaughtException", "unhandledRejection"]) {
    // With a third listener, beside this and Vitest's, the project handles it.
    if (!brief.forgivesErrors) process.on(event, (error) => process.listenerCount(event) <= 2 && session.fail(error));
  }
}

/** @type {(suite: any) => any[]} */
const testsOf = (suite) => suite.tasks.flatMap((/** @type {any} */ task) => (task.tasks ? testsOf(task) : [task]));

/** @type {(task: any) => string[]} */
const titlesOf = (task) => ("filepath" in task ? [] : [...titlesOf(task.suite ?? task.file), task.name]);

/** @param {string} name */
const load = (name) => import(pathToFileURL(requireOf("vitest").resolve(`./dist/${name}.js`)).href);

const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

/** @type {(Base: any, functionOf: (test: any) => () => unknown) => unknown} */
const runnerOn = (Base, functionOf) =>
  class extends Base {
    /** @type {Map<any, Test>} */
    #tests = new Map();
    /** @type {Map<any, Test>} */
    #started = new Map();

    /** @param {string[]} paths */
    async onBeforeCollect(paths) {
      const state = this.workerState;
      const project = state.config.name ? `::${state.config.name}` : "";
      let compartment = session.pathOf(paths[0]) + project;
      if (session.setup.serves) {
        // Vitest's main process is not told of what forks do.
        Object.assign(this, { onTaskUpdate: undefined, onCollected: undefined });
        this.onCollectStart = Base.prototype.onCollectStart;
        this.onAfterRunFiles = () => {};
        // Each fork would read whole source maps, for stacks that nobody sees.
        Error.prepareStackTrace = plainStack;
        if (brief.isKnownVersion) await warmUp(load, this.config);
        await nextTurn();
        [compartment] = session.begin(Object.keys(brief.files), brief);
        if (!compartment) session.finish();
        countAnswersFromNow();
        state.filepath = state.ctx.files[0].filepath = brief.files[compartment];
      }
      state.config.snapshotOptions.updateSnapshot = "none";
      reportStrayErrors();
      session.enter(compartment);
    }

    /** @param {any} suite */
    async onBeforeRunSuite(suite) {
      await super.onBeforeRunSuite(suite);
      if (!("filepath" in suite) || suite.result?.state === "fail") {
        if (suite.result?.state === "fail") await this.onAfterRunSuite(suite);
        return;
      }
      await nextTurn();
      session.loaded();
      const prefix = suite.projectName ? [suite.projectName] : [];
      for (const test of testsOf(suite))
        this.#tests.set(test, session.test(suite.filepath, [...prefix, ...titlesOf(test)]));
      session.collected([...this.#tests.values()]);
      if (this.#tests.size > 0 && !this.#prune(suite)) await this.#leave();
      if (session.isTraced()) this.runTask = this.#call;
    }

    /** @param {any} suite */
    #prune(suite) {
      const holdsTests = (/** @type {any} */ task) => testsOf(task).length > 0;
      suite.tasks = suite.tasks.filter((/** @type {any} */ task) =>
        task.tasks ? !holdsTests(task) || this.#prune(task) : this.#tests.get(task)?.isWanted,
      );
      return holdsTests(suite);
    }

    /** @param {any} test */
    async #call(test) {
      session.calls(true);
      try {
        await functionOf(test)();
      } finally {
        session.calls(false);
      }
    }

    /** @param {any} test */
    async onBeforeRunTask(test) {
      await super.onBeforeRunTask(test);
      this.#settleSkipped();
      const own = this.#tests.get(test);
      if (!own) return;
      if (test.mode !== "run" && test.mode !== "queued") session.end(own, "skipped");
      else if (test.result?.state === "fail") session.end(own, "failed", test.result.errors?.[0]);
      else {
        this.#started.set(test, own);
        session.start(own);
      }
    }

    /** No hook tells of a test that skips itself. */
    #settleSkipped() {
      for (const [test, own] of this.#started) {
        if (test.mode === "skip" && this.#started.delete(test)) session.end(own, "skipped");
      }
    }

    /** @param {any} test */
    onAfterRunTask(test) {
      super.onAfterRunTask(test);
      const own = this.#tests.get(test);
      this.#started.delete(test);
      const { state, errors } = test.result;
      if (own) session.end(own, state === "fail" ? "failed" : state === "pass" ? "passed" : "skipped", errors?.[0]);
    }

    /** @param {any} suite */
    async onAfterRunSuite(suite) {
      this.#settleSkipped();
      const error = suite.result?.errors?.[0];
      const tests = testsOf(suite).flatMap((test) => this.#tests.get(test) ?? []);
      // A hook's failure is that of all tests that it serves.
      if (error) for (const test of tests) session.end(test, "failed", error);
      if (error && tests.length === 0 && !this.#isEmptied(suite)) session.fail(error);
      // For a file, Vitest would only save snapshots, and fail it for those of the tests that were not run.
      if ("filepath" in suite) await this.#leave();
      else await super.onAfterRunSuite(suite);
    }

    /** @param {any} suite */
    #isEmptied(suite) {
      if (!("filepath" in suite) || this.#tests.size === 0) return false;
      suite.result = { state: "skip" };
      return true;
    }

    async #leave() {
      await nextTurn();
      session.left();
      session.finish();
    }
  };

Reflect.set(process, "mutalensRunner", async () => {
  const { TestRunner } = await load("index");
  if (TestRunner) return runnerOn(TestRunner, TestRunner.getTestFn);
  return runnerOn((await load("runners")).VitestTestRunner, (await load("suite")).getFn);
});
