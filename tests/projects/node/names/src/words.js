exports.first = () => 1; // expect: 1 → 2 Killed
exports.second = () => 2; // expect: 2 → 3 Killed
exports.third = () => 3; // expect: 3 → 4 Killed
exports.onlyRed = () => 4; // expect: 4 → 5 NoCoverage
exports.LIMIT = 8; // expect: 8 → 7 Survived
if (false) {
  exports.never = 9; // expect: 9 → 8 Ignored
}
