// Which deal a count is for, whatever other phones do meanwhile; and correcting a saved one.

import { h, holdTaps, tap } from "../../../lib/dom.js";
import { sideLabels } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { lines, sheet, status } from "../../../rules/match.js";
import { scoreSheet } from "../../../rules/sheet.js";
import { sameCount } from "../../../sync/choices.js";
import { dealsIn, sidesOf } from "../../../sync/matches.js";
import { moveBySide, moveEntry, sidesMoved } from "../../../sync/reseating.js";
import { newId, readStored, writeStored } from "../../../sync/storage.js";
import { app, backToTable, param, remark } from "../app/app.js";
import { backBar } from "../app/parts.js";
import { tryChange } from "../app/refusals.js";
import { namedLine } from "../table/line.js";
import { previewOf } from "../table/preview.js";
import { counterScreen } from "./counter.js";
import { draftOf, followTricks, isBlank, isWholeDraft, newDraft } from "./draft.js";

/** @import { Action } from "../../../rules/actions.js" */
/** @import { Line } from "../../../rules/match.js" */
/** @import { Entry } from "../../../rules/sheet.js" */
/** @import { MatchDocument } from "../../../sync/documents.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { Seated } from "../../../sync/reseating.js" */
/** @import { AtTable, Screen } from "../app/app.js" */
/** @import { Draft } from "./draft.js" */
/**
 * A draft as it is kept: for which deal and seats it is, and when it was last touched.
 * @typedef {Draft & {format: 1, number: number, seats: Seated, at: number, begun: boolean}} Kept
 */

// For this long, a deal from another phone may be the one that this phone is entering.
const RECENT_MS = 60_000;

/** @type {(match: Match) => Seated} */
const seatsOf = ({ players, state: { table } }) => ({ players, state: { table } });

/** @type {(match: Match, draft: Draft, number: number) => Kept} */
const kept = (match, draft, number) => ({
  ...draft,
  format: 1,
  number,
  seats: seatsOf(match),
  at: Date.now(),
  begun: false,
});

/**
 * Returns the draft that is stored under this name. One that is damaged is deleted, with a word.
 * @type {(match: Match, name: string, number: number) => Kept | null}
 */
function recallDraft(match, name, number) {
  const stored = structuredClone(readStored(name));
  if (!stored) return null;
  try {
    /** @type {Kept} */
    const draft = stored.format ? stored : fromFirstRelease(stored, match, number);
    const { players, state } = draft.seats;
    if (players.length === state.table.players && isWholeDraft(draft, state.table)) return draft;
  } catch {}
  writeStored(name, null);
  remark(_("The unfinished count was damaged. Count this deal again."));
  return null;
}

/**
 * The first release kept a new deal's draft with the match as it then was.
 * @type {(stored: any, match: Match, number: number) => Kept}
 */
function fromFirstRelease(stored, match, number) {
  /** @type {MatchDocument | undefined} */
  const then = stored.match;
  const players = then?.seats.map((seat) => seat.name) ?? match.players;
  const table = then ? { players: players.length, teams: then.teams } : match.state.table;
  const own = then ? then.lines.filter((line) => line.kind === "deal").length + 1 : number;
  const draft = { ...newDraft(table, "cards"), ...stored, match: undefined };
  return { ...kept(match, draft, own), seats: { players, state: { table } }, at: 0, begun: true };
}

/** @type {(draft: Kept, match: Match) => boolean} */
const sameSeats = (draft, match) => JSON.stringify(draft.seats) === JSON.stringify(seatsOf(match));

function tellOfSeats() {
  remark(_("The seats have changed. Check the names."));
  holdTaps("settling", 1000);
}

/**
 * Keeps each pile with its players if the seats have changed. False if that cannot be done.
 * @type {(draft: Kept, match: Match) => boolean}
 */
function followSeats(draft, match) {
  if (sameSeats(draft, match)) return true;
  const moved = sidesMoved(draft.seats, match);
  if (!moved || draft.seats.players.length !== match.players.length) return false;
  const owned = draft.piles.length - Number(draft.leftOver);
  const open = draft.piles[draft.open];
  if (draft.named) draft.piles.splice(0, owned, ...moveBySide(draft.piles.slice(0, owned), moved));
  const penalties = moveBySide(draft.penalties, moved);
  Object.assign(draft, {
    open: draft.piles.indexOf(open),
    penalties,
    other: {},
    aside: undefined,
    seats: seatsOf(match),
  });
  app.memo.asking &&= moveEntry(app.memo.asking, moved);
  tellOfSeats();
  return true;
}

