// A deal followed trick by trick. A play returns the next state; undo is a shorter replay.

import { sum } from "./pack.js";
import { cardsEach, HAND, leftOf, sideOf } from "./table.js";
import { judge, mayLeadOutOfTurn, sizeOf, verdict } from "./trick.js";

/** @import { Card, Suit } from "./pack.js" */
/** @import { HouseRules, Table } from "./table.js" */
/** @import { Play, Verdict } from "./trick.js" */
/** @typedef {{leader: number, plays: Play[], taker: number}} Trick */
/**
 * @typedef {object} FollowedDeal
 * @property {Table} table
 * @property {Suit} trump
 * @property {number | null} first_leader With none, anyone may lead the first trick.
 * @property {HouseRules} rules
 * @property {Trick[]} taken
 * @property {Trick | null} trick
 */

export class Foul extends Error {
  /** @param {Verdict} found */
  constructor(found) {
    super(`${found.reason}`);
    this.reason = found.reason;
    this.verdict = found;
  }
}

/** @type {(tricks: Trick[]) => Card[]} */
export const shown = (tricks) =>
  tricks.flatMap(({ plays }) => plays.flatMap((each) => each.cards ?? []));

/** @param {Trick[]} tricks */
export const faceDown = (tricks) =>
  sum(tricks.flatMap(({ plays }) => plays.map((each) => each.down ?? 0)));

/** @type {(deal: FollowedDeal, side: number) => Trick[]} */
export const tricksOf = ({ table, taken }, side) =>
  taken.filter((trick) => sideOf(table, trick.taker) === side);

/**
 * How many cards each player held when this trick began. The deal is over at 0.
 * @param {FollowedDeal} deal
 */
export const hand = ({ table, taken }) =>
  Math.min(HAND, cardsEach(table) - sum(taken.map(({ plays }) => sizeOf(plays[0]))));

/** @param {FollowedDeal} deal */
export function turn(deal) {
  if (deal.trick) return leftOf(deal.table, deal.trick.leader, deal.trick.plays.length);
  return hand(deal) ? (deal.taken.at(-1)?.taker ?? deal.first_leader) : null;
}

/**
 * The deal after this play. Throws Foul if the rules do not allow it.
 * @type {(deal: FollowedDeal, seat: number, next: Play) => FollowedDeal}
 */
export function play(deal, seat, next) {
  const { table, trump, rules, taken } = deal;
  const { leader, plays: earlier } = deal.trick ?? { leader: seat, plays: [] };
  if (!hand(deal)) throw new Foul(verdict("deal_over", 0));
  const hammer = !deal.trick && mayLeadOutOfTurn(next.cards ?? [], trump, rules);
  if (seat >= table.players || !(hammer || [null, seat].includes(turn(deal)))) {
    throw new Foul(verdict("out_of_turn", earlier.length));
  }
  const plays = [...earlier, next];
  const found = judge(plays, trump, rules, { hand: hand(deal), seen: shown(taken) });
  if (found.taker === null) throw new Foul(found);
  const trick = { leader, plays, taker: leftOf(table, leader, found.taker) };
  if (plays.length < table.players) return { ...deal, trick };
  return { ...deal, taken: [...taken, trick], trick: null };
}
