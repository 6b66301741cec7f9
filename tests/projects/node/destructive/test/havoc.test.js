const { it } = require("./harness");
it("does no harm", () => require("../src/havoc").havoc(false));
