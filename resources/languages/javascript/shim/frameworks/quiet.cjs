// A reporter that says nothing.
module.exports = function Quiet() {};
