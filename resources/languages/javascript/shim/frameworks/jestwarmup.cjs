// A test file that makes Jest compile the code that most tests need.
const { describe, beforeEach, test, expect, jest: mocks } = require("@jest/globals");

describe("Jest", () => {
  beforeEach(() => {});
  test.each([1, 2])("matches %s", async (/** @type {number} */ number) => {
    const spy = mocks.fn();
    spy({ list: [number] });
    expect(spy).toHaveBeenCalledWith({ list: [number] });
    expect(() => expect({ number }).toEqual({ number: 0 })).toThrow();
    expect(() => expect(`${number}`).toBe("")).toThrow();
  });
});
