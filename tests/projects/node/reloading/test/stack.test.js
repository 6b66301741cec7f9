const { describe, it, assert } = require("./harness");
const stack = require("../src/stack");

describe("a process that runs the tests again", () => {
  const shared = [];
  let heard;
  it("has nothing left from the last mutant", () => {
    assert.ok(!("spoilt" in require("node:path")));
    assert.ok(stack.last("a"));
  });
  it("has the project's state anew", () => assert.equal(stack.next(), 1));
  it("has the tests' state anew", () => {
    assert.equal(stack.push(shared), 1);
    stack.tell((value) => (heard = value));
    assert.equal(heard, true);
  });
  const piled = [];
  it("has nothing piled up by earlier runs", () => {
    const item = {};
    assert.equal(stack.top(piled, item), item);
  });
  it("takes long enough for guesses to pay", () => new Promise((resolve) => setTimeout(resolve, 10)));
  it("loops", () => {
    assert.ok(stack.find({ next: { isWantedByAll: true } }));
    stack.drain([null]);
  });
  it("ends by itself", () => stack.ticks());
  it("may be spoilt", () => stack.spoil(false));
});
