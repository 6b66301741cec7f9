export const vat = (): number => 19; // expect: 19 → 20 Killed
