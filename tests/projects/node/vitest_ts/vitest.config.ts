import { defineConfig } from "vitest/config";

export default defineConfig({ resolve: { alias: { "@": import.meta.dirname + "/src" } }, test: { globalSetup: "test/setup.ts" } });
