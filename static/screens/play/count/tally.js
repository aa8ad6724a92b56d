// What the counter shows of a deal that may be only half entered.

import { count, enteredPoints, entries, Miscount } from "../../../rules/counting.js";
import { PACK_POINTS, sum } from "../../../rules/pack.js";

/** @import { Deal } from "../../../rules/counting.js" */
/** @import { Table } from "../../../rules/table.js" */
/** @import { Piles } from "../../../sync/documents.js" */
/** @typedef {{miscount: string, number: number} | {miscount?: never, points: number[]}} Found */
/** @typedef {{byPile: number[]} & Found} Tally */

/**
 * Gives `byPile`, and then either `miscount` and its `number`, or each side's `points`.
 * @type {(piles: Piles, table: Table) => Tally}
 */
export function tally(piles, table) {
  /** @type {Deal} */
  const deal = { kind: "deal", ...piles };
  const total = sum(entries(deal).map(enteredPoints));
  const rest = Math.max(PACK_POINTS - total, 0);
  const byPile = entries(deal).map((pile) => (pile.rest ? rest : enteredPoints(pile)));
  try {
    return { byPile, ...count(deal, table) };
  } catch (error) {
    if (!(error instanceof Miscount)) throw error;
    if (error.reason !== "two_rests")
      return { byPile, miscount: error.reason, number: error.number };
    // Piles are still to come, but they cannot mend a sum that is already too much.
    return { byPile, miscount: total > PACK_POINTS ? "wrong_sum" : error.reason, number: total };
  }
}
