// What the counter shows of a deal that may be only half entered.

import { checkLeftOver, count, enteredPoints, entries, Miscount } from "../../../rules/counting.js";
import { PACK_POINTS, sum } from "../../../rules/pack.js";

/** @import { Deal } from "../../../rules/counting.js" */
/** @import { Table } from "../../../rules/table.js" */
/**
 * Each pile's points so far, and why they are not yet a deal. "two_rests" means more is to come.
 * @typedef {{byPile: number[], miscount?: string, number: number}} Tally
 */

/** @type {(deal: Deal, table: Table) => Tally} */
export function tally(deal, table) {
  const total = sum(entries(deal).map(enteredPoints));
  const rest = Math.max(PACK_POINTS - total, 0);
  const byPile = entries(deal).map((pile) => (pile.rest ? rest : enteredPoints(pile)));
  try {
    count(deal, table);
    checkLeftOver(deal, table);
    return { byPile, number: total };
  } catch (error) {
    if (!(error instanceof Miscount)) throw error;
    if (error.reason !== "two_rests")
      return { byPile, miscount: error.reason, number: error.number };
    // Piles are still to come, but they cannot mend a sum that is already too much.
    return { byPile, miscount: total > PACK_POINTS ? "wrong_sum" : error.reason, number: total };
  }
}
