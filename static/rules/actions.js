// What can happen in a match. Nothing else decides its dealer, trump, tricks or lines.

import { checkLeftOver, count } from "./counting.js";
import { hand } from "./following.js";
import { lines, sheet, status } from "./match.js";
import { reconcile } from "./reconciling.js";
import { droppedPlays, legalTricks, replay, restart } from "./refereeing.js";
import { fits, isDeal, scoreSheet } from "./sheet.js";
import { firstLeader, leftOf, sideOf, sides } from "./table.js";

/** @import { Dealt, Line, MatchState, Seating } from "./match.js" */
/** @import { Suit } from "./pack.js" */
/** @import { Tricks } from "./refereeing.js" */
/** @import { Entry } from "./sheet.js" */
/** @import { HouseRules, Table } from "./table.js" */
/** @import { Play } from "./trick.js" */
/** @template Fields @typedef {(state: MatchState, action: Fields) => MatchState} Step */
/**
 * @typedef {{[Type in keyof Steps]: {type: Type} & Parameters<Steps[Type]>[1]}[keyof Steps]} Action
 */
/** @typedef {typeof STEPS} Steps */

/** An action that the match, as it stands, cannot take. */
export class NotAllowed extends Error {
  /** @param {string} reason */
  constructor(reason) {
    super(reason);
    this.reason = reason;
  }
}

/**
 * The state after the action. Throws NotAllowed, Miscount, Mismatch or Foul.
 * @type {Step<Action>}
 */
export function apply(state, action) {
  const next = /** @type {Step<Action>} */ (STEPS[action.type])(state, action);
  // A correction can finish a match that had been given up.
  return next.abandoned && sheet(next).outcome.ended_by ? { ...next, abandoned: false } : next;
}

/**
 * Throws NotAllowed if a change leaves a match ended as it stood with nothing scored.
 * @type {(before: MatchState, after: MatchState) => void}
 */
export function checkEnding(before, after) {
  const [was, now] = [before, after].map((state) => {
    const kinds = lines(state).map(({ entry }) => entry.kind);
    return kinds.includes("end") && kinds.every((kind) => ["end", "substitute"].includes(kind));
  });
  if (now && !was) throw new NotAllowed("no_deal");
}

