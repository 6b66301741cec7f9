const path = require("node:path");
let count = 0;
exports.next = () => ++count; // expect: ++ → -- Killed
exports.push = (stack) => {
  stack.length = 0 // expect: stack.length = 0 removed Survived
  return stack.push(null);
};
exports.tell = (listener) => {
  listener(true); // expect: true → false Killed
  return null;
};
exports.spoil = (isWanted) => {
  if (isWanted) path.spoilt = null; // expect: isWanted → true Survived
};
exports.last = (text) => text.trim(); // expect: text.trim() → text Survived
exports.ticks = () => {
  const timer = setInterval(Date);
  clearInterval(timer) // expect: clearInterval(timer) removed Timeout
};
exports.top = (stack, item) => {
  stack.push(item);
  return stack.at(-1); // expect: 1 → 0 Survived
};
exports.find = (node) => {
  while (node) {
    if (node.isWantedByAll) return node; // expect: if (node.isWantedByAll) return … removed Timeout
    node = node.next;
  }
};
exports.drain = (queue) => {
  while (queue[0] === null) queue.shift() // expect: queue.shift() removed Timeout
};
