// What a learner can do with a hand.

import { beats, isHighest, sortedBy, strength } from "./beating.js";
import { cardPoints, pointsOf, SIX_OF_SPADES, SUITS, suitOf, sum } from "./pack.js";
import { HAND } from "./table.js";
import { mayLead } from "./trick.js";

/** @import { Card, Suit } from "./pack.js" */
/** @import { HouseRules } from "./table.js" */

/** @type {(cards: Card[], size: number) => Card[][]} */
const choices = (cards, size) =>
  size
    ? cards.flatMap((first, at) =>
        choices(cards.slice(at + 1), size - 1).map((rest) => [first, ...rest]),
      )
    : [[]];

/**
 * Every reply that beats the play. The cheapest comes first: it spares the six of spades, then
 * trumps, then points, then high cards.
 * @type {(hand: Card[], play: Card[], trump: Suit, rules: HouseRules) => Card[][]}
 */
export function waysToBeat(hand, play, trump, rules) {
  const replies = choices([...hand].sort(), play.length);
  const ways = replies.filter((reply) => beats(reply, play, trump, rules));
  return sortedBy(ways, (way) => {
    const strengths = way.map((card) => strength(card, trump, rules));
    const spent = [2, 1].map((tier) => strengths.filter(([own]) => own === tier).length);
    return [...spent, cardPoints(way), sum(strengths.map(([, height]) => height))];
  });
}

/**
 * The cards to discard: trumps last, and the fewest points, or the most `toPartner`.
 * @type {(hand: Card[], count: number, trump: Suit, rules: HouseRules, toPartner?: boolean) => Card[]}
 */
export const suggestDiscard = (hand, count, trump, rules, toPartner = false) =>
  sortedBy(hand, (card) => {
    const [tier, height] = strength(card, trump, rules);
    return [tier, (toPartner ? -1 : 1) * pointsOf(card), height, suitOf(card)];
  }).slice(0, count);

/**
 * The reason for `suggestDiscard`, and the discard that spends trumps for better points.
 * @type {(hand: Card[], count: number, trump: Suit, rules: HouseRules, toPartner?: boolean) => [string, Card[]]}
 */
export function whyDiscard(hand, count, trump, rules, toPartner = false) {
  const points = cardPoints(suggestDiscard(hand, count, trump, rules, toPartner));
  const byPoints = sortedBy(hand, (card) => [
    (toPartner ? -1 : 1) * pointsOf(card),
    ...strength(card, trump, rules),
    suitOf(card),
  ]).slice(0, count);
  const other = cardPoints(byPoints) === points ? [] : byPoints;
  if (!toPartner) return [other.length ? "costly" : "fewest", other];
  return [points ? "gives" : other.length ? "only_trumps_score" : "nothing_to_give", other];
}

/**
 * The cards to lead: four if they may be, or else the longest suit that spares the trumps.
 * @type {(hand: Card[], trump: Suit, rules: HouseRules) => Card[]}
 */
export function suggestLead(hand, trump, rules) {
  const whole = [...hand].sort();
  const suits = SUITS.map((suit) =>
    whole.filter((card) => suitOf(card) === suit && !isHighest(card, rules)),
  ).filter((lead) => lead.length);
  if (!suits.length || (whole.length === HAND && mayLead(whole, trump, rules))) return whole;
  return sortedBy(suits, (lead) => {
    const suit = suitOf(lead[0]);
    return [Number(suit === trump), -lead.length, cardPoints(lead), suit];
  })[0];
}

/**
 * What is true of the cards that `suggestLead` gives.
 * @type {(hand: Card[], trump: Suit, rules: HouseRules) => string[]}
 */
export function whyLead(hand, trump, rules) {
  const lead = suggestLead(hand, trump, rules);
  const trumps = hand.filter((card) => strength(card, trump, rules)[0]);
  const reasons = [];
  if (lead.length > 1) reasons.push("long");
  else if (hand.length > 1 && hand.every((card) => pointsOf(lead[0]) <= pointsOf(card)))
    reasons.push("cheap");
  if (trumps.length && !trumps.some((card) => lead.includes(card))) reasons.push("keeps_trumps");
  return reasons;
}

/**
 * Whether the play holds the highest card of the pack.
 * @type {(play: Card[], trump: Suit, rules: HouseRules) => boolean}
 */
export const cannotBeBeaten = (play, trump, rules) =>
  play.includes(rules.six_of_spades ? SIX_OF_SPADES : `A${trump}`);
