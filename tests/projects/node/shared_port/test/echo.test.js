const http = require("node:http");
const { it, assert } = require("./harness");
const { echo, unchecked } = require("../src/echo");

it("serves on a fixed port", async () => {
  const server = http.createServer((request, response) => response.end(echo(request.url)));
  await new Promise((resolve, reject) => server.once("error", reject).listen(process.env.FIXTURE_PORT, "127.0.0.1", resolve));
  const text = await (await fetch(`http://127.0.0.1:${process.env.FIXTURE_PORT}/a`)).text();
  await new Promise((resolve) => setTimeout(resolve, 150));
  server.close().closeAllConnections();
  unchecked();
  assert.equal(text, "/A");
});
