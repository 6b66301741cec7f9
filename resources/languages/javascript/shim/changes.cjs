// Finds the module-level variables that a test has changed, so that later tests that name them are run after it.
const { isMap, isProxy, isSet } = require("node:util").types;
const { getOwnPropertyDescriptor, is, keys } = Object;

const MOST_VALUES = 300;

/** The values that can be reached from one, nearest first, without running any code. @param {unknown} root */
function contentsOf(root) {
  /** @type {any[]} */
  const found = [root];
  const seen = new Set();
  for (let next = 0; next < found.length && found.length < MOST_VALUES; next++) {
    const value = found[next];
    if (Object(value) !== value || seen.has(value) || isProxy(value) || ArrayBuffer.isView(value)) continue;
    seen.add(value);
    const room = MOST_VALUES - found.length;
    if (isMap(value) || isSet(value)) {
      let count = 0;
      for (const entry of (isMap(value) ? Map : Set).prototype.entries.call(value)) {
        if (count++ >= room) break;
        found.push(...entry);
      }
      found.push(Reflect.get((isMap(value) ? Map : Set).prototype, "size", value));
    }
    const names = Array.isArray(value) && value.length > room ? ["length"] : keys(value);
    found.push(names.length, getOwnPropertyDescriptor(value, "lastIndex")?.value);
    for (const name of names.slice(0, room)) found.push(getOwnPropertyDescriptor(value, name)?.value);
  }
  return found;
}

/** @type {(left: unknown[], right: unknown[]) => boolean} */
const areSame = (left, right) => left.length === right.length && left.every((item, index) => is(item, right[index]));

/** @type {Map<string, unknown[]>} */
const earlier = new Map();

/** The names that hold something else than at the last call. @param {Map<number, () => object>} variables */
function changedNames(variables) {
  const names = [];
  for (const [file, read] of variables) {
    for (const [name, value] of Object.entries(read())) {
      const before = earlier.get(`${file} ${name}`);
      const now = contentsOf(value);
      earlier.set(`${file} ${name}`, now);
      if (!before || !areSame(now, before)) names.push(name);
    }
  }
  return names;
}

module.exports = { changedNames, contentsOf, areSame };
