const fs = require("node:fs");
function lock() {
  fs.writeFileSync("lock", "x", { flag: "wx" });
  fs.rmSync("lock") // expect: fs.rmSync("lock") removed Survived
  globalThis.locks = 1 // expect: globalThis.locks = 1 removed Killed
}
function push(stack) {
  stack.length = 0 // expect: stack.length = 0 removed Survived
  return stack.push(null);
}
module.exports = { lock, push };
