// Seeded choices, and deals made with them.

const WORTH = { A: 11, 10: 10, K: 4, Q: 3, J: 2 };
const SCORING_CARDS = [..."SHCD"].flatMap((suit) => Object.keys(WORTH).map((rank) => rank + suit));

export class Chance {
  constructor(seed) {
    this.state = (Math.imul(seed, 2654435761) >>> 1 || 1) % 2147483647;
  }
  /** From 0 up to 1, by the Park-Miller generator. */
  next() {
    this.state = (this.state * 48271) % 2147483647;
    return this.state / 2147483647;
  }
  below(count) {
    return Math.floor(this.next() * count);
  }
  pick(all) {
    return all[this.below(all.length)];
  }
  happens(likelihood) {
    return this.next() < likelihood;
  }
  shuffled(all) {
    const keyed = all.map((each) => [this.next(), each]);
    return keyed.sort(([one], [other]) => one - other).map(([, each]) => each);
  }

  /** What each side took, with its penalties by the usual rules. They are often another deal's. */
  deal(sides) {
    const cards = Array.from({ length: sides }, () => []);
    const [strong, luck] = [this.below(sides), this.next() * 0.7];
    for (const card of SCORING_CARDS)
      cards[this.happens(luck) ? strong : this.below(sides)].push(card);
    const points = cards.map((own) => own.reduce((sum, card) => sum + WORTH[card.slice(0, -1)], 0));
    const penalties = points.map((own) => (own >= 60 ? 0 : own >= 31 ? 2 : own ? 4 : 6));
    return { cards, points, penalties };
  }

  /** One of the three ways to enter the deal. One that nobody pays for needs its points. */
  way({ penalties }) {
    return this.pick(
      penalties.some(Boolean) ? ["cards", "points", "penalty", "penalty"] : ["points"],
    );
  }
}
