// What every framework's adapter tells of a run. This passes it on to the engine and says which tests to run.
const { readFileSync } = require("node:fs");
const { relative } = require("node:path");
const { stripVTControlCharacters } = require("node:util");
const chance = require("./chance.cjs");
const { changedNames } = require("./changes.cjs");
const channel = require("./channel.cjs");
const { runtime, switchOn, HARNESS } = require("./runtime.cjs");
const { bigint: nanoseconds } = process.hrtime;
const kill = process.kill.bind(process);

const LONGEST_MESSAGE = 600;
const MOST_INTERRUPTIONS = 100;
const INTERRUPTION = new Error("Out of steps");

/**
 * @typedef {{compartment: string, tests: string[] | null}} Part The tests that share a process's state, or some.
 * @typedef {object} Request
 * @property {string} op
 * @property {Part[] | null} parts Null for everything.
 * @property {number} mutant
 * @property {boolean} fromStart
 * @property {boolean} mayStay The process may load the tests again for the next request. Its mutant waits for the load.
 * @property {boolean} mayReplay The tests may be run on the modules that the last run has left.
 * @property {string[]} skip
 * @property {Record<string, string>} skipPlaces Where each stood without a mutant, which can change its name.
 * @property {boolean} keepGoing
 * @property {boolean} findChanges
 * @property {number} probes
 * @property {number} steps
 * @property {Record<string, number>} moreSteps
 * @typedef {{name: string, isWanted: boolean, place?: string, started?: bigint}} Test
 */

/** @type {{root: string, framework: string, serves: boolean, group: number, labels: string[], request: Request}} */
const setup = JSON.parse(readFileSync(`${HARNESS}/${process.env.MUTALENS_SETUP}`, "utf8"));
const server = setup.serves ? require("./forkserver.cjs") : null;

let request = setup.request;
let compartment = "";
/** @type {Map<string, number>} */
const namesakes = new Map();
/** @type {Set<Test>} */
const running = new Set();
/** Processes that ran before any test, such as a global set-up. No fork can switch a mutant on there. */
const earlyProcesses = new Set([process.ppid]);
let failures = 0;
let interruptions = 0;
/** The run is decided, and the framework is only tidying up. */
let isStopping = false;

/** @type {Map<string, string>} */
const paths = new Map();

/** @param {string} file */
function pathOf(file) {
  const path = paths.get(file) ?? relative(setup.root, file);
  paths.set(file, path);
  return path;
}

const chosenTests = () => request.parts?.find((part) => part.compartment === compartment)?.tests;

/** @param {string} name */
const wants = (name) => (chosenTests()?.includes(name) ?? true) && !request.skip.includes(name);

/** @param {string} name */
const allowSteps = (name) => runtime.allow(request.moreSteps[name] ?? request.steps);

/** Reports the facts since the last call. @param {"load" | "shared"} [part] For when no test is running. */
function report(part = "shared") {
  if (!request.probes) return;
  const usedChance = chance.takeUse();
  for (const [id, facts] of runtime.take()) {
    if (!compartment) earlyProcesses.add(id || process.ppid);
    if (facts.length === 0 && !usedChance) continue;
    if (earlyProcesses.has(id)) channel.queue({ event: "trace", part: "load", facts });
    else if (running.size === 0) channel.queue({ event: "trace", part, testFile: compartment, facts });
    else for (const { name } of running) channel.queue({ event: "trace", part: "test", test: name, facts, usedChance });
  }
}

/** @param {Request} next */
function adopt(next) {
  request = next;
  switchOn(request.mayStay ? 0 : request.mutant);
  failures = interruptions = 0;
  isStopping = false;
  allowSteps("");
}

/** Ends the run. @param {boolean} goesOn Whether further compartments are to be run. @returns {never} */
function leave(goesOn) {
  session.beforeLeaving();
  if (server) return server.finish(goesOn);
  channel.queue({ event: "done", code: 0 });
  channel.send({ event: "exit", status: 0 });
  kill(process.pid, "SIGKILL");
  throw new Error("unreachable");
}

/** @param {boolean} isStuck */
function interrupt(isStuck) {
  if (!isStopping) channel.send({ event: "steps", endless: isStuck, stuck: isStuck, budget: runtime.budget });
  // A process that is to stay tries to get out of the test, which may catch that for ever.
  if (request.mayStay && session.stop && interruptions++ < MOST_INTERRUPTIONS) {
    if (!isStopping) session.stop();
    isStopping = true;
    throw INTERRUPTION;
  }
  session.beforeLeaving();
  if (!server) channel.send({ event: "exit", status: 0 });
  kill(process.pid, "SIGKILL");
}

/** @param {any} error */
function describe(error) {
  const text = typeof error?.message === "string" ? error.message : String(error);
  return stripVTControlCharacters(text).trim().slice(0, LONGEST_MESSAGE).toWellFormed();
}

