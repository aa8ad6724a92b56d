// Whether a count agrees with the tricks that were followed.

import { count, entries, pilePoints } from "./counting.js";
import { faceDown, shown, tricksOf } from "./following.js";
import { cardPoints, PACK, pointsOf } from "./pack.js";
import { bySide, leftOver, ofSide, sides } from "./table.js";

/** @import { Deal } from "./counting.js" */
/** @import { FollowedDeal } from "./following.js" */

/** A count that the tricks rule out. `side` is null for the left-over cards. */
export class Mismatch extends Error {
  /**
   * @param {string} reason
   * @param {number | null} side
   */
  constructor(reason, side) {
    super(reason);
    this.reason = reason;
    this.side = side;
  }
}

/**
 * The deal, marked with who took a trick. Throws Mismatch if it cannot have come out so.
 * @type {(deal: Deal, followed: FollowedDeal) => Deal}
 */
export function reconcile(deal, followed) {
  const { table } = followed;
  const counted = count(deal, table);
  const seen = shown(followed.taken);
  const placed = [...seen, ...entries(deal).flatMap((pile) => pile.cards ?? [])];
  const unplaced = PACK.filter((card) => !placed.includes(card)).map(pointsOf);
  // Each way in which the owners so far could have shared the unseen cards: what it leaves.
  let remainders = [unplaced.filter(Boolean).sort((one, other) => one - other)];

  for (const side of [...bySide(table, (each) => each), null]) {
    const tricks = side === null ? [] : tricksOf(followed, side);
    const piles = side === null ? [deal.left_over ?? {}] : ofSide(table, side, deal.piles);
    const points = side === null ? pilePoints(deal)[deal.piles.length] : counted.points[side];
    const own = shown(tricks);
    if (side !== null && counted.took_trick[side] && !own.length) {
      throw new Mismatch("no_trick", side);
    }
    const added = piles.flatMap((pile) => pile.cards ?? []).filter((card) => !own.includes(card));
    if (added.some((card) => seen.includes(card))) throw new Mismatch("seen_elsewhere", side);
    const room = (side === null ? leftOver(table) : faceDown(tricks)) - added.length;
    if (room < 0) throw new Mismatch("too_many_unseen", side);
    const lacking = (points ?? 0) - cardPoints([...own, ...added]);
    const left = remainders.flatMap((pool) => take(pool, lacking, room));
    remainders = [...new Map(left.map((pool) => [`${pool}`, pool])).values()];
    if (!remainders.length) throw new Mismatch("points_out_of_reach", side);
  }

  const unmarked = (/** @type {number} */ side) =>
    side < sides(table) && tricksOf(followed, side).length && !counted.took_trick[side];
  const piles = deal.piles.map((pile, at) => (unmarked(at) ? { ...pile, took_trick: true } : pile));
  return { ...deal, piles };
}

/**
 * What can be left of the sorted pool once at most `room` cards make exactly `points`.
 * @type {(pool: number[], points: number, room: number) => number[][]}
 */
function take(pool, points, room) {
  if (points === 0) return [pool];
  if (points < 0 || !room) return [];
  return pool.flatMap((value, at) => {
    const left = value === pool[at - 1] ? [] : take(pool.slice(at + 1), points - value, room - 1);
    return left.map((rest) => [...pool.slice(0, at), ...rest]);
  });
}
