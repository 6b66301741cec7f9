// @vitest-environment jsdom
import { expect, test } from "vitest";
import { label } from "@/shop";

test("labels the page", () => expect((label(1), document.title)).toBe("2"));
