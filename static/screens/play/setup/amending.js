// Saving new seats or rules in a match: what must be asked first, and what the change would do.

import { h, holdTaps, tap } from "../../../lib/dom.js";
import { sideLabels } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { lines, sheet } from "../../../rules/match.js";
import { sideOf, sides } from "../../../rules/table.js";
import { amended, oldSeats } from "../../../sync/amending.js";
import { setupOf } from "../../../sync/changing.js";
import { asSeated, saveMatch, sidesOf } from "../../../sync/matches.js";
import { sidesMoved } from "../../../sync/reseating.js";
import { backToTable } from "../app/app.js";
import { backBar } from "../app/parts.js";
import { attempt } from "../app/refusals.js";
import { totalsOf } from "../table/sheet.js";
import { takeNews } from "./form.js";
import { seatedTwice } from "./line-up.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { Setup } from "../../../sync/changing.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { Screen } from "../app/app.js" */
/** @import { Form } from "./form.js" */
/**
 * A change that waits on a question. `misnamed` says of each seat with a new name whether that
 * corrects the old one, as far as the table has answered.
 * @typedef {{wanted: Setup, misnamed: Record<number, boolean>}} Asking
 */
/** @typedef {{label: string, notes: Child[], choose: () => void}} Choice */
/** @typedef {{text: string, choices: Choice[]}} Question */
/** @typedef {{label: string, note?: string, moved?: number[]}} Way */

// The house rules that turn a deal's points into penalties.
const SCORING = ["scale", "safe_points", "six_for", "free"];

/** @type {(setup?: Setup) => string} */
const seating = (setup) => JSON.stringify([setup?.players, setup?.teams, setup?.rules]);

/**
 * Saves the form, or leaves in it that there is something to ask.
 * @type {(match: Match, form: Form, asking: Asking) => void}
 */
export function amend(match, form, asking) {
  const next = nextStep(match, form, asking);
  if (next && "players" in next) return save(next);
  form.asking = next && asking;
  holdTaps("settling");
}

/** @param {Match} match */
function save(match) {
  saveMatch({ ...match, linked: undefined });
  backToTable();
}

/**
 * Returns the next question, or the match to save if none is left. A problem goes into the form.
 * @type {(match: Match, form: Form, asking: Asking) => Question | Match | undefined}
 */
function nextStep(match, form, asking) {
  const { wanted } = asking;
  const [now, was] = [setupOf(match), oldSeats(match, wanted.players)];
  const reseats = was.length !== now.players.length || was.some((old, seat) => old !== seat);
  if (seating(now) !== seating(form.opened)) {
    takeNews(form, now);
    form.problem = _("Another phone has changed the seats or rules. Check, and save again.");
    return;
  }
  if (reseats && match.heard?.refereed?.plays) {
    form.problem = _(
      "The plays refereed so far would not fit. Undo them, or stop refereeing, first.",
    );
    return;
  }
  const about = aboutNewName(match, form, asking);
  if (about) return about;

  const misnamed = was.flatMap((_old, seat) => (asking.misnamed[seat] ? [seat] : []));
  // A deal saved while the form was open has moved the dealer on; that is not undone.
  const dealer = wanted.dealer === form.opened?.dealer ? null : wanted.dealer;
  const [text, ways] =
    reseats && lines(match.state).length
      ? waysToReseat(match, wanted)
      : ["", [{ label: _("Save") }]];
  const tried = ways.map((way) => ({
    ...way,
    ...attempt(() => amended(match, { ...wanted, dealer }, { misnamed, moved: way.moved })),
  }));
  const possible = tried.flatMap(({ result, ...way }) => (result ? [{ ...way, result }] : []));
  const twice = possible[0] && seatedTwice(possible[0].result.players);
  form.problem = twice
    ? _("%(name)s began this match in another seat, and keeps that seat's result.", { name: twice })
    : possible[0]
      ? undefined
      : tried[0].problem;
  if (form.problem) return;
  const [{ result: only }, another] = possible;
  const leftAlone = leavesPenalties(match, only);
  if (!another && !leftAlone && !changesScores(match, only, was)) return only;
  return {
    text:
      text ||
      (leftAlone
        ? _("Deals entered as penalties alone stay as they are.")
        : _("This changes the score.")),
    choices: possible.map(({ label, note, result }) => ({
      label,
      notes: [
        note,
        totalsOf(result, true),
        whetherItEnds(match, result),
        text && leftAlone && _("Deals entered as penalties alone stay as they are."),
      ],
      choose: () => save(result),
    })),
  };
}

