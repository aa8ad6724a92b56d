// The plays of a refereed deal, kept so that they can be replayed and read back.

import { Foul, play } from "./following.js";

/** @import { FollowedDeal } from "./following.js" */
/** @import { Play } from "./trick.js" */
/** @typedef {{start: FollowedDeal, plays: [number, Play][], stopped: boolean, thrown_in: boolean, earlier: Tricks[]}} Tricks */

const MAX_EARLIER = 8;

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
  const tricks = { start, plays, stopped: false, thrown_in: false, earlier: [] };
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

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * The plays of `before`, from the first that `after` lacks.
 * @type {(before: Tricks, after: Tricks | null) => Tricks["plays"]}
 */
export function droppedPlays({ plays }, after) {
  const first = plays.findIndex((each, number) => !same(each, after?.plays[number]));
  return first < 0 ? [] : plays.slice(first);
}

/**
 * The plays that are legal from this start, or those it had earlier if there were more.
 * @type {(tricks: Tricks, start: FollowedDeal) => Tricks}
 */
export function restart(tricks, start) {
  let [judged, earlier] = [legalTricks(start, tricks.plays), tricks.earlier];
  if (same(start, tricks.start)) return { ...judged, earlier };
  for (const old of tricks.earlier) {
    if (same(old.start, start) && old.plays.length > judged.plays.length) {
      judged = legalTricks(start, old.plays);
      earlier = earlier.filter((other) => other !== old);
    }
  }
  if (droppedPlays(tricks, judged).length) {
    const others = earlier.filter((other) => !same(other.start, tricks.start));
    earlier = [...others, { ...tricks, stopped: false, earlier: [] }].slice(-MAX_EARLIER);
  }
  return { ...judged, earlier };
}
