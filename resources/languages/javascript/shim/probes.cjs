// What probed code calls, and the facts that it records.
const { appendFileSync, existsSync, readFileSync, renameSync } = require("node:fs");
const values = require("./values.cjs");
const { stringify, parse } = JSON;

const SAMPLES_PER_TEST = 4;
const [HIT, DIRECT, UNSURE, TRUE, FALSE] = [1, 2, 4, 8, 16];

/**
 * @typedef {[kind: string, number: number, detail?: string]} Fact As docs/architecture.md lists them.
 * @typedef {{method: number, isDirect: boolean}} Call The innermost public method, constructor or load under way.
 * @typedef {{call: Call | null, outer: Call | null, isRunning: boolean, credits: number}} Frame
 *   `credits` is the method whose direct call this is, or is a closure of, or -1.
 * @typedef {{operate: (left: unknown, right: unknown) => unknown, undecided: string[], count: number}} Watcher
 */

class Tracer {
  /** Only the process that runs the tests is asked for its facts. Any other writes each down at once. */
  isHost = false;
  testCalls = 0;
  /** @type {Call | null} */
  call = null;
  /** @type {Fact[]} */
  #facts = [];
  /** By probe, what has been noted since the last `take`. */
  #seen = new Uint8Array(0);
  /** @type {Set<number>} */
  #called = new Set();
  /** @type {Map<number, Watcher>} */
  #watchers = new Map();
  /** The conditions that are being evaluated. @type {number[]} */
  #open = [];
  /** @type {(Call | null)[]} */
  #loads = [];
  #spillPath;

  /** @param {string} spillPath */
  constructor(spillPath) {
    this.#spillPath = spillPath;
  }

  /** @type {(...fact: Fact) => void} */
  #note(...fact) {
    if (this.isHost) this.#facts.push(fact);
    else appendFileSync(this.#spillPath, stringify([process.pid, ...fact]) + "\n");
  }

  /** @type {(flag: number, ...fact: Fact) => void} */
  #noteOnce(flag, ...fact) {
    if (this.#seen[fact[1]] & flag) return;
    this.#seen[fact[1]] |= flag;
    this.#note(...fact);
  }

  /** The facts since the last call: this process's under the id 0, and those of others under theirs. */
  take() {
    // A condition that threw did not have the value that its mutants give it.
    this.#doubt();
    this.#open = [];
    this.#seen.fill(0);
    this.#called.clear();
    this.#watchers.clear();
    this.call = null;
    const byProcess = new Map([[0, this.#facts.splice(0)]]);
    if (existsSync(this.#spillPath)) {
      renameSync(this.#spillPath, this.#spillPath + ".taken");
      for (const line of readFileSync(this.#spillPath + ".taken", "utf8").match(/.+\n/g) ?? []) {
        const [id, ...fact] = parse(line);
        if (!byProcess.has(id)) byProcess.set(id, []);
        byProcess.get(id)?.push(/** @type {Fact} */ (fact));
      }
    }
    return byProcess;
  }

  /** @param {number} probeCount */
  arm(probeCount) {
    if (this.#seen.length < probeCount) this.#seen = new Uint8Array(probeCount);
    return this;
  }

  /** @param {number} file */
  load(file) {
    this.#note("loaded", file);
    this.#loads.push(this.call);
    this.call = { method: -1, isDirect: false };
  }

  loaded() {
    this.call = this.#loads.pop() ?? null;
  }

  /** @param {number} probe */
  hit(probe) {
    if (!(this.#seen[probe] & HIT)) this.#noteOnce(HIT, "hit", probe);
  }

  /** A statement in a function. @type {(probe: number, frame: Frame) => void} */
  at(probe, frame) {
    // An `await` that throws, and `for await`, come back without passing `resume`.
    if (!frame.isRunning) this.resume(frame);
    this.hit(probe);
    if (frame.credits < 0 || this.#seen[probe] & DIRECT || !this.#isInTestCall()) return;
    this.#noteOnce(DIRECT, "direct", probe);
    if (!this.#called.has(frame.credits)) this.#note("called", frame.credits);
    this.#called.add(frame.credits);
  }

  #isInTestCall() {
    return this.testCalls > 0 || !this.isHost;
  }

  /** A public method, or with -1 a constructor. @type {(method: number, caller?: Call | null) => Frame} */
  method(method, caller = this.call) {
    const isDirect =
      method >= 0 && this.#isInTestCall() && (caller === null || (caller.method === method && caller.isDirect));
    const call = { method, isDirect };
    return this.#enter(call, isDirect ? method : -1);
  }

  /**
   * Any other function. One that the event loop calls belongs to the method that it was made in.
   * @type {(parent: Frame | null, caller?: Call | null) => Frame}
   */
  helper(parent, caller = this.call) {
    return this.#enter(caller ?? parent?.call ?? null, parent?.credits ?? -1);
  }

  /** @type {(call: Call | null, credits: number) => Frame} */
  #enter(call, credits) {
    const frame = { call, outer: this.call, isRunning: true, credits };
    this.call = call;
    return frame;
  }

  /** At a function's end, and where it waits. @template T @param {Frame} frame @param {T} [value] */
  leave(frame, value) {
    if (frame.isRunning) this.call = frame.outer;
    frame.isRunning = false;
    return value;
  }

  /** @template T @param {Frame} frame @param {T} [value] */
  resume(frame, value) {
    frame.outer = this.call;
    frame.isRunning = true;
    this.call = frame.call;
    return value;
  }

  /** @type {(probe: number, operators: string, left: unknown, right: unknown) => unknown} */
  operands(probe, operators, left, right) {
    let watcher = this.#watchers.get(probe);
    if (!watcher) {
      const [own, ...variants] = operators.split(" ");
      this.#watchers.set(probe, (watcher = { operate: values.OPERATORS[own], undecided: variants, count: 0 }));
    }
    if (watcher.count++ < SAMPLES_PER_TEST)
      this.#note("sample", probe, `${values.sample(left)}\t${values.sample(right)}`);
    let result;
    try {
      result = watcher.operate(left, right);
    } catch (error) {
      this.#noteOnce(UNSURE, "unsure", probe);
      throw error;
    }
    for (const variant of watcher.undecided) {
      const difference = values.differs(left, right, result, variant);
      if (difference === undefined) this.#noteOnce(UNSURE, "unsure", probe);
      if (!difference) continue;
      this.#note("differs", probe, variant);
      watcher.undecided = watcher.undecided.filter((other) => other !== variant);
    }
    return result;
  }

  /** Before a condition that has no side effect on plain data. @param {number} probe */
  open(probe) {
    this.#open.push(probe);
    // Nobody would see it stay open.
    if (!this.isHost) this.#doubt();
    return true;
  }

  /** @type {(probe: number, wasOpened: boolean, value: unknown) => unknown} */
  truth(probe, wasOpened, value) {
    if (wasOpened) this.#open.pop();
    if (!(this.#seen[probe] & (value ? TRUE : FALSE)))
      this.#noteOnce(value ? TRUE : FALSE, "differs", probe, value ? "false" : "true");
    return value;
  }

  /** What a condition reads a property of. @type {(owner: unknown, name: string) => unknown} */
  owner(owner, name) {
    if (!values.holdsData(owner, name)) this.#doubt();
    return owner;
  }

  /** What a condition converts. @param {unknown} value */
  converted(value) {
    if (!values.isPrimitive(value)) this.#doubt();
    return value;
  }

  #doubt() {
    for (const probe of this.#open) this.#noteOnce(UNSURE, "unsure", probe);
  }
}

module.exports = { Tracer };
