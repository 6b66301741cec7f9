const { execFileSync } = require("node:child_process");
const { once } = require("node:events");
const { Worker } = require("node:worker_threads");
const { describe, it, beforeAll, assert } = require("./harness");
const jobs = require("../src/jobs");
const path = JSON.stringify(require.resolve("../src/jobs"));

describe("jobs", () => {
  it("run in a child without an environment", () =>
    assert.equal(execFileSync(process.execPath, ["-p", `require(${path}).inChild()`], { env: {} }), "3\n"));
  it("run in a thread", async () => {
    // The garbage leaves work for V8's own threads, which a thread waits for at its end.
    const code = `for (let round = 0; round < 6; round++) Array.from({ length: 1e5 }, () => ({}));
      require("node:worker_threads").parentPort.postMessage(require(${path}).inThread())`;
    const worker = new Worker(code, { eval: true });
    const [[message]] = await Promise.all([once(worker, "message"), once(worker, "exit")]);
    assert.equal(message, 5);
  });
  it("do not exit", () => void jobs.check(false));
  it("catch everything", () => {
    try {
      jobs.countTo(3);
    } catch {}
  });
  it("may be slow", () => assert.equal(jobs.sumsSlowly(2e6, true), 2e6));
  it("may give up late", () => jobs.polls({ isOpen: "yes", tries: Array(2e5).values() }, true));
  describe("with a hook", () => {
    beforeAll(() => assert.equal(jobs.forHook().length, 1));
    it("pass", () => {});
  });
});
