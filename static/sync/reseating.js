// When the seats of a match change, these functions move each score along with its players.

import { sidesOf } from "./matches.js";

/** @import { Seating } from "../rules/match.js" */
/** @import { Entry } from "../rules/sheet.js" */
/** @import { Table } from "../rules/table.js" */
/** @typedef {{players: string[], state: {table: Table}}} Seated */

/**
 * Returns, for each side now, the index that it had before: [1, 0] if two sides swapped places.
 * Returns null if the sides cannot be matched up, as when partners have changed. A side stays itself
 * when some of its players leave, or others join it.
 * @type {(before: Seated, now: Seated) => number[] | null}
 */
export function sidesMoved(before, now) {
  const [old, sides] = [sidesOf(before), sidesOf(now)];
  if (old.length !== sides.length) return null;
  const found = sides.map((names) =>
    old.flatMap((was, side) => (was.some((name) => names.includes(name)) ? [side] : [])),
  );
  // A side whose names are all new takes the index of a side that is gone.
  const vacated = old.map((_names, side) => side).filter((side) => !found.flat().includes(side));
  const moved = found.map((from, side) => from[0] ?? (vacated.includes(side) ? side : vacated[0]));
  const oneToOne = found.every((from) => from.length < 2) && new Set(moved).size === old.length;
  return oneToOne ? moved : null;
}

/**
 * Reorders a list that has a value for each side, or for each seat, so that every value follows its
 * side. `moved` comes from `sidesMoved`.
 * @type {<T>(values: T[], moved: number[]) => T[]}
 */
export const moveBySide = (values, moved) =>
  values.map((_value, at) => values[at - (at % moved.length) + moved[at % moved.length]]);

/**
 * Returns the entry as it reads in the new seating. `moved` comes from `sidesMoved`. If it is known
 * which seat each player `was` in, a pile for each seat follows its player, and not only their side.
 * @type {(entry: Entry, moved: number[], was?: number[]) => Entry}
 */
export function moveEntry(entry, moved, was) {
  if (entry.kind === "deal") {
    const order = entry.piles.length === was?.length ? was : moved;
    return { ...entry, piles: moveBySide(entry.piles, order) };
  }
  if (entry.kind === "penalty") return { ...entry, penalties: moveBySide(entry.penalties, moved) };
  if (entry.kind === "fine") return { ...entry, side: moved.indexOf(entry.side) };
  return entry.kind === "substitute" && was ? { ...entry, seat: was.indexOf(entry.seat) } : entry;
}

/**
 * Returns who played a deal, once the sides have moved. `moved` comes from `sidesMoved`.
 * @type {(seating: Seating, moved?: number[]) => Seating}
 */
export const moveSeating = (seating, moved) =>
  moved?.length === seating.sides.length
    ? { ...seating, sides: moveBySide(seating.sides, moved) }
    : seating;

/**
 * Returns, for each seat now, the seat that its player had before. A new player is given the seat
 * of someone who has left.
 * @type {(before: string[], now: string[]) => number[]}
 */
export function seatsMoved(before, now) {
  const vacated = before.flatMap((name, seat) => (now.includes(name) ? [] : [seat]));
  const spare = vacated.filter((seat) => before.includes(now[seat]));
  return now.map((name, seat) => {
    if (before.includes(name)) return before.indexOf(name);
    return vacated.includes(seat) ? seat : (spare.shift() ?? seat);
  });
}
