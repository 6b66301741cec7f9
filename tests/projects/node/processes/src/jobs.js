exports.inChild = () => 3; // expect: 3 → 4 Killed
exports.inThread = () => 5; // expect: 5 → 4 Killed
exports.check = (isDone) => {
  if (isDone) process.exit(0); // expect: isDone → true Killed
  return null;
};
exports.countTo = (limit) => {
  let count = 0;
  while (count < limit) count++; // expect: ++ → -- Timeout
  return count;
};
exports.forHook = () => [null]; // expect: [null] → [] Killed
exports.sumsSlowly = (limit, isQuick) => {
  if (isQuick) return limit; // expect: isQuick → false Survived
  let sum = 0;
  for (const one of Array(limit).fill(true)) sum += one;
  return sum;
};
exports.polls = (state, isQuick) => {
  while (state.isOpen) {
    if (isQuick) state.isOpen = null; // expect: isQuick → false Survived
    if (state.tries.next().done) break;
  }
};
