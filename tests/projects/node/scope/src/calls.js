const helper = async () => (await null, exports.afterAPrivateWait());
exports.inner = () => null;
exports.outer = () => exports.inner();
exports.recursive = (depth) => {
  if (depth > 0) return exports.recursive(depth - 1);
  return null;
};
exports.waits = async () => {
  await helper();
  try {
    await Promise.reject();
  } catch {
    return exports.afterARejection();
  }
};
exports.afterAPrivateWait = () => null;
exports.afterARejection = () => null;
exports.whileAnotherWaits = () => null;
exports.callsBack = (done) => {
  setTimeout(() => {
    done(exports.fromATimer());
  });
};
exports.fromATimer = () => null;
exports.generated = function* () {
  yield null;
};
exports.madeByAMethod = function* () {
  yield null;
};
exports.consume = (items) => [...items];
exports.handOut = () => exports.madeByAMethod();
exports.byAConstructor = () => null;
exports.Thing = class {
  constructor() {
    exports.byAConstructor();
  }
};
exports.byAHook = () => null;
exports.halfCovered = (isSet) => {
  if (isSet) {
    return null;
  }
};
exports.unused = () => null;
