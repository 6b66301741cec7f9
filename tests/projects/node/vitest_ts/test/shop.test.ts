import { afterEach, expect, inject, test, vi } from "vitest";
import { greet, inBackground, soon } from "@/shop";

vi.mock("@/server", () => ({ fetchName: () => "mock" }));
afterEach(() => vi.useRealTimers());

test.concurrent.for([1, 2])("greets %s", (_, { expect }) => expect(greet()).toMatchSnapshot());
test("waits", () => {
  vi.useFakeTimers();
  const done = vi.fn();
  soon(done);
  vi.advanceTimersByTime(100);
  expect(done).toHaveBeenCalled();
});
test("skips itself", ({ skip }) => skip());
test.fails("is known to fail", () => expect(1).toBe(2));
test("is set up", () => expect(inject("state")).toBe("ready"));
test("leaves nothing running", () => inBackground(false));
