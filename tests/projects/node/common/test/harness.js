// The same tests run under every framework.
const own = globalThis.describe ? globalThis : require("node:test");
module.exports = { describe: own.describe, it: own.it, beforeAll: own.beforeAll ?? own.before, assert: require("node:assert") };
