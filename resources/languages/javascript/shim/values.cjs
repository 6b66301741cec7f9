// Works out, without side effects, what operators would give and whether reading a value runs any code.
const { isProxy } = require("node:util").types;
const { getOwnPropertyDescriptor, getPrototypeOf, is } = Object;
const { stringify } = JSON;

const LONGEST_SAMPLE = 20;

/** @type {Record<string, (left: any, right: any) => unknown>} */
const OPERATORS = {
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
  "==": (left, right) => left == right,
  "!=": (left, right) => left != right,
  "===": (left, right) => left === right,
  "!==": (left, right) => left !== right,
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "%": (left, right) => left % right,
  "<<": (left, right) => left << right,
  ">>": (left, right) => left >> right,
  ">>>": (left, right) => left >>> right,
};

/** @param {unknown} value */
function isPrimitive(value) {
  return value === null || (typeof value !== "object" && typeof value !== "function");
}

/** @type {(owner: unknown, name: string) => boolean} */
function holdsData(owner, name) {
  for (let holder = owner; holder !== null && holder !== undefined; holder = getPrototypeOf(holder)) {
    if (isProxy(holder)) return false;
    const property = getOwnPropertyDescriptor(holder, name);
    if (property) return "value" in property;
  }
  return true;
}

/**
 * Undefined where the variant is not safe to try: it could run the user's code, throw or grow.
 * @type {(left: unknown, right: unknown, result: unknown, variant: string) => boolean | undefined}
 */
function differs(left, right, result, variant) {
  if (variant === "===" || variant === "!==" || variant === "==" || variant === "!=") return true;
  if (!isPrimitive(left) || !isPrimitive(right) || typeof left === "bigint" || typeof right === "bigint")
    return undefined;
  return !is(OPERATORS[variant](left, right), result);
}

/** @param {unknown} value */
function sample(value) {
  if (typeof value === "string")
    return stringify(value.slice(0, LONGEST_SAMPLE).toWellFormed()) + (value.length > LONGEST_SAMPLE ? "…" : "");
  const isShort = value === null || ["number", "boolean", "undefined"].includes(typeof value);
  return isShort ? String(value) : `<${typeof value}>`;
}

module.exports = { OPERATORS, isPrimitive, holdsData, differs, sample };
