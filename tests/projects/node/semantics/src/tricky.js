'use strict'
// No semicolons, and each place where a wrapper would change something.
const box = { value: 2, get() { return this?.value } } // expect: 2 → 3 Killed
const named = () => box.get.call(undefined)
function* letters(...extra) { yield 'a'; yield* extra } // expect: 'a' → '' Killed
async function late(wait) { return await wait || null } // expect: || → && Killed
function hoists(isSet) {
  if (isSet) {
    var found = null // expect: var found = null removed Killed
  }
  return found
}
function reads(spy) {
  if (spy.value) return null // expect: spy.value → false Killed
}
class Base { constructor(list) { this.list = list } }
class Derived extends Base {
  constructor(list) {
    super(list)
    list?.slice().length // expect: ?. → . Killed
  }
}
function picks(key) {
  switch (key) {
    case null: return shared()
    default: function shared() { return key }
  }
}
!function () {}()
exports.onlyAsserted = 5 // expect: 5 → 6 Killed
const minus = (a, b) => a+-b // expect: + → - Killed
module.exports = { ...exports, picks, box, named, letters, late, hoists, reads, Derived, minus }
