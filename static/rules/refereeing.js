// The plays of a refereed deal, kept so that they can be replayed and read back.

import { Foul, play } from "./following.js";

/** @import { FollowedDeal } from "./following.js" */
/** @import { Play } from "./trick.js" */
/** @typedef {{start: FollowedDeal, plays: [number, Play][], stopped: boolean, thrown_in: boolean}} Tricks */

/**
 * The deal after these plays. Throws Foul at the first illegal one.
 * @param {Tricks} tricks
 */
export const replay = ({ start, plays }) =>
  plays.reduce((deal, [seat, next]) => play(deal, seat, next), start);

/**
 * The plays up to the first one that is illegal from this start.
 * @type {(start: FollowedDeal, plays: Tricks["plays"]) => Tricks}
 */
export function legalTricks(start, plays) {
  const tricks = { start, plays, stopped: false, thrown_in: false };
  let deal = start;
  for (const [number, [seat, next]] of plays.entries()) {
    try {
      deal = play(deal, seat, next);
    } catch (error) {
      if (error instanceof Foul) return { ...tricks, plays: plays.slice(0, number) };
      throw error;
    }
  }
  return tricks;
}
