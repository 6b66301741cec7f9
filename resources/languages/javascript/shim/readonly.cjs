// node_modules is read-only in the sandbox. Vite writes its configuration beside the original if it is refused there,
// but only with this error code.
const fs = require("node:fs");
const { mkdir } = fs.promises;

/** @type {any} */ (fs.promises).mkdir = (/** @type {[any, any]} */ ...args) =>
  /node_modules\/\.vite-temp\/?$/.test(String(args[0]))
    ? Promise.reject(Object.assign(new Error("node_modules is read-only"), { code: "EACCES" }))
    : mkdir(...args);
require("node:module").syncBuiltinESMExports();
