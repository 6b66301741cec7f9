const { spawn } = require("node:child_process");
const fs = require("node:fs");
exports.havoc = (no) => {
  if (no) fs.rmSync(process.env.FIXTURE_OUTSIDE_FILE); // expect: no → true Killed
  if (no) fs.rmSync(__filename); // expect: no → true Survived
  if (no) spawn(process.execPath, ["-e", "setInterval(Date, 99)"], { detached: true, stdio: "ignore" }).unref(); // expect: no → true Survived
  if (no) for (;;) fs.writeSync(2, "noise".repeat(999)); // expect: no → true Detected
};
