// Vitest's `runner`. Vitest may evaluate this file in its own way, so the work is left to the one that it preloaded.
export default await Reflect.get(process, "mutalensRunner")();
