// From card points to penalties.

/** @import { Count } from "./counting.js" */
/** @import { HouseRules } from "./table.js" */

export const FREE_POINTS = 60;

/**
 * The sides that go free. More than one makes the deal a tie.
 * @type {(counted: Count, rules: HouseRules) => number[]}
 */
export function freeSides({ points }, rules) {
  const enough = rules.free === "top" ? Math.max(...points) : FREE_POINTS;
  return points.flatMap((own, side) => (own >= enough ? [side] : []));
}

/**
 * What each side pays, before any doubling.
 * @type {(counted: Count, rules: HouseRules) => number[]}
 */
export function penalties(counted, rules) {
  const free = freeSides(counted, rules);
  const [least, middle, most] = rules.scale;
  return counted.points.map((points, side) => {
    if (free.includes(side)) return free.length > 1 && rules.tie === "both_pay" ? least : 0;
    if (points >= rules.safe_points) return least;
    return points || (rules.six_for === "no_tricks" && counted.took_trick[side]) ? middle : most;
  });
}
