// Changes that the first release left waiting on this phone. Each queue becomes a kept match.

import { isDeal } from "../rules/sheet.js";
import { changed } from "./changing.js";
import { lineOf } from "./documents.js";
import { allLeagues } from "./leagues.js";
import { findMatch, fromServer, isUnsent, saveMatch } from "./matches.js";
import { api } from "./server.js";
import { keep, namesUnder, recall } from "./storage.js";

/** @import { Action } from "../rules/actions.js" */
/** @import { Deal } from "../rules/counting.js" */
/** @import { LineDocument, MatchDocument } from "./documents.js" */
/** @import { Match } from "./matches.js" */
/**
 * @typedef {object} Change
 * @property {"trump" | "deal" | "correct" | "undo" | "putBack"} kind
 * @property {string} id
 * @property {string | null} [trump]
 * @property {Omit<Deal, "kind">} deal
 * @property {string | null} [after]
 * @property {number} [setup]
 * @property {string[]} [names] The sides.
 * @property {LineDocument} [line] The one to put back.
 */

export async function takeOverOutboxes() {
  for (const id of namesUnder("outbox.")) {
    const kept = recall("match");
    const reply =
      kept?.id === id && comesAfter(recall(`outbox.${id}`) ?? [], kept)
        ? { status: 200, data: kept }
        : await api("GET", `/matches/${id}`);
    /** @type {Change[] | null} */
    const changes = recall(`outbox.${id}`);
    const mine = findMatch(id);
    const theirs = reply.status === 404 ? lostMatch(id, changes ?? []) : reply.data;
    if (!changes || !theirs || (mine && isUnsent(mine))) continue;
    saveMatch(changes.reduce(replay, fromServer(asSeen(theirs, changes), mine)));
    keep(`outbox.${id}`, null);
  }
}

/**
 * Whether a copy has every line that the queue builds on. Another page may have sent some since.
 * @type {(changes: Change[], copy: MatchDocument) => boolean}
 */
function comesAfter(changes, copy) {
  const added = changes.filter(({ kind }) => kind === "deal" || kind === "putBack");
  const known = [...copy.lines, ...added].map(({ id }) => id);
  return changes.every(({ id, after }) => [id, after].every((one) => !one || known.includes(one)));
}

/**
 * The match as it was when the first deal of the queue was entered.
 * @type {(theirs: MatchDocument, changes: Change[]) => MatchDocument}
 */
function asSeen(theirs, changes) {
  const first = changes.find((change) => change.kind === "deal");
  if (!first) return theirs;
  const earlier = changes.slice(0, changes.indexOf(first)).map((change) => change.id);
  const last = theirs.lines.findLastIndex(({ id }) => [first.after, ...earlier].includes(id));
  const lines = theirs.lines.slice(0, last + 1);
  const next = theirs.lines.slice(last + 1).find(isDeal);
  const seen = { ...theirs, lines, ...(next && { dealer: next.dealer ?? 0, trump: null }) };
  const reseated = first.setup !== theirs.setup && first.names;
  return {
    ...seen,
    status: "playing",
    ...(reseated && { ...seating(reseated), setup: first.setup }),
  };
}

/** @param {string[]} names */
function seating(names) {
  const sides = names.map((name) => name.split(" + "));
  const seats = sides[0].flatMap((_name, at) => sides.map((side) => ({ id: "", name: side[at] })));
  return { seats, teams: sides[0].length > 1 };
}

/**
 * What the queue says of a match that the league no longer has.
 * @type {(id: string, changes: Change[]) => object | undefined}
 */
function lostMatch(id, changes) {
  const [league] = allLeagues();
  const names = changes.find((change) => change.names)?.names;
  if (!names) keep(`outbox.${id}`, null);
  if (!names || !league) return undefined;
  const facts = { rules: league.rules, dealer: 0, trump: null, hide_trump: false, lines: [] };
  const started_at = new Date().toISOString();
  return { id, league_id: league.id, started_at, rematch_of: null, ...facts, ...seating(names) };
}

/** @type {(match: Match, change: Change) => Match} */
function replay(match, { kind, id, trump = null, deal, line }) {
  const { state } = match;
  const known = state.all_lines.find((each) => each.id === id);
  if (line && !known) {
    const all_lines = [...state.all_lines, { ...lineOf(line), removed: true }];
    return changed({ ...match, state: { ...state, all_lines } }, { type: "PutBack", id });
  }
  /** @type {Deal} */
  const entry = { kind: "deal", ...deal };
  /** @type {Record<Change["kind"], Action>} */
  const actions = {
    trump: { type: "NoteTrump", trump },
    deal: { type: "InsertLine", id, entry, trump },
    correct: { type: "CorrectLine", id, entry, trump: trump ?? known?.dealt?.trump },
    undo: { type: "RemoveLine", id, undo: true },
    putBack: { type: "PutBack", id },
  };
  try {
    return kind === "deal" && known ? match : changed(match, actions[kind]);
  } catch (error) {
    // Only a deal is worth more than the rest of the queue. It is kept for the table to correct.
    if (kind !== "deal") return match;
    if (!(error instanceof Error && error.message === "impossible_left_over")) throw error;
    const all_lines = [...state.all_lines, lineOf({ id, ...entry, trump })];
    return { ...match, state: { ...state, all_lines }, changes: match.changes + 1 };
  }
}
