// From the piles on the table to each side's card points.

import { cardPoints, firstRepeat, PACK_POINTS, pointsOf, sum } from "./pack.js";
import { bySide, leftOver, ofSide, sides } from "./table.js";

/** @import { Card } from "./pack.js" */
/** @import { Table } from "./table.js" */
/** @typedef {{cards?: Card[], points?: number, rest?: boolean, took_trick?: boolean}} Pile */
/** @typedef {{kind: "deal", piles: Pile[], left_over?: Pile | null}} Deal */
/** @typedef {{points: number[], took_trick: boolean[]}} Count */

/** Piles that cannot be a deal. `number` is the sum found, or the limit that was passed. */
export class Miscount extends Error {
  /**
   * @param {string} reason
   * @param {Card | null} card
   */
  constructor(reason, number = 0, card = null) {
    super(reason);
    this.reason = reason;
    this.number = number;
    this.card = card;
  }
}

/** @param {Pile} pile */
export const enteredPoints = (pile) => (pile.cards ? cardPoints(pile.cards) : (pile.points ?? 0));
/** @param {Deal} deal */
export const entries = (deal) => (deal.left_over ? [...deal.piles, deal.left_over] : deal.piles);

/**
 * The points of each of the deal's entries, with the rest worked out.
 * @param {Deal} deal
 */
export function pilePoints(deal) {
  const piles = entries(deal);
  const repeated = firstRepeat(piles.flatMap((pile) => pile.cards ?? []));
  if (repeated) throw new Miscount("card_repeated", 0, repeated);
  const rests = piles.filter((pile) => pile.rest).length;
  if (rests > 1) throw new Miscount("two_rests");
  const total = sum(piles.map(enteredPoints));
  if (total > PACK_POINTS || (total < PACK_POINTS && !rests)) {
    throw new Miscount("wrong_sum", total);
  }
  const points = piles.map((pile) => (pile.rest ? PACK_POINTS - total : enteredPoints(pile)));
  if (points.includes(1)) throw new Miscount("pile_of_one");
  return points;
}

/**
 * Each side's points. Throws Miscount unless the piles fit the table and make 120.
 * @type {(deal: Deal, table: Table) => Count}
 */
export function count(deal, table) {
  const { piles } = deal;
  if (![sides(table), table.players].includes(piles.length)) {
    throw new Miscount("wrong_piles", sides(table));
  }
  if (deal.left_over && !leftOver(table)) throw new Miscount("nothing_left_over");
  const byPile = pilePoints(deal);
  const most = pointsOf("AS") * leftOver(table);
  if (byPile[piles.length] > most) throw new Miscount("too_much_left_over", most);
  const points = bySide(table, (side) => sum(ofSide(table, side, byPile.slice(0, piles.length))));
  const took = (/** @type {Pile} */ pile) => pile.took_trick || pile.cards?.length;
  return {
    points,
    took_trick: points.map((own, side) => own > 0 || ofSide(table, side, piles).some(took)),
  };
}

/**
 * Throws Miscount unless as many cards as are left over can make that pile.
 * @type {(deal: Deal, table: Table) => void}
 */
export function checkLeftOver(deal, table) {
  if (!deal.left_over) return;
  let sums = [0];
  for (let card = 0; card < leftOver(table); card++) {
    sums = sums.flatMap((total) => [11, 10, 4, 3, 2, 0].map((points) => total + points));
  }
  const listed = deal.left_over.cards?.length ?? 0;
  if (!sums.includes(pilePoints(deal)[deal.piles.length]) || listed > leftOver(table)) {
    throw new Miscount("impossible_left_over", leftOver(table));
  }
}
