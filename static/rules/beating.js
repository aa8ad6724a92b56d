// Which card beats which, and whether one play beats another.

import { RANKS, rankOf, SIX_OF_SPADES, suitOf, sum } from "./pack.js";

/** @import { Card, Suit } from "./pack.js" */
/** @import { HouseRules } from "./table.js" */
/** @typedef {{pairs: Card[][], unbeaten: Card[]}} Pairing */

/** @type {(card: Card, rules: HouseRules) => boolean} */
export const isHighest = (card, rules) => rules.six_of_spades && card === SIX_OF_SPADES;

/**
 * A card's tier (plain, trump, or the six of spades), and its height within that.
 * @type {(card: Card, trump: Suit, rules: HouseRules) => number[]}
 */
export const strength = (card, trump, rules) => [
  isHighest(card, rules) ? 2 : Number(suitOf(card) === trump),
  8 - RANKS.indexOf(rankOf(card)),
];

/**
 * Sorted by a key of several parts, of which the first that differs decides.
 * @type {<T>(items: T[], key: (item: T) => (number | string)[]) => T[]}
 */
export const sortedBy = (items, key) =>
  items
    .map((item) => ({ item, parts: key(item) }))
    .sort((one, other) => {
      const at = one.parts.findIndex((part, place) => part !== other.parts[place]);
      return at < 0 ? 0 : one.parts[at] < other.parts[at] ? -1 : 1;
    })
    .map(({ item }) => item);

/** @type {(card: Card, other: Card, trump: Suit, rules: HouseRules) => boolean} */
export function cardBeats(card, other, trump, rules) {
  const [[tier, height], theirs] = [card, other].map((each) => strength(each, trump, rules));
  if (tier !== theirs[0]) return tier > theirs[0];
  return suitOf(card) === suitOf(other) && height > theirs[1];
}

/** @type {(cards: Card[]) => Card[][]} */
const orders = (cards) =>
  cards.length
    ? cards.flatMap((first, at) =>
        orders(cards.filter((_card, other) => other !== at)).map((rest) => [first, ...rest]),
      )
    : [[]];

/**
 * The pairing that beats the most cards, and among those the strongest ones.
 * @type {(reply: Card[], play: Card[], trump: Suit, rules: HouseRules) => Pairing}
 */
export function pairUp(reply, play, trump, rules) {
  // Sorted, so that the order of entry cannot change the answer.
  const [cards, targets] = [reply, play].map((each) =>
    sortedBy(each, (card) => [...strength(card, trump, rules), suitOf(card)]).reverse(),
  );
  const hits = (/** @type {Card[]} */ order) =>
    order.map((card, at) => Number(cardBeats(card, targets[at], trump, rules)));
  const [best] = sortedBy(orders(cards), (order) => {
    const inSuit = order.filter((card, at) => suitOf(card) === suitOf(targets[at])).length;
    return [sum(hits(order)), ...hits(order), inSuit].map((merit) => -merit);
  });
  const beaten = hits(best);
  return {
    pairs: best.map((card, at) => [card, targets[at]]).filter((_pair, at) => beaten[at]),
    unbeaten: targets.filter((_card, at) => !beaten[at]),
  };
}

/**
 * Whether every card of the play falls to a different card of the reply.
 * @type {(reply: Card[], play: Card[], trump: Suit, rules: HouseRules) => boolean}
 */
export const beats = (reply, play, trump, rules) =>
  reply.length === play.length && !pairUp(reply, play, trump, rules).unbeaten.length;
