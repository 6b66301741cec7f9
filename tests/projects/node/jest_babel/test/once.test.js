import { once } from "@/badge";

const results = [];
test.concurrent("first", async () => void results.push(await once()));
test.concurrent("second", async () => void results.push(await once()));
afterAll(() => expect(results).toContain(null));
