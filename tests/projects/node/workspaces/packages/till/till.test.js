import assert from "node:assert";
import test from "node:test";
import { gross } from "./src/till.js";

test("adds the tax", (context) => context.test("in a subtest", () => assert.equal(gross(100), 119)));
