const { describe, it, assert } = require("./harness");
const words = require("../src/words");

describe("names", () => {
  it("twin", () => assert.equal(words.first(), 1));
  it("twin", () => assert.equal(words.second(), 2));
  it("é😀 (.*) [1] \"$'\n::", () => assert.equal(words.third(), 3));
  it(`already fails with ${words.LIMIT}`, () => assert.equal(words.onlyRed(), 0));
  it.skip("is skipped", () => assert.fail());
});
