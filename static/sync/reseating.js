// Keeping each score with its players when the seats change.

import { sidesOf } from "./matches.js";

/** @import { Entry } from "../rules/sheet.js" */
/** @import { Table } from "../rules/table.js" */
/** @typedef {{players: string[], state: {table: Table}}} Seated */

/**
 * For each side now, the side that its players were. Null if they have been mixed up.
 * @type {(before: Seated, now: Seated) => number[] | null}
 */
export function sidesMoved(before, now) {
  const [old, sides] = [sidesOf(before), sidesOf(now)];
  if (before.players.length !== now.players.length || old.length !== sides.length) return null;
  const found = sides.map((names) =>
    old.flatMap((was, side) => (was.some((name) => names.includes(name)) ? [side] : [])),
  );
  // A side of new names takes the place that is left.
  const left = old.map((_names, side) => side).filter((side) => !found.flat().includes(side));
  const moved = found.map((from, side) => from[0] ?? (left.includes(side) ? side : left[0]));
  const clear = found.every((from) => from.length < 2) && new Set(moved).size === old.length;
  return clear ? moved : null;
}

/**
 * Things given by side or by seat, each moved with its side.
 * @type {<T>(things: T[], moved: number[]) => T[]}
 */
export const moveAll = (things, moved) =>
  things.map((_thing, at) => things[at - (at % moved.length) + moved[at % moved.length]]);

/** @type {(entry: Entry, moved: number[]) => Entry} */
export function moveEntry(entry, moved) {
  if (entry.kind === "deal") return { ...entry, piles: moveAll(entry.piles, moved) };
  if (entry.kind === "penalty") return { ...entry, penalties: moveAll(entry.penalties, moved) };
  if (entry.kind === "fine") return { ...entry, side: moved.indexOf(entry.side) };
  if (entry.kind === "end") return entry;
  const side = entry.seat % moved.length;
  return { ...entry, seat: entry.seat - side + moved.indexOf(side) };
}

/**
 * For each seat now, the seat that its player had. A new name takes one that was left.
 * @type {(before: string[], now: string[]) => number[]}
 */
export function seatsMoved(before, now) {
  const left = before.flatMap((name, seat) => (now.includes(name) ? [] : [seat]));
  const spare = left.filter((seat) => before.includes(now[seat]));
  return now.map((name, seat) => {
    if (before.includes(name)) return before.indexOf(name);
    return left.includes(seat) ? seat : (spare.shift() ?? seat);
  });
}
