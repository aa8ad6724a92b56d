// Settling a clash row by row: the lines of both sheets in one list, of which the table keeps some.

import { apply } from "../rules/actions.js";
import { lines } from "../rules/match.js";
import { fits } from "../rules/sheet.js";
import { keepOurs, sameCount } from "./choices.js";
import { lineOf } from "./documents.js";
import { dealsIn, fromServer } from "./matches.js";
import { moveEntry, moveSeating, seatsMoved, sidesMoved } from "./reseating.js";
import { newId } from "./storage.js";

/** @import { Line, MatchState } from "../rules/match.js" */
/** @import { Clash, Match } from "./matches.js" */
/**
 * A line of either sheet, in their seats. Of two versions of one line, only one is `kept` at first.
 * @typedef {{line: Line, whose: "both" | "theirs" | "ours", kept: boolean}} Row
 */

/**
 * Returns our lines as they read in their seats, or null if the sides cannot be matched up.
 * @type {(match: Match, theirs: Match) => Line[] | null}
 */
function inTheirSeats(match, theirs) {
  const [moved, was] = [sidesMoved(match, theirs), seatsMoved(match.players, theirs.players)];
  if (!moved || theirs.state.voided || theirs.state.paper_totals) return null;
  const ours = lines(match.state).map((line) => ({
    ...line,
    entry: moveEntry(line.entry, moved, was),
    seating: line.seating && moveSeating(line.seating, moved),
    dealt: line.dealt && { ...line.dealt, dealer: Math.max(was.indexOf(line.dealt.dealer), 0) },
  }));
  return ours.every(({ entry }) => fits(entry, theirs.state.table)) ? ours : null;
}

/**
 * Returns, for each of our lines, their line with the same id, or else with the same count in the
 * same place. The pairs are in the same order on both sheets.
 * @type {(ours: Line[], theirs: Line[], state: MatchState) => (Line | undefined)[]}
 */
function twinsOf(ours, theirs, state) {
  const isOurs = (/** @type {Line} */ line) => ours.some(({ id }) => id === line.id);
  const theirDeals = theirs.filter((line) => line.dealt);
  // Deals are numbered from the last one that both sheets have, so a removed deal shifts nothing.
  let [number, above] = [-1, -1];
  return ours.map((line) => {
    number += Number(Boolean(line.dealt));
    const inPlace = line.dealt ? theirDeals.slice(number, number + 1) : theirs;
    const twin =
      theirs.find(({ id }, at) => id === line.id && at > above) ??
      inPlace.find(
        (other) => !isOurs(other) && theirs.indexOf(other) > above && agree(line, other, state),
      );
    if (twin) above = theirs.indexOf(twin);
    if (twin?.dealt) number = theirDeals.indexOf(twin);
    return twin;
  });
}

/** @type {(one: Line, other: Line, state: MatchState) => boolean} */
function agree(one, other, state) {
  const trumps = new Set([one.dealt?.trump, other.dealt?.trump].filter(Boolean));
  return trumps.size < 2 && sameCount(one.entry, other.entry, state);
}

/**
 * Returns the rows of both sheets in order, or null if the sheets cannot be combined. At first all
 * of theirs are kept, with whatever we have added or corrected.
 * @type {(match: Match, clash: Clash) => Row[] | null}
 */
export function rowsOf(match, clash) {
  const other = fromServer(clash.match);
  const { state } = other;
  const [ours, theirs] = [inTheirSeats(match, other), lines(state)];
  if (!ours) return null;
  const seen = new Map(match.seen?.lines.map((line) => [line.id, lineOf(line)]));
  const corrected = lines(match.state).flatMap((line) => {
    const was = seen.get(line.id);
    return was && !agree(line, was, match.state) ? [line.id] : [];
  });
  /** @type {Row[]} */
  const rows = theirs.map((line) => ({ line, whose: "theirs", kept: true }));
  const twins = twinsOf(ours, theirs, state);
  ours.forEach((line, at) => {
    const twin = rows.find((row) => row.line === twins[at]);
    if (twin && agree(line, twin.line, state)) twin.whose = "both";
    else if (twin) {
      twin.kept = !corrected.includes(line.id);
      rows.splice(rows.indexOf(twin) + 1, 0, { line, whose: "ours", kept: !twin.kept });
    } else {
      // Our line goes above the next that both have. No deal is played after an end or a concession.
      const next = twins.slice(at).find(Boolean);
      const closes = (/** @type {Row} */ { line: { entry }, whose }) =>
        whose === "theirs" && (entry.kind === "end" || "concede" in entry);
      const below = rows.findIndex((row) => row.line === next || (!next && closes(row)));
      // They have removed a line that we have seen, unless a restore lost it.
      const kept = !seen.has(line.id) || corrected.includes(line.id) || clash.reason === "epoch";
      rows.splice(below < 0 ? rows.length : below, 0, { line, whose: "ours", kept });
    }
  });
  return rows;
}

/**
 * Returns their match with exactly the kept rows, ready to overwrite the server's.
 * @type {(match: Match, clash: Clash, rows: Row[]) => Match}
 */
export function keepRows(match, clash, rows) {
  const theirs = fromServer(clash.match, { ...match, undos: [] });
  const kept = rows.filter((row) => row.kept);
  const [theirIds, times] = [lines(theirs.state).map(({ id }) => id), { ...theirs.times }];
  /** @type {MatchState} */
  let state = { ...theirs.state, abandoned: false, all_lines: [] };
  for (const { line, whose } of kept) {
    // The server may know one of our ids as another name for a line of its own, so ours get new
    // ids. A correction keeps its id, unless the line that it corrects is kept too.
    const corrects =
      theirIds.includes(line.id) && kept.filter((row) => row.line.id === line.id).length < 2;
    const id = whose !== "ours" || corrects ? line.id : newId();
    times[id] ??= match.times?.[line.id] ?? clash.match.started_at;
    const { trump, dealer } = line.dealt ?? {};
    state = { ...state, in_play: { ...state.in_play, trump: null } };
    state = apply(state, { type: "InsertLine", id, entry: line.entry, trump, dealer });
    if (line.seating) state = apply(state, { type: "NoteSeating", id, seating: line.seating });
  }
  // The deal in play is theirs if their last deal is still the last.
  if (dealsIn(state).at(-1)?.id === dealsIn(theirs.state).at(-1)?.id)
    state = { ...state, in_play: theirs.state.in_play };
  const { changes, seen, gives_back } = match;
  return keepOurs(
    { ...theirs, state, times, changes, seen, gives_back, other_deal_at: undefined },
    clash,
  );
}