const session = {
  setup,
  pathOf,
  beforeLeaving() {},
  /** Makes the framework run no further test, in an adapter that can load the tests again. @type {(() => void) | null} */
  stop: null,
  wants,
  mayStay: () => Boolean(request.mayStay),
  isTraced: () => request.probes > 0,
  isWhole: () => !isStopping && !request.parts?.some((part) => part.tests),
  hasFailures: () => failures > 0,

  /** Makes a realm draw other random numbers in each fork, and tell when it does. @param {typeof globalThis} realm */
  prepare(realm) {
    if (server) realm.Math.random = chance.random;
  },

  /**
   * Call it when the framework is about to load the first test. Returns the compartments to run, in order.
   * @param {string[]} compartments
   * @param {{most?: number, groups?: number, isKnownVersion?: boolean}} traits `most` is how many one process can run.
   */
  begin(compartments, { most = 1, groups = 1, isKnownVersion = true } = {}) {
    if (!server) return session.choose(compartments);
    const forks = isKnownVersion && server.canFork();
    channel.send({ event: "ready", forks, groups, compartments });
    if (!forks) channel.receive();
    runtime.isHost = true;
    adopt(server.serve(compartments, most));
    return session.choose(compartments);
  },

  /** @param {string[]} compartments */
  choose(compartments) {
    const chosen = request.parts?.map((part) => part.compartment) ?? compartments;
    return chosen.filter((name) => !request.skip.includes(name));
  },

  /** Before a compartment's files are loaded. @param {string} name */
  enter(name) {
    runtime.isHost = true;
    runtime.onExhausted = interrupt;
    compartment = "";
    report();
    compartment = name;
    namesakes.clear();
    runtime.variables.clear();
    channel.send({ event: "entered", compartment });
    if (server) allowSteps("");
    else adopt(request);
  },

  /** After they are loaded, and before anything else. A holder is paused here. */
  loaded() {
    report("load");
    const steps = allowSteps("");
    if (server && request.op === "hold") {
      adopt(server.hold());
      channel.queue({ event: "entered", compartment });
    }
    if (request.mayStay) switchOn(request.mutant);
    if (request.findChanges) changedNames(runtime.variables);
    channel.queue({ event: "loaded", steps });
  },

  /** @type {(file: string, titles: string[]) => Test} */
  test(file, titles) {
    const title = `${pathOf(file)}::${[...setup.labels, ...titles].join(" > ")}`.toWellFormed();
    const count = (namesakes.get(title) ?? 0) + 1;
    namesakes.set(title, count);
    const name = count > 1 ? `${title} [${count}]` : title;
    return { name, isWanted: wants(name) };
  },

  /** For a framework that knows all of a compartment's tests before it runs one. @param {Test[]} tests */
  collected(tests) {
    const chosen = chosenTests() ?? [];
    if (chosen.length === 0 && request.skip.length === 0 && request.mutant !== 0) return;
    const names = new Set(tests.map((test) => test.name));
    const renamed = request.skip.filter((name) => !names.has(name)).map((name) => request.skipPlaces[name]);
    tests.forEach((test, index) => {
      test.place = `${compartment} ${index}/${tests.length}`;
      if (request.skip.includes(test.name)) channel.queue({ event: "place", name: test.name, place: test.place });
      if (renamed.includes(test.place)) test.isWanted = false;
    });
    if (chosen.every((name) => names.has(name))) return;
    channel.send({ event: "unknown-test" });
    server?.finish(false);
  },

  /** For one that knows of a test only when it runs. @type {(test: Test, index: number) => void} */
  reached(test, index) {
    const place = `${compartment} ${index} ${test.name.replace(/-?\d+/g, "")}`;
    if (request.skip.includes(test.name)) channel.queue({ event: "place", name: test.name, place });
    if (Object.values(request.skipPlaces).includes(place)) test.isWanted = false;
  },

  /** Before the hooks that run for it alone. @param {Test} test */
  start(test) {
    if (running.has(test) || isStopping) return;
    report();
    const steps = allowSteps(test.name);
    if (steps > 0 && running.size === 0) channel.queue({ event: "loaded", steps });
    running.add(test);
    channel.send({ event: "start", name: test.name });
    test.started = nanoseconds();
  },

  /** Around a test's own function. @param {boolean} isCalling */
  calls(isCalling) {
    runtime.testCalls = Math.max(0, runtime.testCalls + (isCalling ? 1 : -1));
  },

  /** @type {(test: Test, outcome: "passed" | "failed" | "skipped", error?: unknown) => void} */
  end(test, outcome, error) {
    const seconds = test.started ? Number(nanoseconds() - test.started) / 1e9 : 0;
    report();
    running.delete(test);
    if (isStopping) return void allowSteps("");
    const result = {
      event: "test",
      name: test.name,
      compartment,
      outcome,
      seconds,
      steps: allowSteps(""),
      message: outcome === "failed" ? describe(error) : undefined,
      changed: request.findChanges ? changedNames(runtime.variables) : undefined,
    };
    channel.send(result);
    if (outcome !== "failed") return;
    failures++;
    if (request.keepGoing) return;
    if (!request.mayStay || !session.stop) leave(false);
    isStopping = true;
    session.stop();
  },

  /** For a failure that is no test's. The compartment is left out as a whole if it is there without a mutant. */
  fail(/** @type {unknown} */ error) {
    if (request.op === "hold") leave(false);
    channel.queue({ event: "loaded", steps: 0 });
    session.end({ name: compartment, isWanted: true }, "failed", error);
  },

  /** After a compartment's last hook. */
  left() {
    for (const test of running) session.end(test, "failed", "The process ended before the test did.");
    report();
    channel.queue({ event: "loaded", steps: runtime.allow(0) });
    channel.send({ event: "left" });
  },

  /**
   * Instead of `finish`, in a process that is as it was before the run. Returns when the next run is to begin, and
   * true if that has entered the compartment as it is, with nothing to load.
   */
  stay() {
    if (server) adopt(server.stay());
    if (!request.mayReplay) return false;
    channel.queue({ event: "entered", compartment });
    return true;
  },

  /** After all that `begin` asked for. A fork ends here, and otherwise the framework goes on to its own end. */
  finish() {
    if (server) leave(request.op !== "hold" && !isStopping);
  },
};

session.prepare(globalThis);
module.exports = session;
