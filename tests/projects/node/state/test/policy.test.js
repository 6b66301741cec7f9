const { describe, it, assert } = require("./harness");
const policy = require("../src/policy");
const slowly = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25);

describe("a policy", () => {
  it("fills the cache", () => assert.ok(policy.cachedRate()));
  it("takes eight", () => assert.ok(policy.isLong("12345678")));
  it("has a limit", () => assert.equal(policy.Policy.limit, 10));
  it("is worth skipping", () => void slowly());
  it("raises the threshold", () => policy.raise());
  // Alone it would pass without a mutant, and fail with one that it passes here.
  it("comes after that", () => assert.ok(!policy.exceeds(0)));
  it("uses the cache", () => assert.equal(policy.cachedRate(), 19));
});
