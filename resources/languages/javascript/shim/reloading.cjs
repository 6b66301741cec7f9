// Gives a process fresh copies of the project's CommonJS modules, without compiling them again, and tells whether
// what lies outside them is still as it was.
const Module = /** @type {any} */ (require("node:module"));
const { existsSync, readFileSync } = require("node:fs");
const { dirname } = require("node:path");
const { isModuleNamespaceObject } = require("node:util").types;
const { compileFunction } = require("node:vm");
const { contentsOf, areSame } = require("./changes.cjs");
const { getOwnPropertyDescriptor } = Object;

const BUILT_INS = [Object, Array, Function, String, Number, Promise, RegExp, Date, Map, Set, Error];

/** By file. @type {Map<string, {text: string, run?: Function, require?: NodeJS.Require}>} */
const compiled = new Map();
/** What the project's modules have taken from Node and from dependencies. @type {Set<unknown>} */
const borrowed = new Set();
/** What was loaded before the tests is never loaded again. @type {Set<string>} */
const lasting = new Set();
/** @type {Set<PropertyKey>} */
let globalsAtFirst = new Set();
let canReload = true;

/** @param {string} file */
const isOwn = (file) => file.startsWith("/") && !file.includes("/node_modules/");

/** As far as its name and its package tell. @param {string} file */
function isCommonJs(file) {
  if (/\.[cm][jt]s$/.test(file)) return /\.c[jt]s$/.test(file);
  let folder = dirname(file);
  while (folder !== "/" && !existsSync(`${folder}/package.json`)) folder = dirname(folder);
  return folder === "/" || !/"type"\s*:\s*"module"/.test(readFileSync(`${folder}/package.json`, "utf8"));
}

/** From now on, keeps what each of the project's modules is made from. */
function watchModules() {
  globalsAtFirst = new Set(Reflect.ownKeys(globalThis));
  for (const file of Object.keys(Module._cache)) lasting.add(file);
  const { _compile: compile, load, require: take } = Module.prototype;
  Module.prototype._compile = function (
    /** @type {string} */ text,
    /** @type {string} */ file,
    /** @type {unknown[]} */ ...rest
  ) {
    if (isOwn(file)) compiled.set(file, { text });
    // ES modules cannot be loaded twice.
    if (isOwn(file) && /\bimport\s*\(/.test(text)) canReload = false;
    return compile.call(this, text, file, ...rest);
  };
  Module.prototype.load = function (/** @type {string} */ file) {
    const known = compiled.get(file);
    if (!known) {
      load.call(this, file);
      const isPlain = compiled.has(file) ? !isModuleNamespaceObject(this.exports) : file.endsWith(".json");
      if (isOwn(file) && !isPlain) canReload = false;
      return;
    }
    known.run ??= compileFunction(known.text, ["exports", "require", "module", "__filename", "__dirname"], {
      filename: file,
    });
    known.require ??= Module.createRequire(file);
    Object.assign(this, { filename: file, paths: Module._nodeModulePaths(this.path) });
    known.run.call(this.exports, this.exports, known.require, this, file, this.path);
    this.loaded = true;
  };
  Module.prototype.require = function (/** @type {string} */ name) {
    const exported = take.call(this, name);
    if (isOwn(this.filename ?? "") && !name.startsWith(".")) borrowed.add(exported);
    return exported;
  };
}

function forgetModules() {
  for (const file of Object.keys(Module._cache)) {
    if (!isOwn(file) || lasting.has(file)) continue;
    if (Module._cache[file].parent) Module._cache[file].parent.children.length = 0;
    delete Module._cache[file];
  }
}

/** @param {object} owner */
const ownValues = (owner) => Reflect.ownKeys(owner).map((name) => getOwnPropertyDescriptor(owner, name)?.value);

function surroundings() {
  const streams = [process, process.stdout, process.stderr];
  const globals = [...Object.keys(globalThis), ...BUILT_INS.map((type) => type.name), "console", "Math", "JSON"];
  return [
    [console, Math, JSON, ...streams, ...BUILT_INS, ...BUILT_INS.map((type) => type.prototype)].flatMap(ownValues),
    // Reading Node's own globals would make it load them.
    [Reflect.ownKeys(globalThis).length, ...globals.map((name) => getOwnPropertyDescriptor(globalThis, name)?.value)],
    streams.flatMap((stream) => stream.eventNames().map((name) => stream.listenerCount(name))),
    [process.cwd(), process.exitCode, ...process.argv, ...Object.entries(process.env).flat()],
    [readFileSync(`/proc/self/task/${process.pid}/children`, "utf8")],
    ...Array.from(borrowed, contentsOf),
  ];
}

/** Returns a function that tells whether the next load would meet what this one has left. */
function markSurroundings() {
  // A global object that loading made would be found by the next load.
  const isObject = (/** @type {PropertyKey} */ name) =>
    typeof getOwnPropertyDescriptor(globalThis, name)?.value === "object";
  if (Reflect.ownKeys(globalThis).some((name) => !globalsAtFirst.has(name) && isObject(name))) canReload = false;
  const marked = surroundings();
  return () => {
    const now = canReload ? surroundings() : [];
    return now.length === marked.length && now.every((values, index) => areSame(values, marked[index]));
  };
}

module.exports = { watchModules, forgetModules, markSurroundings, isCommonJs };
