// Runs tests of our own, so that no fork has to compile the code of Vitest's that most tests need.
const SUITES = 150;

/** @param {any} vitest */
function declareTests({ describe, beforeEach, it, expect }) {
  for (let number = 1; number <= SUITES; number++) {
    describe(`suite ${number}`, () => {
      if (number % 2) beforeEach(() => {});
      it("is equal", () => expect([{ number }]).toEqual([{ number }]));
      it("is the same", async () => expect(`${number}`).toBe(`${number}`));
      it("throws", () => expect(() => JSON.parse("")).toThrow());
      if (number % 50 === 0) it("fails", () => expect({ list: ["a"] }).toEqual({ list: [number] }));
    });
  }
}

/** @type {(load: (name: string) => Promise<any>, config: object) => Promise<void>} */
async function warmUp(load, config) {
  const [vitest, { startTests }] = await Promise.all([load("index"), load("browser")]);
  await startTests([{ filepath: __filename }], {
    config: { ...config, setupFiles: [], retry: 0, testNamePattern: undefined },
    importFile: () => declareTests(vitest),
  });
}

module.exports = { warmUp };
