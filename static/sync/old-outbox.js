// The first release queued a match's unsent changes in an outbox, stored under "outbox.ID". This
// converts any outbox that is still on the phone to a stored match with unsent changes.

import { isDeal } from "../rules/sheet.js";
import { withAction } from "./changing.js";
import { lineOf } from "./documents.js";
import { allLeagues } from "./leagues.js";
import { findMatch, fromServer, isUnsent, saveMatch } from "./matches.js";
import { api } from "./server.js";
import { readStored, storedNames, writeStored } from "./storage.js";

/** @import { Action } from "../rules/actions.js" */
/** @import { Deal } from "../rules/counting.js" */
/** @import { LineDocument, MatchDocument } from "./documents.js" */
/** @import { Match } from "./matches.js" */
/**
 * One change in an outbox, as the first release stored it.
 * @typedef {object} Change
 * @property {"trump" | "deal" | "correct" | "undo" | "putBack"} kind
 * @property {string} id
 * @property {string | null} [trump]
 * @property {Omit<Deal, "kind">} deal
 * @property {string | null} [after] The id of the line that a new deal follows.
 * @property {number} [setup]
 * @property {string[]} [names] The name of each side, such as "Anna + Boris".
 * @property {LineDocument} [line] The line to put back.
 */

/**
 * Replays each outbox onto its match, stores the match and deletes the outbox. An outbox waits for
 * a later call if its match cannot be fetched, or has unsent changes of its own.
 */
export async function migrateOutboxes() {
  for (const id of storedNames("outbox.")) {
    // The first release cached the server's copy of one match, under "match".
    const cached = readStored("match");
    /** @type {Omit<import("./server.js").ApiReply<any>, "text">} */
    const reply =
      cached?.id === id && hasLinesNeededBy(readStored(`outbox.${id}`) ?? [], cached)
        ? { status: 200, data: cached }
        : await api("GET", `/matches/${id}`);
    /** @type {Change[] | null} */
    const changes = readStored(`outbox.${id}`);
    const local = findMatch(id);
    const lost = reply.status === 404 && reply.error?.code !== "league_deleted";
    const serverCopy = lost ? rebuildLostMatch(id, changes ?? []) : reply.data;
    if (!changes || !serverCopy || (local && isUnsent(local))) continue;
    saveMatch(changes.reduce(replay, fromServer(rewindToOutbox(serverCopy, changes), local)));
    writeStored(`outbox.${id}`, null);
  }
}

/**
 * True if the cached copy has every line that the changes refer to. It may lack some, if another
 * tab sent part of the outbox after the copy was cached.
 * @type {(changes: Change[], copy: MatchDocument) => boolean}
 */
function hasLinesNeededBy(changes, copy) {
  const added = changes.filter(({ kind }) => kind === "deal" || kind === "putBack");
  const known = [...copy.lines, ...added].map(({ id }) => id);
  return changes.every(({ id, after }) => [id, after].every((one) => !one || known.includes(one)));
}

/**
 * Returns the server's copy as it was when the outbox's first deal was entered. With that as the
 * merge base, deals that other phones have entered since are merged with ours.
 * @type {(serverCopy: MatchDocument, changes: Change[]) => MatchDocument}
 */
function rewindToOutbox(serverCopy, changes) {
  const first = changes.find((change) => change.kind === "deal");
  if (!first) return serverCopy;
  const earlier = changes.slice(0, changes.indexOf(first)).map((change) => change.id);
  const last = serverCopy.lines.findLastIndex(({ id }) => [first.after, ...earlier].includes(id));
  const lines = serverCopy.lines.slice(0, last + 1);
  const next = serverCopy.lines.slice(last + 1).find(isDeal);
  const rewound = { ...serverCopy, lines, ...(next && { dealer: next.dealer ?? 0, trump: null }) };
  const reseated = first.setup !== serverCopy.setup && first.names;
  return {
    ...rewound,
    status: "playing",
    ...(reseated && { ...parseSides(reseated), setup: first.setup }),
  };
}

/**
 * Returns the seats for side names such as "Anna + Boris". Partners sit in alternate seats.
 * @param {string[]} names
 */
function parseSides(names) {
  const sides = names.map((name) => name.split(" + "));
  const seats = sides[0].flatMap((_name, at) => sides.map((side) => ({ id: "", name: side[at] })));
  return { seats, teams: sides[0].length > 1 };
}

/**
 * Returns an empty stand-in for a match that the server no longer has, seated by the names in the
 * outbox. An outbox without names cannot be recovered, and is deleted.
 * @type {(id: string, changes: Change[]) => object | undefined}
 */
function rebuildLostMatch(id, changes) {
  const [league] = allLeagues();
  const names = changes.find((change) => change.names)?.names;
  if (!names) writeStored(`outbox.${id}`, null);
  if (!names || !league) return undefined;
  const facts = { rules: league.rules, dealer: 0, trump: null, hide_trump: false, lines: [] };
  const started_at = new Date().toISOString();
  return { id, league_id: league.id, started_at, rematch_of: null, ...facts, ...parseSides(names) };
}

/**
 * Returns the match with one change from the outbox applied.
 * @type {(match: Match, change: Change) => Match}
 */
function replay(match, { kind, id, trump = null, deal, line }) {
  const { state } = match;
  const known = state.all_lines.find((each) => each.id === id);
  if (line && !known) {
    const all_lines = [...state.all_lines, { ...lineOf(line), removed: true }];
    return withAction({ ...match, state: { ...state, all_lines } }, { type: "PutBack", id });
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
    return kind === "deal" && known ? match : withAction(match, actions[kind]);
  } catch (error) {
    // A change that the rules refuse is skipped, unless it is a deal. A deal with impossible
    // left-over cards goes on the sheet as it is, for the players to correct.
    if (kind !== "deal") return match;
    if (!(error instanceof Error && error.message === "impossible_left_over")) throw error;
    const all_lines = [...state.all_lines, lineOf({ id, ...entry, trump })];
    return { ...match, state: { ...state, all_lines }, changes: match.changes + 1 };
  }
}