// Each is described by the class of its name in referee/rules/actions.py.
const STEPS = {
  /** @type {Step<{trump: Suit | null}>} */
  NoteTrump: (state, { trump }) => {
    checkPlaying(state);
    return changeDeal(state, { ...state.in_play, trump });
  },

  /** @type {Step<{id: string, entry: Entry, trump?: Suit | null}>} */
  AddLine: (state, { id, entry, trump }) => {
    checkEntry(entry, state.table);
    checkPlaying(state);
    return insertLine(state, { id, entry, trump });
  },

  InsertLine: insertLine,

  /** @type {Step<{id: string, entry: Entry, trump?: Suit | null, dealer?: number | null}>} */
  CorrectLine: (state, { id, entry, trump = null, dealer }) => {
    const line = findLine(state, id);
    if (line.removed || isDeal(line.entry) !== isDeal(entry)) throw new NotAllowed("no_such_line");
    if (JSON.stringify(entry) !== JSON.stringify(line.entry)) checkEntry(entry, state.table);
    const { dealt } = line;
    if (!dealt) return withLine(state, { ...line, entry });
    const seat = dealer == null ? dealt.dealer : dealer % state.table.players;
    const next = withLine(state, { ...line, entry, dealt: { ...dealt, trump, dealer: seat } });
    const [was, now] = [line.entry, entry].map((each) => dealAfter(state, each, dealt).dealer);
    const { in_play } = state;
    const stays = was === now || in_play.tricks?.plays.length || in_play.dealer !== was;
    return stays || !isLastDeal(state, line) ? next : changeDeal(next, { ...in_play, dealer: now });
  },

  /** @type {Step<{id: string, seating: Seating}>} */
  NoteSeating: (state, { id, seating }) => withLine(state, { ...findLine(state, id), seating }),

  /** @type {Step<{id: string, undo?: boolean}>} */
  RemoveLine: (state, { id, undo }) => {
    const [line, interrupted] = [findLine(state, id), state.in_play];
    if (line.removed) return state;
    if (!line.dealt || !isLastDeal(state, line)) return withLine(state, { ...line, removed: true });
    const played = line.seating ? { ...line.dealt, tricks: null } : line.dealt;
    const keepsTrump = interrupted.trump && !(undo || interrupted.tricks?.plays.length);
    const dealt = keepsTrump ? { ...interrupted, dealer: line.dealt.dealer } : played;
    return changeDeal(withLine(state, { ...line, removed: true, set_aside: interrupted }), dealt);
  },

  /** @type {Step<{id: string}>} */
  PutBack: (state, { id }) => {
    const line = findLine(state, id);
    if (!line.removed) return state;
    if (!fits(line.entry, state.table)) throw new NotAllowed("line_does_not_fit");
    const next = withLine(state, { ...line, removed: false, set_aside: null });
    if (!line.dealt || !isLastDeal(next, line)) return next;
    const reached = line.set_aside ?? dealAfter(state, line.entry, line.dealt);
    const undoneTrumps = undoneDeals(state).map((undone) => undone.dealt?.trump);
    if ([null, ...undoneTrumps].includes(state.in_play.trump)) return changeDeal(next, reached);
    return changeDeal(next, { ...state.in_play, dealer: reached.dealer });
  },

  /** @type {Step<{table: Table, rules: HouseRules, dealer?: number | null}>} */
  ChangeSetup: (state, { table, rules, dealer }) => {
    const sameSides = sides(table) === sides(state.table);
    for (const { entry } of lines(state)) {
      if (!fits(entry, table) || (entry.kind === "fine" && !sameSides)) {
        throw new NotAllowed("sheet_does_not_fit");
      }
    }
    const dealt = { ...state.in_play, dealer: dealer ?? state.in_play.dealer };
    return changeDeal({ ...state, table, rules }, dealt);
  },

  /** @type {Step<{abandoned: boolean}>} */
  SetAbandoned: (state, { abandoned }) => {
    if (abandoned !== state.abandoned && !["playing", "abandoned"].includes(status(state))) {
      throw new NotAllowed("match_over");
    }
    return { ...state, abandoned };
  },

  /** @type {Step<{voided: boolean}>} */
  SetVoided: (state, { voided }) => ({ ...state, voided }),

  /** @type {Step<{on: boolean}>} */
  SetRefereeing: (state, { on }) => {
    checkPlaying(state);
    const { tricks } = state.in_play;
    if (!on) return withTricks(state, tricks && stopped(tricks));
    const judged = judgeAgain(state, state.in_play);
    if (!judged) throw new NotAllowed("no_trump");
    return withTricks(state, judged);
  },

  /** @type {Step<{seat: number, play: Play}>} */
  AddPlay: (state, { seat, play }) => {
    const before = tricksInPlay(state);
    /** @type {Tricks} */
    const tricks = { ...before, plays: [...before.plays, [seat, play]] };
    replay(tricks);
    return withTricks(state, tricks);
  },

  /** @type {Step<object>} */
  UndoPlay: (state, _action) => {
    const tricks = tricksInPlay(state);
    return withTricks(state, { ...tricks, plays: tricks.plays.slice(0, -1) });
  },

  /** @type {Step<{on: boolean}>} */
  DealAgain: (state, { on }) => {
    checkPlaying(state);
    const { dealer, tricks } = state.in_play;
    if (on === Boolean(tricks?.thrown_in)) return state;
    if (!tricks) throw new NotAllowed("not_refereed");
    const trump = on ? null : tricks.start.trump;
    return changeDeal(state, {
      dealer,
      trump,
      tricks: { ...tricks, stopped: on, thrown_in: on },
    });
  },
};

/**
 * @param {MatchState} state
 * @param {{id: string, entry: Entry, trump?: Suit | null, dealer?: number | null, before?: string | null}} action
 * @returns {MatchState}
 */
function insertLine(state, { id, entry, trump = null, dealer, before }) {
  checkEntry(entry, state.table);
  const all = state.all_lines.filter((line) => line.id !== id || !line.removed);
  const at = before ? all.indexOf(findLine(state, before)) : all.length;
  const following = all.slice(at).find((line) => line.dealt && !line.removed)?.dealt;
  const seat = (dealer ?? (following ?? state.in_play).dealer) % state.table.players;
  /** @type {Line} */
  const line = { id, entry, dealt: null, removed: false, set_aside: null, seating: null };
  let next = state.in_play;
  if (isDeal(entry) && following) line.dealt = { dealer: seat, trump, tricks: null };
  else if (isDeal(entry)) {
    const deal = followed(state);
    if (entry.kind === "deal" && deal && !hand(deal)) line.entry = reconcile(entry, deal);
    const { tricks } = next;
    trump ??= next.trump;
    const misdealt = tricks?.stopped && (tricks.thrown_in || tricks.start.trump !== trump);
    line.dealt = { dealer: seat, trump, tricks: misdealt ? null : tricks };
    next = dealAfter(state, line.entry, line.dealt);
  }
  all.splice(at, 0, line);
  return { ...state, all_lines: all, in_play: next };
}

