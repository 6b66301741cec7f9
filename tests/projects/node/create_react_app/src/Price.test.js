import { createRoot } from "react-dom/client";
import { flushSync } from "react-dom";
import Price from "./Price";

test("shows whole units", () => {
  const element = document.createElement("p");
  flushSync(() => createRoot(element).render(<Price cents={200} />));
  expect(element.textContent).toBe("2");
});
