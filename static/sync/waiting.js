// The match as it will be once the waiting changes have reached the server.

import { apply } from "../rules/actions.js";
import { lines, sheet, status } from "../rules/match.js";
import { entryOf, lastId, stateOf } from "./documents.js";

/** @import { Action } from "../rules/actions.js" */
/** @import { Deal } from "../rules/counting.js" */
/** @import { MatchState } from "../rules/match.js" */
/** @import { LineDocument, MatchDocument, Piles } from "./documents.js" */
/** @import { Change } from "./outbox.js" */

/** @type {(change: {deal: Piles}) => Deal} */
const dealIn = ({ deal }) => ({ kind: "deal", ...deal });

/**
 * The actions that a change stands for, or null if the match has moved on past it.
 * @type {(change: Change, match: MatchDocument) => Action[] | null}
 */
function actionsFor(change, match) {
  const { kind, id, trump, after, setup } = change;
  const line = match.lines.find((each) => each.id === id);

  if (kind === "trump") return after === lastId(match) ? [{ type: "NoteTrump", trump }] : [];
  if (kind === "undo") return line ? [{ type: "RemoveLine", id, undo: !change.anyway }] : [];
  if (kind === "correct") {
    const entry = dealIn(change);
    return line ? [{ type: "CorrectLine", id, entry, trump: trump ?? line.trump }] : [];
  }
  if (line) return [];
  if (setup !== match.setup) return null;
  if (kind === "putBack") return [{ type: "PutBack", id }];
  return after === lastId(match) ? [{ type: "AddLine", id, entry: dealIn(change), trump }] : null;
}

/**
 * A line that the server has removed is not in its document, so a change brings it along.
 * @type {(state: MatchState, line?: LineDocument) => MatchState}
 */
function withRemoved(state, line) {
  if (!line || state.all_lines.some(({ id }) => id === line.id)) return state;
  const dealt =
    line.kind === "deal" ? { dealer: line.dealer, trump: line.trump, tricks: null } : null;
  const removed = { id: line.id, entry: entryOf(line), dealt, removed: true, set_aside: null };
  return { ...state, all_lines: [...state.all_lines, removed] };
}

/** @type {(state: MatchState, before: MatchDocument, change: Change) => MatchDocument} */
function documentOf(state, before, change) {
  const { lines: scored, outcome, next_doubled: doubled } = sheet(state);
  const { dealer, trump } = state.in_play;
  const drawn = lines(state).map(({ id, entry, dealt }, at) => {
    const was = before.lines.find((line) => line.id === id);
    const revision = was?.revision ?? (change.line ? change.line.revision + 2 : 1);
    const waiting = was?.waiting || id === change.id;
    const { dealer = null, trump = null } = dealt ?? {};
    return { id, revision, waiting, dealer, trump, ...entry, ...scored[at] };
  });
  const refereed = dealer === before.dealer ? before.refereed : null;
  return {
    ...before,
    ...outcome,
    lines: /** @type {LineDocument[]} */ (drawn),
    dealer,
    trump,
    doubled,
    refereed,
    status: status(state),
  };
}

/** @type {(stored: MatchDocument, changes: Change[]) => MatchDocument} */
export function withWaiting(stored, changes) {
  let [match, state] = [stored, stateOf(stored)];
  for (const change of changes) {
    const actions = change.clash ? null : actionsFor(change, match);
    if (!actions) break;
    try {
      state = actions.reduce(apply, withRemoved(state, change.line));
    } catch (error) {
      if (!(error instanceof Error && "reason" in error)) throw error;
      break;
    }
    if (actions.length) match = documentOf(state, match, change);
  }
  return match;
}
