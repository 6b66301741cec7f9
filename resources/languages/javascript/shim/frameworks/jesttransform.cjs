// Stands in for babel-jest or ts-jest, which load a whole compiler just to find a file in Jest's cache. Nothing that
// they depend on changes while woven code runs, so the file's own text is enough for a key.
const { createHash } = require("node:crypto");

/** @typedef {(source: string, path: string, settings: any) => any} Step */

/** @param {{real: string, options: unknown}} own */
function createTransformer({ real, options }) {
  /** @type {any} */
  let transformer;
  /** @type {Step} */
  const process = (source, path, settings) => {
    const exported = require(real).default ?? require(real);
    transformer ??= exported.createTransformer?.(options) ?? exported;
    return transformer.process(source, path, { ...settings, transformerConfig: options });
  };
  /** @type {Step} */
  const getCacheKey = (source, path, { config, supportsStaticESM }) =>
    createHash("sha1").update([source, path, real, config.id, supportsStaticESM].join("\0")).digest("hex");
  return { process, getCacheKey };
}

module.exports = { createTransformer };
