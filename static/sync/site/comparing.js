// What each match in a file is to the static site, which has no server to merge them.

import { lines, sheet, status } from "../../rules/match.js";
import { allMatches, saveMatch, sidesOf } from "../matches.js";
import { bringIn, keepOut, scoreOf } from "./editing.js";
import { notes } from "./notes.js";

/** @import { Line } from "../../rules/match.js" */
/** @import { Match } from "../matches.js" */
/**
 * | Kind | The file's match |
 * |---|---|
 * | new | Is not on this phone |
 * | same | Is here, with the same sheet |
 * | behind | Is here, and has gone further here |
 * | ahead | Is here, and the file only adds lines |
 * | differs | Is here with another sheet, so the players choose |
 * | twin | Was scored here too, with the same sides and lines |
 * | alike | May have been scored here too, so the players choose |
 * | removed | Was removed from this phone |
 * @typedef {"new" | "same" | "behind" | "ahead" | "differs" | "twin" | "alike" | "removed"} Kind
 */
/** @typedef {{theirs: Match, kind: Kind, ours?: Match}} Arrival */
/** @typedef {"ours" | "theirs" | "both"} Choice */

const SAME_START_MS = 30 * 60_000;

/** @param {Match} match */
const idsOf = ({ state }) => lines(state).map(({ id }) => id);
/** @param {Match} match */
const startOf = (match) => Date.parse(match.started_at);

/**
 * Returns a function that finds the items which began within half an hour of a moment, the nearest
 * first. They are filed by half hours, so that a long file is not compared pair by pair.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} start
 */
function byStart(items, start) {
  /** @type {Map<number, Item[]>} */
  const slots = new Map();
  const slotOf = (/** @type {number} */ moment) => Math.floor(moment / SAME_START_MS);
  for (const item of items)
    slots.get(slotOf(start(item)))?.push(item) ?? slots.set(slotOf(start(item)), [item]);
  return (/** @type {number} */ moment) => {
    const gap = (/** @type {Item} */ item) => Math.abs(start(item) - moment);
    return [-1, 0, 1]
      .flatMap((step) => slots.get(slotOf(moment) + step) ?? [])
      .filter((item) => gap(item) <= SAME_START_MS)
      .sort((one, other) => gap(one) - gap(other));
  };
}

/**
 * Compares two copies of one match, whose lines have the same ids.
 * Ours is [a, b] and theirs [a, b, c]: theirs is ahead, unless we had c and undid it.
 * @type {(ours: Match, theirs: Match) => Kind}
 */
function compareCopies(ours, theirs) {
  const setup = (/** @type {Match} */ { players, state: { table, rules, paper_totals } }) =>
    JSON.stringify([players, table.teams, Object.entries(rules).sort(), paper_totals]);
  if (setup(ours) !== setup(theirs)) return "differs";
  /** @param {Line} line */
  const text = ({ id, entry, dealt }) =>
    JSON.stringify([id, Object.entries(entry).sort(), dealt?.trump]);
  /** @type {(longer: Match, shorter: Match) => boolean} */
  const onlyAdds = (longer, shorter) => {
    const [all, own] = [longer, shorter].map(({ state }) => lines(state));
    const has = (/** @type {Line} */ line) => own.some(({ id }) => id === line.id);
    return (
      `${all.filter(has).map(text)}` === `${own.map(text)}` &&
      !all.some((line) => !has(line) && shorter.undone?.includes(line.id))
    );
  };
  if (!onlyAdds(ours, theirs)) return onlyAdds(theirs, ours) ? "ahead" : "differs";
  if (!onlyAdds(theirs, ours)) return "behind";
  if (status(ours.state) === status(theirs.state)) return "same";
  // The file's may have been abandoned since, or before this phone took it up again.
  return ["abandoned", "voided"].includes(status(theirs.state)) ? "differs" : "behind";
}

/**
 * Compares matches that two phones scored apart. Their seats may be typed from another corner.
 * @type {(ours: Match, theirs: Match) => "twin" | "alike" | undefined}
 */
