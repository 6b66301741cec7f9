// Forks would all draw the same random numbers, and so make the same names and hide flaky tests.
const { imul } = Math;
const { bigint: nanoseconds } = process.hrtime;
const state = new Int32Array(4);

let wasDrawn = false;

/** The generator sfc32. */
function next() {
  const sum = (state[0] + state[1] + state[3]++) | 0;
  state[0] = state[1] ^ (state[1] >>> 9);
  state[1] = imul(state[2], 9);
  state[2] = ((state[2] << 21) | (state[2] >>> 11)) + sum;
  return sum >>> 0;
}

function random() {
  wasDrawn = true;
  return (next() * 2 ** 21 + (next() >>> 11)) / 2 ** 53;
}

function reseed() {
  state.set([process.pid, Number(BigInt.asIntN(32, nanoseconds())), state[2], 1]);
  for (let round = 0; round < 12; round++) next();
}

/** Whether a number was drawn since the last call. */
function takeUse() {
  const used = wasDrawn;
  wasDrawn = false;
  return used;
}

reseed();
module.exports = { random, reseed, takeUse };
