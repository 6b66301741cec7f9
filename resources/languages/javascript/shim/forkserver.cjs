// The framework is started once and paused before it loads any test. Each run is a fork of that process, or of a
// holder: a fork that has loaded one compartment's tests and is paused before the first.
const { subscribe } = require("node:diagnostics_channel");
const { closeSync } = require("node:fs");
const channel = require("./channel.cjs");
const forking = require("./forking.cjs");

/** A fork's exit codes for having come to its end, with more to run or not. */
const [GO_ON, STOP] = [77, 78];

/**
 * @typedef {import("./session.cjs").Request} Request
 * @typedef {{id: number, requests: number, replies: number}} Holder
 */

const isPrepared = forking.prepare() === 1;
const threadsAtStart = forking.countThreads();
/** @type {Map<string, Holder>} */
const holders = new Map();
/** In a fork that is to be a holder. @type {(Holder & {held: ReturnType<typeof forking.holdings>}) | null} */
let own = null;

/** A loader given on the command line has its thread before any is counted. */
const hasLoaderThread = () =>
  Reflect.get(process, "moduleLoadList").includes("NativeModule internal/modules/esm/hooks");

const canFork = () => isPrepared && !hasLoaderThread() && forking.holdings().threads <= threadsAtStart;

/** Returns true in the fork. @param {string} compartment */
function startHolder(compartment) {
  const [requests, replies] = [forking.pipe(), forking.pipe()];
  const id = forking.fork();
  if (id === 0) {
    const held = { ...forking.holdings(), threads: forking.countThreads() };
    own = { id, requests: requests.reading, replies: replies.writing, held };
    return true;
  }
  closeSync(requests.reading);
  closeSync(replies.writing);
  holders.set(compartment, { id, requests: requests.writing, replies: replies.reading });
  const isReady = channel.receive(replies.reading) !== null;
  if (!isReady) drop(compartment);
  channel.send({ event: isReady ? "ready" : "exit" });
  return false;
}

/** @param {string} compartment */
function drop(compartment) {
  const holder = holders.get(compartment);
  if (!holder) return;
  holders.delete(compartment);
  process.kill(holder.id, "SIGKILL");
  forking.wait(holder.id);
  closeSync(holder.requests);
  closeSync(holder.replies);
}

/** Returns the share of the request in a fork, and null here. @type {(request: Request, most: number) => Request | null} */
function run(request, most) {
  const holderOf = (/** @type {{compartment: string}} */ part) =>
    !request.fromStart && !request.mayStay && holders.get(part.compartment);
  const parts = [...(request.parts ?? [])];
  let status = GO_ON;
  while (parts.length > 0 && status === GO_ON) {
    const holder = holderOf(parts[0]);
    if (holder) {
      channel.pass(holder.requests, { ...request, parts: parts.splice(0, 1) });
      status = channel.receive(holder.replies) ?? -9;
      continue;
    }
    const nextHeld = parts.findIndex(holderOf);
    const share = parts.splice(0, nextHeld < 0 ? most : Math.min(most, nextHeld));
    const id = forking.fork();
    if (id === 0) return { ...request, parts: share };
    status = forking.wait(id);
  }
  channel.startLine();
  if (status === GO_ON || status === STOP) channel.queue({ event: "done", code: 0 });
  channel.send({ event: "exit", status });
  return null;
}

/**
 * Returns only in forks, with what each is to do. One fork can run `most` compartments.
 * @type {(compartments: string[], most: number) => Request}
 */
function serve(compartments, most) {
  const everything = compartments.map((compartment) => ({ compartment, tests: null }));
  Object.assign(process, {
    reallyExit: (/** @type {number} */ code) => forking.exit(code === GO_ON || code === STOP ? 1 : code),
  });
  // A thread would wait at its end for V8's own, which a fork lacks. The engine repeats the run without one.
  subscribe("worker_threads", () => {
    channel.send({ event: "thread" });
    finish(false);
  });
  forking.collectGarbage();
  for (;;) {
    const request = channel.receive() ?? forking.exit(0);
    if (request.op === "drop") {
      drop(request.compartment);
      channel.send({ event: "ready" });
    } else if (request.op === "hold") {
      if (startHolder(request.parts[0].compartment)) return request;
    } else {
      const share = run({ ...request, parts: request.parts ?? everything }, most);
      if (share) return share;
    }
  }
}

/** In a holder that has loaded its tests. Returns only in its forks. @returns {Request} */
function hold() {
  const now = forking.holdings();
  if (!own || now.threads > own.held.threads || now.files > own.held.files || now.resources > own.held.resources)
    return forking.exit(1);
  // Garbage that is left now would be collected again in each fork.
  forking.collectGarbage();
  for (let reply = 0; ;) {
    channel.pass(own.replies, reply);
    const request = channel.receive(own.requests) ?? forking.exit(0);
    const id = forking.fork();
    if (id === 0) return request;
    reply = forking.wait(id);
  }
}

/** Ends a run in a fork that stays for the next. The engine kills it when it wants any other. @returns {Request} */
function stay() {
  channel.queue({ event: "stays" });
  channel.queue({ event: "done", code: 0 });
  channel.send({ event: "exit", status: 0 });
  return channel.receive() ?? forking.exit(0);
}

/** @param {boolean} goesOn */
const finish = (goesOn) => forking.exit(goesOn ? GO_ON : STOP);

module.exports = { canFork, serve, hold, stay, finish };