function compareApart(ours, theirs) {
  const [here, there] = [ours, theirs].map((match) =>
    sidesOf(match).map((names) => JSON.stringify([...names].sort())),
  );
  const order = here.map((side) => there.indexOf(side));
  if (here.length !== there.length || order.includes(-1)) return undefined;
  /** @type {(own: number[], other: number[]) => boolean} */
  const equal = (own, other) => own.every((figure, side) => figure === other[order[side]]);
  const [own, other] = [ours, theirs].map(({ state }) => sheet(state));
  // A deal that was entered as a penalty has no points.
  const agree = own.lines.every(({ points, penalties }, at) => {
    const twin = other.lines[at];
    if (!twin) return true;
    const counted = points.some(Boolean) && twin.points.some(Boolean);
    return equal(penalties, twin.penalties) && (!counted || equal(points, twin.points));
  });
  const sameEnd = equal(own.outcome.totals, other.outcome.totals);
  if (agree && sameEnd && own.lines.length === other.lines.length) return "twin";
  const shorter = own.lines.length < other.lines.length ? ours : theirs;
  const brokeOff = agree && lines(shorter.state).length > 0 && status(shorter.state) !== "finished";
  return brokeOff || playedAtOnce(ours, theirs) || playedAtOnce(theirs, ours) ? "alike" : undefined;
}

/**
 * True if one match was in play at the middle of the other. Their edges may overlap by no more than
 * the difference between two clocks.
 * @type {(one: Match, other: Match) => boolean}
 */
function playedAtOnce(one, other) {
  const endOf = (/** @type {Match} */ match) =>
    Date.parse(match.times?.[lines(match.state).at(-1)?.id ?? ""] ?? "");
  const middle = (startOf(other) + endOf(other)) / 2;
  return startOf(one) < middle && middle < endOf(one);
}

/**
 * Returns what each of a file's matches is to this phone. No match here is paired with two of them.
 * @type {(received: Match[]) => Arrival[]}
 */
export function compare(received) {
  const free = new Map(allMatches().map((match) => [match.id, match]));
  const removed = new Map(Object.entries(notes().removed));
  /** @type {Arrival[]} */
  const arrivals = received.map((theirs) => {
    const ours = free.get(theirs.id);
    free.delete(theirs.id);
    if (!ours) return { theirs, kind: removed.delete(theirs.id) ? "removed" : "new" };
    return { theirs, ours, kind: compareCopies(ours, theirs) };
  });
  const [near, removedNear] = [
    byStart([...free.values()], startOf),
    byStart([...removed], ([, [started]]) => started),
  ];
  const unpaired = () => arrivals.filter(({ kind }) => kind === "new");
  for (const kind of ["twin", "alike"])
    for (const arrival of unpaired()) {
      const ours = near(startOf(arrival.theirs)).find(
        (match) => free.has(match.id) && compareApart(match, arrival.theirs) === kind,
      );
      if (!ours) continue;
      free.delete(ours.id);
      // Once one phone has taken the other's sheet, the two are copies under different ids.
      const copied =
        kind === "alike" && idsOf(ours).some((id) => idsOf(arrival.theirs).includes(id));
      Object.assign(arrival, { ours, kind: copied ? compareCopies(ours, arrival.theirs) : kind });
    }
  for (const arrival of unpaired()) {
    const { theirs } = arrival;
    const gone = removedNear(startOf(theirs)).some(([, [, score]]) => score === scoreOf(theirs));
    if (gone) arrival.kind = "removed";
  }
  return arrivals;
}

/**
 * Returns their sheet in the place of ours. Whatever line either phone has dropped is noted as
 * undone, so that no later file brings it back unasked.
 * @type {(ours: Match, theirs: Match) => Match}
 */
function inPlaceOf(ours, theirs) {
  const all = [...idsOf(ours), ...(ours.undone ?? []), ...(theirs.undone ?? [])];
  const undone = [...new Set(all)].filter((id) => !idsOf(theirs).includes(id));
  return { ...theirs, id: ours.id, rematch_of: ours.rematch_of, undone };
}

/**
 * Returns what becomes of an arrival unless the players choose otherwise. It never loses a sheet
 * that this phone has, or a match that the file has.
 * @type {(arrival: Arrival) => Choice}
 */
export const usualChoice = ({ kind }) =>
  kind === "ahead" ? "theirs" : ["new", "alike"].includes(kind) ? "both" : "ours";

/**
 * Stores what was chosen, and returns the matches that were added or replaced.
 * @type {(arrivals: Arrival[], choiceOf: (arrival: Arrival) => Choice) => Match[]}
 */
export function take(arrivals, choiceOf) {
  const chosen = (/** @type {Choice} */ choice) =>
    arrivals.filter((arrival) => choiceOf(arrival) === choice);
  const replaced = chosen("theirs").flatMap(({ ours, theirs }) =>
    ours ? saveMatch(inPlaceOf(ours, theirs)) : [],
  );
  const added = chosen("both").map(({ theirs }) => theirs);
  bringIn(added);
  keepOut(chosen("ours").flatMap(({ kind, theirs }) => (kind === "alike" ? theirs : [])));
  return [...replaced, ...added];
}
