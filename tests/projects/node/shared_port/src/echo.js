exports.echo = (text) => text.toUpperCase(); // expect: toUpperCase → toLowerCase Killed
exports.unchecked = () => 1; // expect: 1 → 2 Survived
