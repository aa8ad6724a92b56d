// The names typed for a match: whether they will do, and whom they may have meant.

import { isFitName, nameKey, tidy } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { TEAM_TABLES } from "../../../rules/table.js";
import { matchesIn } from "../../../sync/results.js";

/** @import { League } from "../../../sync/leagues.js" */

export const NAME_LENGTH = 40;

/**
 * The league's players with those that only this phone knows, the most recently seated first.
 * @param {League} league
 */
export function knownPlayers(league) {
  const own = matchesIn(league)
    .filter((match) => match.changes)
    .reverse()
    .flatMap((match) => match.players);
  const byKey = new Map(league.players.map((name) => [nameKey(name), name]));
  const all = [...new Set([...own, ...league.players])].map((name) => {
    if (!byKey.has(nameKey(name))) byKey.set(nameKey(name), name);
    return byKey.get(nameKey(name)) ?? name;
  });
  return [...new Set(all)];
}

/**
 * Each name that was typed, spelt as the league has it.
 * @type {(typed: string[], known: string[]) => string[]}
 */
export const spelt = (typed, known) =>
  typed
    .map(tidy)
    .filter(Boolean)
    .map((name) => known.find((each) => nameKey(each) === nameKey(name)) ?? name);

/**
 * Whether at most so many letters added, dropped or changed make one word of the other.
 * @type {(one: string, other: string, slips: number) => boolean}
 */
function within(one, other, slips) {
  if (!one || !other || Math.abs(one.length - other.length) > slips)
    return Math.abs(one.length - other.length) <= slips;
  const [rest, others] = [one.slice(1), other.slice(1)];
  if (one[0] === other[0]) return within(rest, others, slips);
  return (
    slips > 0 &&
    [
      [rest, others],
      [one, others],
      [rest, other],
    ].some(([a, b]) => within(a, b, slips - 1))
  );
}

/**
 * The known player whom a new name is close to: a slip of the finger, or a first name alone.
 * @type {(name: string, known: string[]) => string | undefined}
 */
export function closeTo(name, known) {
  const key = nameKey(name);
  if (key.length < 3 || known.some((each) => nameKey(each) === key)) return undefined;
  return known.find(
    (each) =>
      nameKey(each).split(" ")[0] === key || within(key, nameKey(each), key.length > 6 ? 2 : 1),
  );
}

/** @param {string[]} players */
export const seatedTwice = (players) =>
  players.find((name, seat) => players.findIndex((each) => nameKey(each) === nameKey(name)) < seat);

/** @type {(name: string) => string | undefined} */
export function problemWithName(name) {
  if (!isFitName(name)) return _("A name needs letters or signs that can be seen. Type it again.");
  if ([...name].length > NAME_LENGTH)
    return _("A name can have at most %(limit)s characters.", { limit: NAME_LENGTH });
  return undefined;
}

/** @type {(players: string[], teams: boolean) => string | undefined} */
export function problemWith(players, teams) {
  const [unfit, twice] = [players.map(problemWithName).find(Boolean), seatedTwice(players)];
  if (unfit) return unfit;
  if (players.length < 2) return _("A match needs 2 to 9 players.");
  if (twice) return _("%(name)s is seated twice.", { name: twice });
  if (teams && !TEAM_TABLES.includes(players.length))
    return _("Teams need 4, 6 or 8 players. Add a player, or choose “Each alone”.");
  return undefined;
}
