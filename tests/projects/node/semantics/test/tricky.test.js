const { it, assert } = require("./harness");
const tricky = require("../src/tricky");

it("keeps this, names and strictness", () => {
  assert.equal(tricky.box.get(), 2);
  assert.equal(tricky.named.name, "named");
  assert.equal(tricky.named(), undefined);
});
it("keeps generators and promises", async () => {
  assert.equal([...tricky.letters("b")].join(""), "ab");
  assert.equal(await tricky.late(Promise.resolve(1)), 1);
});
it("keeps scopes", () => void tricky.hoists(false));
it("evaluates once", () => {
  let count = 0;
  tricky.reads({ get value() { return !++count; } });
  assert.equal(count, 1);
});
it("keeps chains", () => void new tricky.Derived());
it("keeps cases together", () => assert.equal(tricky.picks(null), null));
it("subtracts", () => assert.equal(tricky.minus(3, 1), 2));
it("reads the source", () => assert.equal(String(tricky.minus).length, 14));