/** @type {(match: Match, entry: Entry) => string} */
function inWords(match, entry) {
  const { points, penalties } = scoreSheet([entry], match.state.table, match.state.rules).lines[0];
  const names = sideLabels(sidesOf(match));
  if (entry.kind === "deal")
    return names.map((name, side) => `${name}\u00a0${points[side]}`).join(", ");
  return names
    .flatMap((name, side) => (penalties[side] ? `${name}\u00a0+${penalties[side]}` : []))
    .join(", ");
}

/**
 * The draft of the deal in play, or of the one that another phone has only just saved.
 * @type {(match: Match) => Kept}
 */
function draftFor(match) {
  const number = dealsIn(match.state).length + 1;
  const opening = !app.memo.draft;
  const mode = param("mode");
  /** @type {Kept | null} */
  let draft = app.memo.draft ?? recallDraft(match, `draft.${match.id}`, number);
  const inHand = draft && (app.memo.asking || Date.now() - draft.at < RECENT_MS);
  const overtaken = draft?.number === number - 1 && match.other_deal_at && inHand;
  // The deal that another phone has undone may yet be put back.
  const ahead = !opening && draft?.number === number + 1;
  if (draft && !((draft.number === number || overtaken || ahead) && followSeats(draft, match))) {
    if (!isBlank(draft))
      remark(_("An unfinished count of deal %(number)s was set aside.", { number: draft.number }));
    writeStored(`draft.${match.id}`, null);
    draft = kept(match, newDraft(match.state.table, draft.mode), number);
    app.memo.asking = null;
  }
  draft ??= kept(match, newDraft(match.state.table, "cards"), number);
  if (opening && mode && ["cards", "points", "penalty"].includes(mode)) {
    // A reload must not undo a switch made since.
    history.replaceState(history.state, "", location.hash.replace(/&?mode=\w+/, ""));
    draft.mode = draft.basis ? "cards" : mode;
  }
  if (draft.number === number) followTricks(draft, match.state.table, match.heard?.refereed);
  app.memo.draft = draft;
  return draft;
}

/** @type {(at: AtTable) => Screen | null} */
export function count({ match }) {
  const { state } = match;
  const draft = draftFor(match);
  const last = dealsIn(state).at(-1);
  const overtaken = last && draft.number === dealsIn(state).length;
  if (status(state) !== "playing" && !overtaken) return null;
  let done = false;
  /** @param {Action | null} action */
  function finish(action) {
    if (action && !tryChange(match, action)) return;
    done = true;
    if (action) writeStored("way", draft.mode);
    writeStored(`draft.${match.id}`, null);
    backToTable();
  }
  /** @type {(entry: Entry) => Action} */
  const add = (entry) => ({ type: "AddLine", id: newId(), entry });
  if (app.memo.about !== last?.id) app.memo.asking = null;
  if (last && app.memo.asking) return sameDeal(match, last, app.memo.asking, add, finish);

  const all = lines(state);
  const above = overtaken ? all.slice(0, all.indexOf(last)) : all;
  const saved = overtaken
    ? _("Another phone has saved this deal: %(deal)s.", { deal: inWords(match, last.entry) })
    : draft.number > dealsIn(state).length + 1 &&
      _("Another phone has undone deal %(number)s.", { number: draft.number - 1 });
  const screen = counterScreen({
    match,
    draft,
    above: above.map((line) => line.entry),
    correcting: false,
    notice:
      saved &&
      h(
        "div.notice.row",
        { role: "status" },
        h("span.grow", null, saved),
        tap(".link", ["drop"], null, _("Drop mine")),
      ),
    preview: (entry) =>
      previewOf(
        { ...state, all_lines: above, abandoned: false, voided: false },
        { type: "InsertLine", id: "", entry },
      ),
    changed() {
      Object.assign(draft, { at: Date.now(), begun: !isBlank(draft) });
      if (!done) writeStored(`draft.${match.id}`, draft.begun ? draft : null);
    },
    save(entry) {
      if (overtaken && sameCount(last.entry, entry, state)) {
        remark(_("Another phone saved the same deal, so it counts once."));
        finish(null);
      } else if (overtaken || Date.now() - (match.other_deal_at ?? 0) < RECENT_MS)
        Object.assign(app.memo, { asking: entry, about: last?.id });
      else finish(add(entry));
    },
  });
  return { ...screen, actions: { ...screen.actions, drop: () => finish(null) } };
}

