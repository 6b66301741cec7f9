// Starts a project's test framework, as a fork server or for one run.
const channel = require("./channel.cjs");
const session = require("./session.cjs");

require("./readonly.cjs");

// Tests would hand our flags on to their own child processes.
const flags = process.execArgv;
process.execArgv = flags.filter((flag) => !/^--(single-threaded|no-wasm-async-compilation)$/.test(flag));

// The framework's own verdict counts as well as the tests that it reports.
const isOutermost = !process.env.MUTALENS_STARTED;
process.env.MUTALENS_STARTED = "1";
if (isOutermost && !session.setup.serves) process.on("exit", (code) => channel.send({ event: "done", code }));

require(`./frameworks/${session.setup.framework}.cjs`).start(process.argv.slice(2), flags);
