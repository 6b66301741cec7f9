/** @jest-environment jsdom */
import { badge, greet, soon } from "@/badge";

jest.mock("@/server", () => ({ fetchName: () => "mock" }));
afterEach(() => jest.useRealTimers());

test("renders", () => expect(badge(1).outerHTML).toMatchSnapshot());
test.each(["Hello", "mock"])("greets with %s", (word) => expect(greet()).toContain(word));
test("waits", () => {
  jest.useFakeTimers();
  const done = jest.fn();
  soon(done);
  jest.advanceTimersByTime(100);
  expect(done).toHaveBeenCalled();
  expect(process.env.FLAVOUR).toBe("plain");
});
