// Saving new seats in a match: who is a substitute, and whether scores move with their players.

import { h, holdTaps, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { lines } from "../../../rules/match.js";
import { sides } from "../../../rules/table.js";
import { setupOf } from "../../../sync/changing.js";
import { moveEntry, seatsMoved } from "../../../sync/reseating.js";
import { newId } from "../../../sync/storage.js";
import { backToTable } from "../app/app.js";
import { backBar } from "../app/parts.js";
import { tryChange } from "../app/refusals.js";
import { takeNews } from "./form.js";

/** @import { Action } from "../../../rules/actions.js" */
/** @import { Setup } from "../../../sync/changing.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { Screen } from "../app/app.js" */
/** @import { Form } from "./form.js" */
/** @typedef {Record<string, boolean>} Answers By seat, whether it is a substitute; and `keep`. */
/**
 * A question for the table. Each of its `choices`, yes and then no, has a label and a consequence.
 * @typedef {object} Asking
 * @property {Setup} wanted
 * @property {Answers} answers
 * @property {string} about
 * @property {string} text
 * @property {string[][]} choices
 */

/** @type {(setup?: Setup) => string} */
const seating = (setup) => JSON.stringify([setup?.players, setup?.teams, setup?.rules]);

/**
 * Saves the form, or leaves in it the next thing to ask.
 * @type {(match: Match, form: Form, wanted: Setup, answers?: Answers) => void}
 */
export function amend(match, form, wanted, answers = {}) {
  const now = setupOf(match);
  form.asking = undefined;
  if (seating(now) !== seating(form.opened)) {
    takeNews(form, now);
    form.problem = _("Another phone has changed the seats or rules. Check, and save again.");
    return;
  }
  const { players, teams, rules, dealer, hide_trump } = wanted;
  const table = { players: players.length, teams };
  const begun = lines(match.state).length > 0 && players.length === now.players.length;
  const from = begun ? seatsMoved(now.players, players) : [];
  const moved = players.some((name, seat) => ![-1, seat].includes(now.players.indexOf(name)));
  if (moved && match.heard?.refereed?.plays) {
    form.problem = _(
      "The plays refereed so far would not fit. Undo them, or stop refereeing, first.",
    );
    return;
  }
  const open = begun && nextQuestion(match, wanted, from, answers);
  if (open) {
    form.asking = { ...open, wanted, answers };
    holdTaps("settling");
    return;
  }
  const began = players.map((name, seat) => {
    const was = from[seat] ?? now.players.indexOf(name);
    const wrongName = answers[seat] === false && now.players[was] === match.players[was];
    return was < 0 || wrongName ? name : match.players[was];
  });
  // A deal saved while the form was open has moved the dealer on; that is not undone.
  const untouched = answers.keep ? from.indexOf(now.dealer) : null;
  const named = dealer === form.opened?.dealer ? untouched : dealer;
  // What was undone was entered for the old seats, so it cannot be put back.
  const kept = { players: began, hide_trump, ...(moved && { undos: [] }) };
  if (!tryChange(match, { type: "ChangeSetup", table, rules, dealer: named }, kept)) return;
  for (const action of begun ? moves(match, wanted, from, answers) : []) tryChange(match, action);
  backToTable();
}

/** @type {(match: Match, wanted: Setup, from: number[], answers: Answers) => Omit<Asking, "wanted" | "answers"> | null} */
function nextQuestion(match, { players, teams }, from, answers) {
  const now = setupOf(match).players;
  for (const [seat, name] of players.entries()) {
    const [old, began] = [now[from[seat]], match.players[from[seat]]];
    if (name === old || name === began || seat in answers) continue;
    /** @param {string} whose */
    const result = (whose) => _("The result goes to: %(name)s", { name: whose });
    const choices = [
      [_("A substitute"), result(began)],
      [_("The name was wrong"), result(old === began ? name : began)],
    ];
    return { about: `${seat}`, text: `${old} → ${name}`, choices };
  }
  if ("keep" in answers || from.every((was, seat) => was === seat)) return null;
  const stay = [_("Scores stay with the seats"), _("The names were in the wrong seats")];
  const mixed = teams && from.some((was, seat) => (was - from[0] - seat) % 2);
  const keep = [_("Players keep their own scores"), _("They have changed seats")];
  return mixed || teams !== match.state.table.teams
    ? { about: "keep", text: _("The partners have changed."), choices: [[], stay] }
    : { about: "keep", text: _("The seats have changed."), choices: [keep, stay] };
}

/**
 * What the new seats do to the sheet.
 * @type {(match: Match, wanted: Setup, from: number[], answers: Answers) => Action[]}
 */
function moves(match, { players }, from, answers) {
  const now = setupOf(match).players;
  const count = sides(match.state.table);
  const bySide = from.slice(0, count).map((seat) => seat % count);
  /** @type {Action[]} */
  const actions = [];
  for (const { id, entry, dealt } of lines(match.state)) {
    if (entry.kind === "substitute") {
      const seat = from.indexOf(entry.seat);
      const misspelt = answers[seat] === false && entry.name === now[entry.seat];
      const name = misspelt ? players[seat] : entry.name;
      actions.push({ type: "CorrectLine", id, entry: { ...entry, seat, name } });
    } else if (answers.keep) {
      const bySeat = entry.kind === "deal" && entry.piles.length === from.length;
      const moved = moveEntry(entry, bySeat ? from : bySide);
      const dealer = dealt && from.indexOf(dealt.dealer % from.length);
      actions.push({ type: "CorrectLine", id, entry: moved, trump: dealt?.trump, dealer });
    }
  }
  for (const [seat, name] of players.entries()) {
    if (name !== now[from[seat]] && answers[seat] !== false)
      actions.push({ type: "InsertLine", id: newId(), entry: { kind: "substitute", seat, name } });
  }
  return actions;
}

/** @type {(match: Match, form: Form, asking: Asking) => Screen} */
export function question(match, form, { wanted, answers, about, text, choices }) {
  const title = _("Seats and rules");
  return {
    title,
    top: backBar(title),
    look: "lower",
    body: [
      h("h2.question", null, text),
      choices.map(
        ([label, result], at) =>
          label &&
          tap(".button", ["answer", at], null, h("b", null, label), h("small", null, result)),
      ),
    ],
    actions: {
      back: () => (form.asking = undefined),
      answer: (at) => amend(match, form, wanted, { ...answers, [about]: at === "0" }),
    },
  };
}
