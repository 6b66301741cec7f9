import { expect, test } from "@jest/globals";
import { Cart } from "./cart";

test("doubles", () => expect([new Cart(4)].map((cart) => cart.total())).toEqual([8]));
