import { fetchName } from "@/server";

export const label = (count: number) => (document.title = String(count + 1)); // expect: + → - Killed
export const greet = (): string => fetchName().toUpperCase(); // expect: toUpperCase → toLowerCase Killed
export const soon = (done: () => void) => setTimeout(done, 100); // expect: 100 → 101 Killed; 100 → 99 Survived
export const forSetUp = () => "ready"; // expect: "ready" → "" Killed
export function inBackground(fails: boolean): void {
  if (fails) Promise.reject(); // expect: fails → true Killed
}
