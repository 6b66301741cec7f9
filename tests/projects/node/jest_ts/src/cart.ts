export const enum Size { Small = 1, Large = 2 }
export type Mode = "fast" | 3;
export const MODE: Mode = "fast"; // expect: "fast" → "" Survived

class Base {
  constructor(protected readonly size: Size) {}
}
export class Cart extends Base {
  constructor(private readonly price: number) {
    super(Size.Large);
  }
  total(): number {
    return this.size === Size.Large ? this.price * 2 : this.price; // expect: * → / Killed
  }
}
