// The 36 cards and their points.

/** @typedef {string} Card Such as "10H". */
/** @typedef {string} Suit One of SUITS. */

export const PACK_POINTS = 120;
export const SUITS = ["S", "H", "C", "D"];
export const RANKS = ["A", "10", "K", "Q", "J", "9", "8", "7", "6"];
export const PACK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
export const SIX_OF_SPADES = "6S";

/** @param {Card} card */
export const rankOf = (card) => card.slice(0, -1);
/** @param {Card} card */
export const suitOf = (card) => card.slice(-1);
/** @param {Card} card */
export const pointsOf = (card) => [11, 10, 4, 3, 2][RANKS.indexOf(rankOf(card))] ?? 0;
/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
/** @param {Card[]} pile */
export const cardPoints = (pile) => sum(pile.map(pointsOf));

/** @type {(played: Card[], seen?: Card[]) => Card | null} */
export const firstRepeat = (played, seen = []) =>
  played.find((card, at) => seen.includes(card) || played.indexOf(card) < at) ?? null;
