import tax from "@shop/tax";

export const gross = (net) => net + tax.vat(); // expect: + → - Killed