/**
 * Asks whether a count is of the deal that another phone has just saved.
 * @type {(match: Match, last: Line, entry: Entry, add: (entry: Entry) => Action, finish: (action: Action | null) => void) => Screen}
 */
function sameDeal(match, last, entry, add, finish) {
  const { state } = match;
  const same = sameCount(last.entry, entry, state);
  /** @type {Action} */
  const replace = { type: "CorrectLine", id: last.id, entry, trump: last.dealt?.trump };
  /** @type {(action: string, label: string, result: string) => HTMLElement} */
  const choice = (action, label, result) =>
    tap(".button", [action], null, h("b", null, label), h("small", null, result));
  const title = _("The same deal?");
  const now = _("Makes %(totals)s", { totals: sheet(state).outcome.totals.join(" : ") });
  return {
    title,
    top: backBar(title),
    look: "lower",
    body: [
      h(
        "p.notice",
        { role: "alert" },
        _("Another phone has just saved deal %(number)s.", { number: dealsIn(state).length }),
      ),
      h(
        "dl.panel.versus",
        null,
        [
          [_("Theirs"), last.entry],
          [_("Ours"), entry],
        ].map(([whose, own]) => [
          h("dt", null, `${whose}`),
          h("dd", null, inWords(match, /** @type {Entry} */ (own))),
        ]),
      ),
      choice("theirs", same ? _("It is the same deal") : _("Keep theirs"), now),
      !same && choice("ours", _("Keep ours"), previewOf(state, replace)),
      status(state) === "playing" &&
        choice("next", _("Ours is the next deal"), previewOf(state, add(entry))),
    ],
    actions: {
      back: () => (app.memo.asking = null),
      theirs: () => finish(null),
      ours: () => finish(replace),
      next: () => finish(add(entry)),
    },
  };
}

/** @type {(at: AtTable) => Screen | null} */
export function correct({ match }) {
  const line = namedLine(match);
  if (!line?.dealt) return null;
  const { state } = match;
  const name = `correction.${match.id}.${param("line")}`;
  const fresh = () =>
    kept(match, { ...draftOf(state.table, line.entry), trump: line.dealt?.trump }, 0);
  // What is kept is for a reload. A correction that was left by Back is given up.
  const reloaded = history.state?.correcting || readStored(name)?.revision;
  app.memo.draft ??= (reloaded && recallDraft(match, name, 0)) || fresh();
  history.state?.correcting || history.replaceState({ ...history.state, correcting: true }, "");
  // Only the line as it now stands says whether its scores went with the players.
  if (!sameSeats(app.memo.draft, match)) {
    app.memo.draft = fresh();
    tellOfSeats();
  }
  /** @type {Kept} */
  const draft = app.memo.draft;
  const stands = inWords(match, line.entry);
  app.memo.stood ??= [line.entry, match.players];
  const [stood, players] = app.memo.stood;
  const changedMeanwhile =
    `${players}` === `${match.players}` && JSON.stringify(stood) !== JSON.stringify(line.entry);
  /** @type {(entry: Entry) => Action} */
  const action = (entry) => ({ type: "CorrectLine", id: line.id, entry, trump: draft.trump });
  let done = false;
  return counterScreen({
    match,
    draft,
    above: lines(state)
      .slice(0, lines(state).indexOf(line))
      .map((each) => each.entry),
    correcting: true,
    notice:
      changedMeanwhile &&
      h(
        "p.notice",
        { role: "status" },
        _("Another phone has saved this deal: %(deal)s.", { deal: stands }),
      ),
    preview: (entry) => previewOf(state, action(entry)),
    changed: () => writeStored(name, done ? null : { ...draft, revision: undefined }),
    save(entry) {
      done = Boolean(tryChange(match, action(entry)));
      if (done) backToTable();
    },
  });
}
