export function cost(weight) {
  const label = '📦 größe', heavy = weight > 20;
  return heavy ? surcharge(weight) : 5;
}

function surcharge(weight) {
  return weight * 2;
}

export class Parcel {
  constructor(weight) {
    this.weight = weight;
  }

  isLetter() {
    return this.weight < 1;
  }
}
