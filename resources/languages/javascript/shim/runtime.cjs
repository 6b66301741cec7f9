// What woven code calls. It finds this through `process`, which is all that Jest lets into its contexts, or else
// loads this file by its path, as in a child process that has lost its environment.
const fs = require("node:fs");
const path = require("node:path");
const { LoopWatch } = require("./endless.cjs");
const { Tracer } = require("./probes.cjs");

const HARNESS = path.resolve(__dirname, "../..");
const MUTANT_PATH = path.join(HARNESS, "mutant");
const UNLIMITED = 2 ** 30 - 1;
const LARGE_BUDGET = 50_000_000;
/** With the engine's small budget of five times the usual steps, that makes a hundred times. */
const TIMES_BUDGET_WATCHED = 19;

class Runtime extends Tracer {
  /** The number of the mutant that is switched on. */
  on = 0;
  budget = UNLIMITED;
  stepsLeft = UNLIMITED;
  /** @type {(isEndless: boolean) => void} */
  onExhausted = () => {};
  #watch = new LoopWatch();
  /** For each file that is loaded, what reads its module-level variables. @type {Map<number, () => object>} */
  variables = new Map();

  /** Past its budget, a test goes on for a while so that its loops can be watched. */
  #overtime() {
    return this.budget < LARGE_BUDGET ? TIMES_BUDGET_WATCHED * this.budget : this.budget / TIMES_BUDGET_WATCHED;
  }

  /** At each call and each turn of a loop. True in overtime. */
  step() {
    if (--this.stepsLeft >= 0) return false;
    if (this.budget === UNLIMITED) this.stepsLeft = UNLIMITED;
    else if (-this.stepsLeft > 1.1 * this.#overtime()) this.onExhausted(false);
    return this.stepsLeft < 0;
  }

  /** Before a loop. @param {number} loop */
  begin(loop) {
    if (this.stepsLeft < 0) this.#watch.forget(loop);
  }

  /** At each turn in overtime. @type {(loop: number, isDistance: boolean, ...values: unknown[]) => void} */
  turn(loop, isDistance, ...values) {
    if (this.#watch.isStuck(loop, isDistance, values) && -this.stepsLeft > this.#overtime()) this.onExhausted(true);
  }

  /** Starts a new count, and returns the steps of the last. @param {number} budget 0 for no limit */
  allow(budget) {
    const steps = this.budget - this.stepsLeft;
    if (this.stepsLeft < 0) this.#watch = new LoopWatch();
    this.budget = this.stepsLeft = Math.min(budget || UNLIMITED, UNLIMITED);
    return steps;
  }
}

const runtime = new Runtime(path.join(HARNESS, "child-facts"));
const { openSync, writeSync, closeSync } = fs;

/** Also for child processes. They read it from a file, because tests clear the environment. @param {number} mutant */
function switchOn(mutant) {
  runtime.on = mutant;
  const file = openSync(MUTANT_PATH, fs.constants.O_WRONLY | fs.constants.O_CREAT);
  writeSync(file, String(mutant).padEnd(12));
  closeSync(file);
}

runtime.on = fs.existsSync(MUTANT_PATH) ? Number(fs.readFileSync(MUTANT_PATH, "utf8")) : 0;
Object.defineProperty(process, "mutalens", { value: () => runtime, configurable: true, writable: true });

module.exports = Object.assign(() => runtime, { runtime, switchOn, HARNESS });
