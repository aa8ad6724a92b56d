// What new seats or rules make of a match. Nothing here stores it.

import { lines, playing, seatingOf, sheet } from "../rules/match.js";
import { sides } from "../rules/table.js";
import { withAction } from "./changing.js";
import { moveEntry, moveSeating, seatsMoved } from "./reseating.js";
import { newId } from "./storage.js";

/** @import { Action } from "../rules/actions.js" */
/** @import { Line } from "../rules/match.js" */
/** @import { Entry } from "../rules/sheet.js" */
/** @import { Setup } from "./changing.js" */
/** @import { Match } from "./matches.js" */
/**
 * What the table has said of a change. `misnamed` has the seats whose new name corrects the old one.
 * Any other new name in an old seat is a substitute. `moved` is, for each side, the side whose
 * scores it takes. Without it nobody has moved: the names were in the wrong seats.
 * @typedef {{misnamed: number[], moved?: number[]}} Answers
 */

/**
 * Returns, for each of the new seats, the seat that its player had, or -1 for someone who joins.
 * Once a match has begun, a newcomer to a table of the same size takes over from one who has left.
 * @type {(match: Match, players: string[]) => number[]}
 */
export function oldSeats({ state, players: began }, players) {
  const now = playing(state, began);
  const takesOver = lines(state).length > 0 && now.length === players.length;
  return takesOver ? seatsMoved(now, players) : players.map((name) => now.indexOf(name));
}

/**
 * Returns a deal with one pile for each side, since piles for each seat fit no other table.
 * @type {(match: Match, line: Line) => Entry}
 */
function bySides({ state }, line) {
  const [{ entry }, count] = [line, sides(state.table)];
  if (entry.kind !== "deal" || entry.piles.length === count) return entry;
  const piles = sheet(state).lines[lines(state).indexOf(line)].points.map((points, side) => {
    const own = entry.piles.filter((_pile, seat) => seat % count === side);
    const took_trick = !points && own.some((pile) => pile.took_trick || pile.cards?.length);
    return { points, ...(took_trick && { took_trick }) };
  });
  return { ...entry, piles };
}

/**
 * Returns the match with the wanted setup. `wanted.dealer` is null unless the table has named one.
 * Throws if the rules refuse it.
 * @type {(match: Match, wanted: Omit<Setup, "dealer"> & {dealer: number | null}, answers: Answers) => Match}
 */
export function amended(match, wanted, { misnamed, moved }) {
  const { state } = match;
  const { players, teams, rules, hide_trump } = wanted;
  const [now, was] = [playing(state, match.players), oldSeats(match, players)];
  const table = { players: players.length, teams };
  const resized = players.length !== now.length;
  /** @param {string} name */
  function rightName(name) {
    const seat = now.indexOf(name);
    // If nobody has moved, the seat's right name is the one that is typed there now.
    const typedAt = moved ? was.indexOf(seat) : seat;
    return misnamed.includes(typedAt) ? players[typedAt] : (now[was[typedAt]] ?? name);
  }
  /** @type {(seat: number) => number} */
  const newSeat = (seat) =>
    moved && was.includes(seat) ? was.indexOf(seat) : seat % players.length;

  /** @type {Action[]} */
  const rewritten = lines(state).flatMap(
    /** @returns {Action[]} */ (line) => {
      const { id, entry, dealt } = line;
      if (entry.kind === "substitute") {
        const seat = was.indexOf(entry.seat);
        if (seat < 0) return [{ type: "RemoveLine", id }];
        const name =
          misnamed.includes(seat) && entry.name === now[entry.seat] ? players[seat] : entry.name;
        return [{ type: "CorrectLine", id, entry: { ...entry, seat, name } }];
      }
      const fitted = resized ? bySides(match, line) : entry;
      const own = moved ? moveEntry(fitted, moved, resized ? undefined : was) : fitted;
      const dealer = dealt && newSeat(dealt.dealer);
      return [{ type: "CorrectLine", id, entry: own, trump: dealt?.trump, dealer }];
    },
  );
  /** @type {Action[]} */
  const seatings = lines(state).flatMap((line) => {
    if (!line.dealt || !(moved || line.seating)) return [];
    const then = moveSeating(seatingOf(state, match.players, line), moved);
    const seating = { ...then, players: then.players.map(rightName) };
    return [{ type: "NoteSeating", id: line.id, seating }];
  });
  /** @type {Action[]} */
  const substitutes = players.flatMap((name, seat) =>
    was[seat] >= 0 && name !== now[was[seat]] && !misnamed.includes(seat)
      ? [{ type: "InsertLine", id: newId(), entry: { kind: "substitute", seat, name } }]
      : [],
  );
  const dealer = wanted.dealer ?? newSeat(state.in_play.dealer);
  /** @type {Action} */
  const setup = { type: "ChangeSetup", table, rules, dealer };
  // Each line must fit the table as it is written. A correction can move the dealer, so the setup
  // comes last in any case.
  const first = players.length > now.length ? [setup] : [];
  const began = players.map((name, seat) => {
    const wrongName = misnamed.includes(seat) && now[was[seat]] === match.players[was[seat]];
    return was[seat] < 0 || wrongName ? name : match.players[was[seat]];
  });
  const next = [...first, ...rewritten, setup, ...seatings, ...substitutes].reduce(
    withAction,
    match,
  );
  // What was undone was entered for the old seats, so it cannot be put back.
  const sameSeats =
    !resized && teams === state.table.teams && was.every((old, seat) => old === seat);
  return { ...next, players: began, hide_trump, undos: sameSeats ? next.undos : [] };
}
