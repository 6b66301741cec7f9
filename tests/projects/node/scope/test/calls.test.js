const { describe, it } = require("./harness");
const calls = require("../src/calls");
const beforeEach = globalThis.beforeEach ?? require("node:test").beforeEach;

describe("calls", () => {
  beforeEach(() => void calls.byAHook());
  it("nest", () => void (calls.outer(), calls.recursive(1), new calls.Thing(), calls.halfCovered(false)));
  it("wait", async () => {
    const waiting = calls.waits();
    calls.whileAnotherWaits();
    await waiting;
    await new Promise(calls.callsBack);
  });
  it("generate", () => void (calls.consume(calls.generated()), [...calls.handOut()]));
});
