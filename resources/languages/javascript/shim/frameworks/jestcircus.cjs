// Stands in for the project's `testRunner`, and follows its events.
const session = require("../session.cjs");

/** @typedef {import("../session.cjs").Test} Test */

/** @type {string[]} */
let prefix = [];

/** @type {(block: any) => any[]} */
const testsOf = (block) =>
  block.children.flatMap((/** @type {any} */ child) => (child.children ? testsOf(child) : [child]));

/** @type {(test: any) => string[]} */
const titlesOf = (test) => (test.parent ? [...titlesOf(test.parent), test.name] : prefix);

/** An error comes alone, or with another that tells where its test was declared. @param {any} error */
const thrown = (error) => (Array.isArray(error) ? (error[0] ?? error[1]) : error);

/** Jest 29 starts concurrent tests long before it tells of them. @type {(test: any, own: Test) => void} */
function followConcurrent(test, own) {
  const { fn } = test;
  if (fn.length > 0) return;
  test.fn = async () => {
    session.start(own);
    session.calls(true);
    try {
      return await fn();
    } finally {
      session.calls(false);
    }
  };
}

/** @type {(file: string, realm: any) => (event: any, state: any) => void} */
function listener(file, realm) {
  /** @type {Map<any, Test>} */
  const tests = new Map();
  /** @param {any} block */
  const prune = (block) => {
    block.children = block.children.filter((/** @type {any} */ child) => {
      return child.children ? prune(child) : tests.get(child)?.isWanted;
    });
    return block.children.length > 0;
  };
  return ({ name, test }, state) => {
    const own = tests.get(test);
    if (name === "run_start") {
      session.loaded();
      Object.defineProperty(realm.process, "pid", { value: process.pid });
      for (const each of testsOf(state.rootDescribeBlock)) tests.set(each, session.test(file, titlesOf(each)));
      session.collected([...tests.values()]);
      for (const [each, known] of tests) {
        if (!known.isWanted) each.mode = "skip";
        else if (each.concurrent) followConcurrent(each, known);
      }
      if ([...tests.values()].some((known) => known.isWanted)) prune(state.rootDescribeBlock);
    } else if (!own?.isWanted) {
      return;
    } else if (name === "test_started" || (name === "test_start" && !test.concurrent)) {
      // Early releases of Jest 29 have only the latter.
      session.start(own);
    } else if (name.startsWith("test_fn_")) {
      session.calls(name === "test_fn_start");
    } else if (name === "test_skip" || name === "test_todo") {
      session.end(own, "skipped");
    } else if (name === "test_done" && test.errors.length === 0) {
      session.end(own, "passed");
    } else if (name === "test_done" && test.invocations > (realm[Symbol.for("RETRY_TIMES")] ?? 0)) {
      session.end(own, "failed", thrown(test.errors[0]));
    }
  };
}

/** @type {(globalConfig: unknown, config: any, environment: any, runtime: unknown, file: string, ...rest: unknown[]) => unknown} */
function runFile(globalConfig, config, environment, runtime, file, ...rest) {
  const theirs = environment.handleTestEvent?.bind(environment);
  const ours = listener(file, environment.global);
  environment.handleTestEvent = (/** @type {unknown} */ event, /** @type {unknown} */ state) => {
    ours(event, state);
    return theirs?.(event, state);
  };
  session.prepare(require("node:vm").runInContext("({ Math })", environment.getVmContext()));
  const real = require(config.ownTestRunner);
  return (real.default ?? real)(globalConfig, config, environment, runtime, file, ...rest);
}

module.exports = Object.assign(runFile, { prefixTitles: (/** @type {string[]} */ titles) => (prefix = titles) });
