// The quick check on the screen: the verdict first, then the plays, and the pack under the thumb.

import { suitButtons } from "../../../lib/cards.js";
import { h, holdTaps, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { HAND } from "../../../rules/table.js";
import { advice, pairAnswer, partnerIn, trickAnswer } from "./answers.js";
import { unfold } from "./fitting.js";
import { backToPack, hand, pack, ruling, topBar } from "./parts.js";
import {
  chooseLeader,
  clear,
  followTable,
  isFilled,
  isPartners,
  leaderIn,
  playedCards,
  playsOf,
  switchMode,
  toggleCard,
} from "./question.js";

/** @import { Actions, Child } from "../../../lib/dom.js" */
/** @import { Question, Setting } from "./question.js" */

const PEEK_MS = 2500;

/** @type {(action: string, on: boolean | undefined, text: string) => HTMLElement} */
const toggle = (action, on, text) =>
  tap(".button", [action], { "aria-pressed": Boolean(on) }, `${on ? "☑" : "☐"}\ufe0e ${text}`);

/**
 * Shows a hidden trump for a moment.
 * @type {(memo: {peeking?: number}, redraw: () => void) => void}
 */
export function peek(memo, redraw) {
  clearTimeout(memo.peeking);
  memo.peeking = setTimeout(() => {
    memo.peeking = undefined;
    redraw();
  }, PEEK_MS);
}

/**
 * `redraw` is called when the check must be drawn again without a tap.
 * @type {(question: Question, given: Setting, redraw: () => void, mayFollow?: boolean) => {top: Child, body: Child, actions: Actions}}
 */
export function checkView(question, given, redraw, mayFollow = false) {
  followTable(question, given);
  const { mode, open } = question;
  const rows = question.rows[mode];
  const trump = question.trump ?? given.trump ?? null;
  const hidden = Boolean(given.hidden && given.trump && !question.trump);
  const rules = { ...given.rules, ...question.rules };
  const setting = { ...given, trump, hidden, rules };
  const leader = leaderIn(question, given);
  const players = question.rows.trick.map(
    (_row, at) =>
      given.names?.[(leader + at) % given.names.length] ??
      _("Player %(number)s", { number: at + 1 }),
  );
  const labels =
    mode === "trick"
      ? players
      : [_("Cards to beat"), mode === "help" ? _("My hand") : _("My cards")];
  // Advice that goes by the seats is for whoever plays next.
  const next =
    given.table?.teams &&
    partnerIn(question, setting) &&
    players[playsOf(question.rows.trick).length];
  if (mode === "help" && next) labels[1] = `${labels[1]} · ${next}`;
  const answer = mode === "trick" ? trickAnswer : mode === "help" ? advice : pairAnswer;
  const due = rows[0].cards.length;

  /** @type {Child} */
  let choice = !given.table && [
    toggle("six", rules.six_of_spades, _("6♠ beats all")),
    // Combinations matter only to a lead.
    (mode === "trick" || (mode === "help" && !due)) &&
      toggle("combinations", rules.combinations, _("Moscow, four ends")),
  ];
  if (mode === "help" && open && due && !partnerIn(question, setting))
    choice = toggle("partner", isPartners(question), _("The trick is sure to stay my partner's"));
  if (mode === "trick" && open && due)
    choice = tap(".button", ["discard"], { "aria-pressed": rows[open].down }, _("Discards"));
  else if (mode === "trick" && given.names)
    choice = tap(".button", ["leader", (leader + 1) % rows.length], null, _("Someone else leads"));

  const said =
    trump && !question.choosing
      ? answer(question, { ...setting, trump, players })
      : ruling("asks", h("span.unseen", null, _("Trump")), suitButtons(trump, "slim"));
  const full = { pair: due, help: given.hand ?? HAND, trick: due }[mode];
  const entered = mode === "trick" ? rows[playsOf(rows).length - 1] : rows[1];
  const ends = mode !== "trick" || rows.every(isFilled) || said.matches(".bad");
  said.toggleAttribute(
    "data-final",
    open > 0 && ends && (entered?.down || entered?.cards.length === full),
  );

  return {
    top: topBar(mode, mayFollow, trump, hidden && !question.peeking),
    body: [
      said,
      h(
        "div.plays",
        null,
        rows.map(({ cards, down }, at) =>
          tap(
            ".play",
            ["row", at],
            { "aria-pressed": at === open },
            h("small", null, labels[at]),
            down && h("span.unseen", null, _("discards")),
            hand(down ? { down: due || 1 } : { cards }),
          ),
        ),
      ),
      h(
        "div.row.controls",
        null,
        tap(".button.undo", ["clear"], { "aria-label": _("Clear") }, "↺"),
        choice,
        labels[open + 1] &&
          tap(
            ".button.main",
            ["next"],
            { disabled: !rows[open].cards.length && mode !== "help" },
            `${labels[open + 1]} ›`,
          ),
      ),
      pack(rows[open].cards, [...rows.flatMap((each) => each.cards), ...playedCards(given)]),
      backToPack(),
    ],
    actions: {
      mode: (next) => next === mode || switchMode(question, next, setting),
      peek() {
        if (hidden) peek(question, redraw);
        else question.choosing = !question.choosing;
      },
      trump: (suit) => Object.assign(question, { trump: suit, choosing: false }),
      six: () => (question.rules = { ...question.rules, six_of_spades: !rules.six_of_spades }),
      combinations: () =>
        (question.rules = { ...question.rules, combinations: !rules.combinations }),
      partner: () => (question.partners = isPartners(question) ? undefined : `${rows[0].cards}`),
      leader: (seat) => chooseLeader(question, given, Number(seat)),
      unfold,
      row(at) {
        question.open = Number(at);
        unfold(false);
      },
      clear: () => clear(question),
      card: (card) => toggleCard(question, card),
      next() {
        question.open += 1;
        holdTaps("stepping");
      },
      discard() {
        Object.assign(rows[open], { cards: [], down: !rows[open].down });
        if (rows[open].down) question.open += 1;
        holdTaps("stepping");
      },
    },
  };
}
