// One JSON object per line, to and from the engine. Tests replace globals, so all that is needed is taken now.
const { readSync, writeSync } = require("node:fs");
const { stringify, parse } = JSON;
const { Buffer } = globalThis;

const ENGINE = Number(process.env.MUTALENS_CHANNEL ?? 3);

let unsent = "";

/** @type {(descriptor: number, text: string) => void} */
function write(descriptor, text) {
  const bytes = Buffer.from(text);
  for (let sent = 0; sent < bytes.length;) sent += writeSync(descriptor, bytes, sent);
}

/** Goes out with the next event. @param {object} event */
function queue(event) {
  unsent += stringify(event) + "\n";
}

/** @param {object} event */
function send(event) {
  queue(event);
  write(ENGINE, unsent);
  unsent = "";
}

/** Null once the other end has gone. A second line must not be under way. @returns {any} */
function receive(descriptor = ENGINE) {
  const chunks = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(4000);
    const size = readSync(descriptor, chunk);
    if (size === 0) return null;
    chunks.push(chunk.subarray(0, size));
    if (chunk[size - 1] === 10) return parse(Buffer.concat(chunks).toString());
  }
}

/** @type {(descriptor: number, message: unknown) => void} */
function pass(descriptor, message) {
  write(descriptor, stringify(message) + "\n");
}

/** Ends any line that a killed process has left half written. */
function startLine() {
  unsent = "\n" + unsent;
}

module.exports = { ENGINE, queue, send, receive, pass, startLine };