/** @type {(match: Match, form: Form, asking: Asking) => Question | undefined} */
function aboutNewName(match, form, { wanted, misnamed }) {
  const [now, was] = [setupOf(match).players, oldSeats(match, wanted.players)];
  for (const [seat, name] of wanted.players.entries()) {
    const [old, began] = [now[was[seat]], match.players[was[seat]]];
    if (!old || name === old || name === began || seat in misnamed) continue;
    /** @type {(label: string, wrong: boolean, whose: string) => Choice} */
    const choice = (label, wrong, whose) => ({
      label,
      notes: [_("The result goes to: %(name)s", { name: whose })],
      choose: () => amend(match, form, { wanted, misnamed: { ...misnamed, [seat]: wrong } }),
    });
    const choices = [
      choice(_("A substitute"), false, began),
      choice(_("The name was wrong"), true, old === began ? name : began),
    ];
    return { text: `${old} → ${name}`, choices };
  }
}

/**
 * Returns what has happened to the seats, and the ways in which the scores so far could go.
 * @type {(match: Match, wanted: Setup) => [string, Way[]]}
 */
function waysToReseat(match, { players, teams }) {
  const [before, was] = [asSeated(match), oldSeats(match, players)];
  const table = { players: players.length, teams };
  const resized = players.length !== before.players.length;
  // A newcomer who takes over a seat stands for the player who had it.
  const people = players.map((name, seat) => before.players[was[seat]] ?? name);
  // Only piles for each seat can go to another number of sides, and they follow their players.
  const bySeat = lines(match.state).every(
    ({ entry }) => "piles" in entry && entry.piles.length === was.length,
  );
  const sameSides = sides(table) === sides(match.state.table);
  if (!sameSides && (resized || !bySeat)) return ["", [{ label: _("Save") }]];
  const moved = sameSides ? sidesMoved(before, { players: people, state: { table } }) : was;
  const stay = resized
    ? []
    : [{ label: _("Scores stay with the seats"), note: _("The names were in the wrong seats") }];
  if (moved) {
    const note = resized ? undefined : _("They have changed seats");
    return [
      _("The seats have changed."),
      [{ label: _("Players keep their own scores"), note, moved }, ...stay],
    ];
  }
  const either = [
    [0, 1],
    [1, 0],
  ].map((order) => ({ label: _("Play on from"), moved: order }));
  return [_("The partners have changed. Who gets which total?"), [...either, ...stay]];
}

/**
 * True if anyone would have another total than now, or the match another end.
 * @type {(before: Match, after: Match, was: number[]) => boolean}
 */
function changesScores({ state: before }, { state: after }, was) {
  const [old, next] = [sheet(before).outcome, sheet(after).outcome];
  const differs = was.some((seat, at) => {
    const [from, to] = [seat < 0 ? -1 : sideOf(before.table, seat), sideOf(after.table, at)];
    return (
      (old.totals[from] ?? 0) !== next.totals[to] ||
      old.goats.includes(from) !== next.goats.includes(to)
    );
  });
  return differs || old.ended_by !== next.ended_by;
}

/**
 * True if points would now cost otherwise, and some deals have no points to score afresh.
 * @type {(before: Match, after: Match) => boolean}
 */
const leavesPenalties = ({ state: before }, { state: after }) =>
  SCORING.some((name) => `${before.rules[name]}` !== `${after.rules[name]}`) &&
  lines(after).some(({ entry }) => entry.kind === "penalty");

/** @type {(before: Match, after: Match) => string | false} */
function whetherItEnds(before, after) {
  const { ended_by, goats } = sheet(after.state).outcome;
  if (!ended_by) return Boolean(sheet(before.state).outcome.ended_by) && _("The match goes on.");
  const names = goats.map((side) => sideLabels(sidesOf(after))[side]).join(", ");
  return goats.length > 0 && `${_("The match is then over.")} 🐐 ${names}`;
}

/**
 * The question is made afresh for each drawing, so that its totals include other phones' deals.
 * @type {(match: Match, form: Form, asking: Asking) => Screen | undefined}
 */
export function question(match, form, asking) {
  const next = nextStep(match, form, asking);
  if (!next || "players" in next) {
    form.asking = undefined;
    return;
  }
  const title = _("Seats and rules");
  return {
    title,
    top: backBar(title),
    look: "lower",
    body: [
      h("h2.question", null, next.text),
      next.choices.map(({ label, notes }, at) =>
        tap(
          ".button.choices",
          ["answer", at],
          null,
          h("b", null, label),
          notes.map((note) => note && h("small", null, note)),
        ),
      ),
    ],
    actions: {
      back: () => (form.asking = undefined),
      answer: (at) => next.choices[Number(at)].choose(),
    },
  };
}
