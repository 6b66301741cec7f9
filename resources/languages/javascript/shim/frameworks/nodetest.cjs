// `node --test` gives each file a process of its own, so each is a compartment.
const { AsyncResource, createHook } = require("node:async_hooks");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { runMain } = /** @type {any} */ (require("node:module"));
const path = require("node:path");
const session = require("../session.cjs");

const SUFFIX = process.features.typescript ? "[cm]?[jt]s" : "[cm]?js";
const BY_DEFAULT = new RegExp(`(^|/)(test/.*|test|test-[^/]*|[^/]*[._-]test)\\.${SUFFIX}$`);

/** @type {(folder: string) => string[]} */
function filesBelow(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name === "node_modules" || entry.name.startsWith(".")) return [];
    return entry.isDirectory() ? filesBelow(path.join(folder, entry.name)) : [path.join(folder, entry.name)];
  });
}

/** As Node finds them. Only those that can take a glob have `globSync`. @param {string[]} args */
function findFiles(args) {
  const named = args.flatMap((arg) => {
    if (!fs.existsSync(arg))
      return fs.globSync?.(arg, { exclude: (name) => String(name).includes("node_modules") }) ?? [];
    if (!fs.statSync(arg).isDirectory()) return [arg];
    return filesBelow(arg).filter((file) => BY_DEFAULT.test(path.relative(path.dirname(arg), file)));
  });
  const files = args.length > 0 ? named : filesBelow(".").filter((file) => BY_DEFAULT.test(file));
  return [...new Set(files.map((file) => session.pathOf(file)))].sort();
}

/** @type {(test: any) => string[]} */
const titlesOf = (test) => (test.parent ? [...titlesOf(test.parent), test.name] : []);

/** A subtest is part of the test that makes it. @param {any} test */
const standsAlone = (test) => test.parent && (!test.parent.parent || test.parent.constructor.name === "Suite");

/**
 * Node has no way to choose or follow tests from inside their process, but its tests are async resources. Where they
 * are not as expected, no test is reported, and the file's exit code alone decides.
 * @param {string} file
 */
function follow(file) {
  let count = 0;
  const hook = createHook({
    init(_id, type, _trigger, resource) {
      const prototype = Object.getPrototypeOf(resource);
      if (type !== "Test" || Object.getPrototypeOf(prototype) !== AsyncResource.prototype || !prototype.run) return;
      hook.disable();
      const { run, postRun } = prototype;
      const known = new Map();
      /** @this {any} */
      prototype.run = function (/** @type {unknown[]} */ ...args) {
        if (this.constructor.name !== "Test" || !standsAlone(this)) return run.apply(this, args);
        if (count === 0) session.loaded();
        const own = session.test(file, titlesOf(this));
        session.reached(own, count++);
        if (!own.isWanted) {
          this.skip();
          this.fn = () => {};
          return run.apply(this, args);
        }
        known.set(this, own);
        session.start(own);
        this.fn = whileCalling(this.fn);
        return run.apply(this, args);
      };
      prototype.postRun = function (/** @type {unknown[]} */ ...args) {
        const result = postRun.apply(this, args);
        const own = known.get(this);
        known.delete(this);
        const outcome = this.skipped || this.isTodo ? "skipped" : this.passed ? "passed" : "failed";
        if (own) session.end(own, outcome, this.error);
        return result;
      };
    },
  }).enable();

  let isEndNatural = false;
  process.on("beforeExit", () => (isEndNatural = true));
  process.on("exit", () => {
    if (!isEndNatural && count === 0) process.exitCode ||= 1;
    if (process.exitCode && !session.hasFailures()) session.fail(`The file ended with exit code ${process.exitCode}.`);
    // A file that only asserts is one test.
    else if (count === 0) session.end({ name: session.pathOf(file), isWanted: true }, "passed");
    session.left();
    session.finish();
  });
}

/** @param {Function} body */
function whileCalling(body) {
  /** @this {unknown} */
  function call(/** @type {unknown[]} */ ...args) {
    session.calls(true);
    const end = () => session.calls(false);
    if (body.length > 1)
      return body.call(
        this,
        args[0],
        (/** @type {unknown} */ error) => (end(), /** @type {Function} */ (args[1])(error)),
      );
    let result;
    try {
      return (result = body.apply(this, args));
    } finally {
      Promise.resolve(result).then(end, end);
    }
  }
  return Object.defineProperty(call, "length", { value: body.length });
}

/** @param {string} compartment */
function runFile(compartment) {
  const file = path.join(session.setup.root, compartment);
  process.argv.splice(1, Infinity, file);
  session.enter(compartment);
  follow(file);
  runMain(file);
}

/** @type {(args: string[], flags: string[]) => void} */
function start(args, flags) {
  const { MUTALENS_FILE: given } = process.env;
  delete process.env.MUTALENS_FILE;
  if (given) return runFile(given);
  require("node:test");
  require("node:assert");
  const chosen = session.begin(findFiles(args));
  if (session.setup.serves) return chosen.length > 0 ? runFile(chosen[0]) : session.finish();
  for (const compartment of chosen) {
    const env = { ...process.env, MUTALENS_FILE: compartment };
    const { status } = spawnSync(process.execPath, [...flags, process.argv[1]], { stdio: [0, 1, 2, 3], env });
    process.exitCode ||= status ?? 1;
  }
}

module.exports = { start };
