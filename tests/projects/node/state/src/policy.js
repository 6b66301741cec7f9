const MIN_LENGTH = 8; // expect: 8 → 7 Survived; 8 → 9 Killed
function twice(number) {
  return number * 2; // expect: * → / Killed
}
class Policy {
  static limit = twice(5); // expect: 5 → 6 Killed
}
let rate;
function cachedRate() {
  rate ??= 19; // expect: 19 → 20 Killed
  return rate;
}
let threshold = 1;
function raise() {
  threshold = 99;
}
function exceeds(number) {
  return number + 1 > threshold; // expect: 1 → 2 Survived
}
module.exports = { isLong: (text) => text.length >= MIN_LENGTH, Policy, cachedRate, raise, exceeds };
