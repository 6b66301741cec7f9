import { fetchName } from "@/server";

function h(tag, { title }, text) {
  return Object.assign(document.createElement(tag), { title, textContent: text });
}
export const badge = (count) => <b title="count">{count + 1}</b>; // expect: + → - Killed
export const greet = () => `Hello ${fetchName()}`; // expect: `Hello ${fetchName()}` → `` Killed
export const soon = (done) => setTimeout(done, 100); // expect: 100 → 101 Killed; 100 → 99 Survived
let busy = false;
export async function once() {
  if (busy) return null; // expect: busy → false Killed
  busy = await new Promise((resolve) => setTimeout(resolve, (busy = 50), false));
  return busy;
}
