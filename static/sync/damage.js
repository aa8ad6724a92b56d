// Whether a stored match is whole. One that is not would break every screen that lists it.

import { lines, sheet } from "../rules/match.js";
import { SUITS } from "../rules/pack.js";
import { fits, isDeal } from "../rules/sheet.js";
import { sides } from "../rules/table.js";

/** @import { Dealt, Line } from "../rules/match.js" */
/** @import { Match } from "./matches.js" */

/** @type {WeakMap<Match, boolean>} */
const checked = new WeakMap();

/** @param {unknown} value */
const isText = (value) => typeof value === "string";
/** @param {Dealt} dealt */
const isDealt = ({ dealer, trump }) =>
  Number.isInteger(dealer) && (!trump || SUITS.includes(trump));

/** @param {Line} line */
function isWholeLine({ id, entry, dealt, seating }) {
  if (!isText(id) || (seating && !seating.players.every(isText))) return false;
  if (isDeal(entry)) return Boolean(dealt && isDealt(dealt));
  if (entry.kind === "substitute") return isText(entry.name) && Number.isInteger(entry.seat);
  if (entry.kind === "fine") return isText(entry.note) && Number.isInteger(entry.side);
  return entry.kind === "end";
}

/** @param {Match} match */
function check({ id, league, players, started_at, state, undone = [], undos = [] }) {
  const { table, in_play, rules } = state;
  const { totals } = sheet(state).outcome;
  return (
    [id, league, started_at, ...players, ...undone, ...undos].every(isText) &&
    // An evening's date is written with a year of four digits.
    Date.parse(started_at) > Date.UTC(1001, 0) &&
    Date.parse(started_at) < Date.UTC(9999, 0) &&
    players.length > 1 &&
    players.length === table.players &&
    isDealt(in_play) &&
    in_play.dealer in players &&
    lines(state).every((line) => isWholeLine(line) && fits(line.entry, table)) &&
    totals.length === sides(table) &&
    [...totals, rules.target].every(Number.isInteger)
  );
}

/**
 * True if the match has all that the screens read, and its sheet can be scored.
 * @param {Match} match
 */
export function isWhole(match) {
  try {
    if (!checked.has(match)) checked.set(match, check(match));
    return checked.get(match) === true;
  } catch {
    return false;
  }
}
