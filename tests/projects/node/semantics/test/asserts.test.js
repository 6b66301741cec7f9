require("node:assert").equal(require("../src/tricky").onlyAsserted, 5);