/**
 * The deal in play so far, if it is being refereed.
 * @param {MatchState} state
 */
export function followed(state) {
  const { tricks } = state.in_play;
  if (!tricks || tricks.stopped || status(state) !== "playing") return null;
  return sameTable(tricks, state) ? replay(tricks) : null;
}

/**
 * The plays of the deal being refereed. Throws NotAllowed if none is.
 * @param {MatchState} state
 */
export function tricksInPlay(state) {
  checkPlaying(state);
  if (!state.in_play.tricks || !followed(state)) throw new NotAllowed("not_refereed");
  return state.in_play.tricks;
}

/** @param {MatchState} state */
function checkPlaying(state) {
  if (status(state) !== "playing") throw new NotAllowed("match_over");
}

/** @type {(entry: Entry, table: Table) => void} */
export function checkEntry(entry, table) {
  if (entry.kind === "deal") {
    count(entry, table);
    checkLeftOver(entry, table);
  } else if (!fits(entry, table)) {
    throw new NotAllowed(isDeal(entry) ? "wrong_penalties" : "no_such_side");
  }
}

/** @type {(state: MatchState, id: string) => Line} */
function findLine(state, id) {
  const found = state.all_lines.find((line) => line.id === id);
  if (!found) throw new NotAllowed("no_such_line");
  return found;
}

/** @type {(state: MatchState, line: Line) => boolean} */
const isLastDeal = (state, line) => lines(state).findLast(({ dealt }) => dealt)?.id === line.id;

/**
 * The removed deals that no deal on the sheet follows.
 * @param {MatchState} state
 */
function undoneDeals(state) {
  const deals = state.all_lines.filter((line) => line.dealt);
  return deals.slice(deals.findLastIndex((line) => !line.removed) + 1);
}

/** @type {(state: MatchState, entry: Entry, dealt: Dealt) => Dealt} */
function dealAfter({ table, rules }, entry, dealt) {
  const paid = scoreSheet([entry], table, rules).lines[0].penalties;
  let dealer = leftOf(table, dealt.dealer);
  while (rules.next_dealer === "winner" && paid[sideOf(table, dealer)] > Math.min(...paid)) {
    dealer = leftOf(table, dealer);
  }
  return { dealer, trump: null, tricks: null };
}

/** @type {Step<Line>} */
const withLine = (state, line) => ({
  ...state,
  all_lines: state.all_lines.map((other) => (other.id === line.id ? line : other)),
});

/** @type {Step<Tricks | null>} */
const withTricks = (state, tricks) => ({ ...state, in_play: { ...state.in_play, tricks } });

/**
 * The deal's plays that are legal under the match's table and rules. Null without a trump.
 * @type {(state: MatchState, dealt: Dealt) => Tricks | null}
 */
function judgeAgain(state, { dealer, trump, tricks }) {
  if (!trump) return null;
  const { table, rules } = state;
  const first_leader = leaderOf(state, dealer);
  const start = { table, trump, first_leader, rules, taken: [], trick: null };
  return tricks && !tricks.thrown_in ? restart(tricks, start) : legalTricks(start, []);
}

/**
 * The seat that leads the deal in play with that dealer. Null if the table must say.
 * @type {(state: MatchState, dealer: number) => number | null}
 */
function leaderOf(state, dealer) {
  const { table, rules } = state;
  if (rules.first_lead !== "last_taker") return firstLeader(table, dealer, rules);
  const before = lines(state).findLast(({ dealt }) => dealt)?.dealt;
  if (!before) return dealer;
  const deal = before.tricks && sameTable(before.tricks, state) && replay(before.tricks);
  return deal && !hand(deal) ? deal.taken[deal.taken.length - 1].taker : null;
}

/** @type {(tricks: Tricks, state: MatchState) => boolean} */
const sameTable = ({ start }, { table }) =>
  start.table.players === table.players && start.table.teams === table.teams;

/** @param {Tricks} tricks */
const stopped = (tricks) =>
  tricks.plays.length || tricks.earlier.length ? { ...tricks, stopped: true } : null;

/**
 * Puts a deal in play. If that would drop plays, refereeing stops and keeps them all.
 * @type {Step<Dealt>}
 */
function changeDeal(state, wanted) {
  const dealt = { ...wanted, dealer: wanted.dealer % state.table.players };
  const { tricks } = wanted;
  if (tricks && !tricks.stopped) {
    const judged = judgeAgain(state, dealt);
    dealt.tricks = judged && !droppedPlays(tricks, judged).length ? judged : stopped(tricks);
  }
  return { ...state, in_play: dealt };
}
