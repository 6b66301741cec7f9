const { describe, it, assert } = require("./harness");
const { lock, push } = require("../src/files");

describe("leftovers", () => {
  const shared = [];
  it("passes once in a process", () => assert.equal(push(shared), 1));
  it("locks", () => {
    lock();
    assert.equal(globalThis.locks, 1);
  });
});
