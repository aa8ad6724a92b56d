// Changing the static site's past: its players' names, removed matches and results from paper.

import { lines, sheet } from "../../rules/match.js";
import { stateOf } from "../documents.js";
import { allMatches, dropMatch, findMatch, saveMatch } from "../matches.js";
import { newId, readStored, storeUnsaved, writeStored } from "../storage.js";
import { eveningAt, matchesOf } from "./careers.js";
import { note, notes } from "./notes.js";

/** @import { Setup } from "../changing.js" */
/** @import { Match } from "../matches.js" */

/**
 * Returns everyone who has had a seat in the match, substitutes included.
 * @param {Match} match
 */
export const namesIn = ({ players, state }) => [
  ...new Set([
    ...players,
    ...lines(state).flatMap(({ entry, seating }) =>
      entry.kind === "substitute" ? entry.name : (seating?.players ?? []),
    ),
  ]),
];

/** Returns every name in the phone's matches, the most recently seated first. */
export const everyName = () => [...new Set(allMatches().reverse().flatMap(namesIn))];

/** @type {(match: Match, renamed: (name: string) => string) => Match} */
export function withNames(match, renamed) {
  const all_lines = match.state.all_lines.map((line) => {
    const { entry, seating } = line;
    return {
      ...line,
      entry: entry.kind === "substitute" ? { ...entry, name: renamed(entry.name) } : entry,
      seating: seating && { ...seating, players: seating.players.map(renamed) },
    };
  });
  return { ...match, players: match.players.map(renamed), state: { ...match.state, all_lines } };
}

/** @param {string} name */
const playedBy = (name) => allMatches().filter((match) => namesIn(match).includes(name));

/**
 * Returns a match in which both have played. Two such players cannot be one.
 * @type {(one: string, other: string) => Match | undefined}
 */
export const matchOfBoth = (one, other) =>
  playedBy(one).find((match) => namesIn(match).includes(other));

/** @type {(from: string, to: string, own: Match[]) => void} */
function renameIn(from, to, own) {
  const renamed = (/** @type {string} */ name) => (name === from ? to : name);
  for (const match of own) {
    saveMatch(withNames(match, renamed));
    // A half-counted deal must still find its players.
    const draft = readStored(`draft.${match.id}`);
    const players = draft?.seats?.players?.map?.(renamed);
    if (players) writeStored(`draft.${match.id}`, { ...draft, seats: { ...draft.seats, players } });
  }
}

/**
 * Renames a player in every match, and remembers it for files that have the old name. If the new
 * name is another player's, the two become one. Returns the function that undoes it.
 * @type {(from: string, to: string) => () => void}
 */
export function renamePlayer(from, to) {
  const [own, merges, { renamed }] = [playedBy(from), playedBy(to).length > 0, notes()];
  renameIn(from, to, own);
  /** @type {typeof renamed} */
  const earlier = renamed.map(([old, now]) => [old, now === from ? to : now]);
  note({ renamed: [...earlier.filter(([old]) => old !== from && old !== to), [from, to]] });
  const ids = new Set(own.map(({ id }) => id));
  return () => {
    // A match that began meanwhile is this player's too, unless the name is also another's.
    const theirs = playedBy(to).filter(
      (match) => (!merges || ids.has(match.id)) && !namesIn(match).includes(from),
    );
    renameIn(to, from, theirs);
    note({ renamed });
  };
}

/**
 * Returns what is remembered of a removed match's sheet. It leaves out the names and the order of
 * the sides, which may differ in a file.
 * @param {Match} match
 */
export const scoreOf = ({ state }) =>
  `${[...sheet(state).outcome.totals].sort()} ${lines(state).length}`;

/**
 * Remembers the matches as unwanted, so that a file does not bring them unasked.
 * @param {Match[]} matches
 */
export function keepOut(matches) {
  const gone = matches.map((match) => [match.id, [Date.parse(match.started_at), scoreOf(match)]]);
  note({ removed: { ...notes().removed, ...Object.fromEntries(gone) } });
}

/** @param {Match[]} matches */
export function removeMatches(matches) {
  const { copied, copied_at = Infinity, declined = 0 } = notes();
  const inCopy = matches.filter(({ started_at }) => Date.parse(started_at) <= copied_at);
  matches.forEach(dropMatch);
  storeUnsaved();
  keepOut(matches);
  note({
    copied: Math.max(copied - inCopy.length, 0),
    declined: Math.max(declined - matches.length, 0),
  });
}

/**
 * Removes a match, and returns the function that undoes it.
 * @param {Match} match
 */
export function removeMatch(match) {
  const draft = readStored(`draft.${match.id}`);
  const before = notes().copied;
  removeMatches([match]);
  const inCopy = before - notes().copied;
  return () => {
    // A file may have brought it back meanwhile, and it may have been played on.
    if (findMatch(match.id)) return;
    bringIn([match], inCopy);
    writeStored(`draft.${match.id}`, draft);
  };
}

/**
 * Stores matches that come from a file, or were on this phone until they were removed.
 * @param {Match[]} matches
 * @param {number} inCopy How many of them are in a file.
 */
export function bringIn(matches, inCopy = matches.length) {
  const { copied, removed } = notes();
  const ids = new Set(matches.map((match) => saveMatch(match).id));
  const rest = Object.entries(removed).filter(([id]) => !ids.has(id));
  note({ removed: Object.fromEntries(rest), copied: copied + inCopy });
}

/**
 * Returns a moment, on the evening's own date, for a result of which only the evening is known: now
 * or just before midnight if that evening is tonight, or else its midday. A second for each match
 * already there keeps the results in order.
 * @param {string} evening
 */
function momentIn(evening) {
  const time = evening === eveningAt(Date.now()) ? "23:50" : "12:00";
  return Math.min(Date.now(), Date.parse(`${evening}T${time}`) + 1000 * matchesOf(evening).length);
}

/**
 * Stores a result from paper, in place of `old` if that is given.
 * @type {(league: string, setup: Setup, totals: number[], evening: string, old?: Match) => Match}
 */
export function savePaper(league, setup, totals, evening, old) {
  const state = stateOf({ ...setup, abandoned: false, in_play: { dealer: 0, trump: null } }, []);
  const stays = old && eveningAt(Date.parse(old.started_at)) === evening;
  return saveMatch({
    format: 1,
    id: old?.id ?? `p${newId()}`,
    league,
    players: setup.players,
    hide_trump: false,
    started_at: stays ? old.started_at : new Date(momentIn(evening)).toISOString(),
    untimed: stays ? old.untimed : true,
    rematch_of: null,
    state: { ...state, paper_totals: totals },
    changes: 1,
  });
}
