// Forks Node. A fork has none of its parent's threads, so V8 runs without any and Node's own exit is avoided.
const { readdirSync, readlinkSync } = require("node:fs");
const { setFlagsFromString } = require("node:v8");
const chance = require("./chance.cjs");
const { setInterval } = globalThis;
const activeResources = process.getActiveResourcesInfo.bind(process);

setFlagsFromString("--expose-gc");
/** @type {() => void} */
const collectGarbage = require("node:vm").runInNewContext("gc");
setFlagsFromString("--no-expose-gc");

const IDLE_CHECK_MILLISECONDS = 2;

/** @type {{prepare(): number, fork(): number, wait(id: number): number, exit(code: number): never, pipe(): number, hasPendingWork(): number, countRequests(): number, startThreadPool(): void}} */
const addon = require(__dirname + "/fork.node");

/** @param {string} kind */
const count = (kind) => readdirSync(`/proc/self/${kind}`).length;

/** Counts the threads that a fork can do without. libuv's are started first, as it starts them anew in a fork. */
function countThreads() {
  addon.startThreadPool();
  return count("task");
}

/** What a fork could not take along, or would share with its siblings. */
function holdings() {
  const resources = activeResources().filter((kind) => !/^(TTYWrap|PipeWrap|Immediate)$/.test(kind));
  return { threads: count("task"), files: count("fd"), resources: resources.length + addon.countRequests() };
}

/** @type {NodeJS.Timeout | undefined} */
let idleCheck;

/** Whether nothing but the idle check is under way. libuv counts no timers while one is running. */
function isIdle() {
  const timers = activeResources().filter((kind) => kind === "Timeout" || kind === "Immediate");
  return !addon.hasPendingWork() && timers.length <= 1;
}

/** With an empty event loop, Node would wait for V8's threads. So the loop never empties, and this ends it. */
function endWhenIdle() {
  let idleTurns = 0;
  idleCheck ??= setInterval(() => {
    idleTurns = isIdle() ? idleTurns + 1 : 0;
    if (idleTurns === 1) process.emit("beforeExit", Number(process.exitCode ?? 0));
    if (idleTurns === 3) process.exit();
  }, IDLE_CHECK_MILLISECONDS);
}

/** Returns the fork's id, or 0 in the fork. */
function fork() {
  const id = addon.fork();
  if (id < 0) throw new Error("fork() failed");
  if (id === 0) {
    const own = Number(readlinkSync("/proc/self"));
    Object.defineProperty(process, "pid", { value: own });
    chance.reseed();
    endWhenIdle();
  }
  return id;
}

function pipe() {
  const ends = addon.pipe();
  return { reading: ends & 0xffff, writing: ends >> 16 };
}

module.exports = {
  prepare: addon.prepare,
  fork,
  pipe,
  wait: addon.wait,
  exit: addon.exit,
  countThreads,
  holdings,
  collectGarbage,
};
