// Judging one trick.

import { isHighest, pairUp } from "./beating.js";
import { cardPoints, firstRepeat, rankOf, suitOf } from "./pack.js";
import { HAND } from "./table.js";

/** @import { Pairing } from "./beating.js" */
/** @import { Card, Suit } from "./pack.js" */
/** @import { HouseRules } from "./table.js" */
/** @typedef {{cards?: Card[], down?: number}} Play Cards face up, or a number face down. */
/** @typedef {(lead: Card[], trump: Suit, rules: HouseRules) => boolean} LeadTest */
/**
 * A legal trick has a `taker`; an illegal one a `reason`, and the play it is `at`.
 * @typedef {object} Verdict
 * @property {string | null} reason
 * @property {number | null} at
 * @property {number | null} taker
 * @property {Pairing | null} pairing Of the last beat that was tried.
 * @property {Card | null} card The repeated one.
 * @property {number} count How many cards were due, or allowed.
 * @property {number} points Those showing in a legal trick.
 */

/** @type {(reason: string | null, at: number | null, more?: Partial<Verdict>) => Verdict} */
export const verdict = (reason, at, more) => ({
  ...{ reason, at, taker: null, pairing: null, card: null, count: 0, points: 0 },
  ...more,
});

/** @param {Play} play */
export const sizeOf = (play) => play.cards?.length ?? play.down ?? 0;

/**
 * The suits in a lead. The six of spades has none where it is the highest card.
 * @type {(lead: Card[], rules: HouseRules) => Set<Suit>}
 */
export const suitsOf = (lead, rules) =>
  new Set(lead.filter((card) => !isHighest(card, rules)).map(suitOf));

/**
 * Whether the cards are Moscow or four ends, at a table that plays those.
 * @type {LeadTest}
 */
export function isCombination(lead, trump, rules) {
  const aces = lead.filter((card) => rankOf(card) === "A").map(suitOf);
  const fourEnds = lead.every((card) => ["A", "10"].includes(rankOf(card)));
  const moscow = aces.length >= 3 && aces.includes(trump);
  return rules.combinations && lead.length === HAND && (fourEnds || moscow);
}

/** @type {LeadTest} */
export const mayLead = (lead, trump, rules) =>
  suitsOf(lead, rules).size <= 1 || isCombination(lead, trump, rules);

/** @type {LeadTest} */
export function mayLeadOutOfTurn(lead, trump, rules) {
  if (lead.length !== HAND || rules.out_of_turn === "never") return false;
  if (rules.out_of_turn === "any_hammer") return mayLead(lead, trump, rules);
  return `${[...suitsOf(lead, rules)]}` === trump || isCombination(lead, trump, rules);
}

/**
 * The verdict on a trick so far: its first illegal play, or who holds it.
 * @param {Play[]} plays
 * @param {Suit} trump
 * @param {HouseRules} rules
 * @param {{hand?: number, seen?: Card[], fromLead?: boolean}} options
 */
export function judge(plays, trump, rules, { hand = HAND, seen = [], fromLead = true } = {}) {
  const count = sizeOf(plays[0]);
  /** @type {Card[]} */
  const shown = [];
  let [taker, pairing] = [0, /** @type {Pairing | null} */ (null)];
  for (const [at, play] of plays.entries()) {
    const { cards = [] } = play;
    const card = firstRepeat(cards, [...seen, ...shown]);
    if (card) return verdict("card_repeated", at, { card });
    shown.push(...cards);
    if (at === 0) {
      if (play.down) return verdict("lead_face_down", at);
      if (count > hand) return verdict("too_many_cards", at, { count: hand });
      if (fromLead && !mayLead(cards, trump, rules)) return verdict("mixed_suits", at);
    } else if (sizeOf(play) !== count) return verdict("wrong_count", at, { count });
    else if (cards.length) {
      pairing = pairUp(cards, plays[taker].cards ?? [], trump, rules);
      if (pairing.unbeaten.length) return verdict("does_not_beat", at, { pairing, count });
      taker = at;
    }
  }
  return verdict(null, null, { taker, pairing, count, points: cardPoints(shown) });
}
