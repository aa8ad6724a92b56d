// The quick check and "What can I do?". The phone judges, and nothing here is stored.

import { cardFace, suitButtons } from "../../../lib/cards.js";
import { find, h, tap } from "../../../lib/dom.js";
import { _, ngettext } from "../../../lib/words.js";
import { suggestDiscard, waysToBeat } from "../../../rules/advice.js";
import { HAND, MAX_PLAYERS } from "../../../rules/table.js";
import { judge } from "../../../rules/trick.js";
import { pack, reveal } from "./pack.js";
import { explainVerdict } from "./verdicts.js";

/** @import { Actions, Child } from "../../../lib/dom.js" */
/** @import { Card, Suit } from "../../../rules/pack.js" */
/** @import { HouseRules } from "../../../rules/table.js" */
/** @import { Play } from "../../../rules/trick.js" */
/** @typedef {"pair" | "trick" | "help"} Mode */
/** @typedef {{cards: Card[], down: boolean}} Row */
/**
 * What the table gives the check to begin with.
 * @typedef {object} Setting
 * @property {Suit | null} trump
 * @property {boolean} hideTrump
 * @property {HouseRules} rules
 * @property {boolean} atTable
 * @property {Play[]} plays
 */

const PEEK_MS = 2500;

/**
 * A row is one play, or the hand. "pair" has two rows, and "help" ends with the hand.
 * @type {(cards?: Card[]) => Row}
 */
const row = (cards = []) => ({ cards: [...cards], down: false });
/** @type {Setting & {mode: Mode, rows: Row[], open: number, toPartner?: boolean}} */
let state;
let redraw = () => {};
// The question whose answer was last scrolled into view.
let revealed = "";

/** @param {Row[]} rows */
const filled = (rows) => rows.filter((each) => each.down || each.cards.length);
const due = () => state.rows[0]?.cards.length ?? 0;

/**
 * Each question keeps its own cards. One that has none yet borrows what means the same in it.
 * @type {Partial<Record<Mode, Row[]>>}
 */
let kept = {};
/** @param {Mode} mode */
function switchMode(mode) {
  kept[state.mode] = state.rows;
  const rows = structuredClone(state.rows);
  state.rows = rows;
  const plays = filled(state.mode === "help" ? rows.slice(0, -1) : rows);
  const faceUp = plays.filter((each) => !each.down);
  const own = kept[mode] ?? [];
  if (filled(own).length) state.rows = own;
  else if (mode === "pair")
    state.rows = [faceUp.at(-2) ?? faceUp[0] ?? row(), (faceUp[1] && faceUp.at(-1)) ?? row()];
  else if (mode === "help" && state.mode !== "pair")
    state.rows = [...(plays.length ? plays : [row()]), row()];
  else if (mode === "trick") state.rows = due() ? plays : [];
  state.mode = mode;
  tidy();
  state.open = due() ? state.rows.length - 1 : 0;
}

// A whole trick always ends with an empty row for the next player.
function tidy() {
  const { rows } = state;
  if (state.mode !== "trick") return;
  while (rows.length && !filled(rows.slice(-1)).length) rows.pop();
  if (rows.length < MAX_PLAYERS) rows.push(row());
  state.open = Math.min(state.open, rows.length - 1);
}

/** @type {Actions} */
const actions = {
  mode: (mode) => mode === state.mode || switchMode(/** @type {Mode} */ (mode)),
  trump: (suit) => Object.assign(state, { trump: suit }),
  peek() {
    state.hideTrump = false;
    setTimeout(() => {
      state.hideTrump = true;
      redraw();
    }, PEEK_MS);
  },
  six: () => (state.rules = { ...state.rules, six_of_spades: !state.rules.six_of_spades }),
  partner: () => (state.toPartner = !state.toPartner),
  row: (index) => (state.open = Number(index)),
  clear() {
    kept = {};
    Object.assign(state, { rows: state.mode === "trick" ? [] : [row(), row()], open: 0 });
  },
  discard() {
    const open = state.rows[state.open];
    Object.assign(open, { cards: [], down: !open.down });
    if (open.down) state.open += 1;
  },
  card(card) {
    const holder = state.rows.find((each) => each.cards.includes(card));
    if (holder) {
      holder.cards = holder.cards.filter((each) => each !== card);
      state.open = state.rows.indexOf(holder);
      return;
    }
    const open = state.rows[state.open];
    if (open.cards.length === HAND) return;
    Object.assign(open, { cards: [...open.cards, card], down: false });
    const full = state.open === 0 ? HAND : state.mode === "trick" && due();
    if (open.cards.length === full) state.open += 1;
  },
};

/** @param {number} index */
function label(index) {
  const last = index === state.rows.length - 1;
  if (state.mode === "help" && last) return _("My hand");
  if (state.mode !== "trick" && state.rows.length === 2)
    return last ? _("My cards") : _("Cards to beat");
  return index ? _("Player %(number)s", { number: index + 1 }) : _("Player 1 leads");
}

/** @type {(row: Row, index: number) => HTMLElement} */
function rowButton({ cards, down }, index) {
  const shown = down
    ? Array.from({ length: due() }, () => h("span.card.back"))
    : cards.map(cardFace);
  let hint = index === state.open ? _("tap the cards below") : _("tap here to enter");
  if (cards.length) hint = "";
  if (down) hint = _("discards");
  const button = tap(
    ".panel.play",
    ["row", index],
    { "aria-pressed": index === state.open },
    h("span.grow", null, label(index), h("br"), h("small", null, hint)),
    h("span.hand", null, shown),
  );
  const mayDiscard = state.mode === "trick" && index === state.open && index > 0 && due() > 0;
  return h(
    "div.row",
    null,
    button,
    mayDiscard && tap(".button.small", ["discard"], { "aria-pressed": down }, _("Discards")),
  );
}

function question() {
  /** @type {(action: string, on: boolean | undefined, text: string) => HTMLElement} */
  const toggle = (action, on, text) =>
    tap(
      ".link.quiet",
      [action],
      { "aria-pressed": Boolean(on) },
      `${on ? "☑" : "☐"}\ufe0e ${text}`,
    );
  const modes = { pair: _("Does it beat?"), trick: _("Whole trick"), help: _("What can I do?") };
  return h(
    "div.stack",
    { id: "question" },
    h(
      "div.segments.wide",
      null,
      Object.entries(modes).map(([mode, name]) =>
        tap("", ["mode", mode], { "aria-pressed": mode === state.mode }, name),
      ),
    ),
    h(
      "div.row",
      null,
      h(
        "div.grow",
        null,
        state.hideTrump
          ? tap(".link.quiet", ["peek"], null, _("Touch to see the trump"))
          : suitButtons(state.trump, "slim"),
      ),
      tap(".link.quiet.again", ["clear"], { "aria-label": _("Clear"), title: _("Clear") }, "↺"),
    ),
    h(
      "div.row",
      { hidden: state.atTable },
      toggle("six", state.rules.six_of_spades, _("The six of spades beats any card")),
    ),
    h(
      "div.row",
      { hidden: state.mode !== "help" },
      toggle("partner", state.toPartner, _("The trick is sure to stay my partner's")),
    ),
    state.rows.map(rowButton),
  );
}

// What is still needed before there is anything to judge.
function wanting() {
  const { mode, rows, open } = state;
  if (!due()) return "";
  if (!state.trump) return _("Tap the trump, above.");
  const lacking = due() - rows[mode === "trick" ? open : rows.length - 1].cards.length;
  if (lacking <= 0 || (mode === "trick" && !rows[open].cards.length)) return null;
  return lacking === due()
    ? ""
    : ngettext("Tap %(num)s more card.", "Tap %(num)s more cards.", lacking);
}

/** @type {(trump: Suit, toBeat: Card[]) => HTMLElement} */
function advice(trump, toBeat) {
  const { rows, rules, toPartner } = state;
  const { cards: hand } = rows[rows.length - 1];
  const ways = waysToBeat(hand, toBeat, trump, rules);
  const shown = (/** @type {Card[]} */ cards) => h("span.hand", null, cards.map(cardFace));
  const discard = toPartner
    ? _("To discard: give your partner the most points, and keep your trumps.")
    : _("To discard: give the fewest points, and keep your trumps.");
  return h(
    "div.notice.stack",
    null,
    h("b", null, ways.length ? _("Ways to beat, cheapest first") : _("This hand cannot beat it.")),
    ways.length > 0 &&
      h(
        "ol.ways",
        null,
        ways.map((way) => h("li", null, shown(way))),
      ),
    h(
      "div.row",
      null,
      h("p.grow", null, discard),
      shown(suggestDiscard(hand, toBeat.length, trump, rules, toPartner)),
    ),
  );
}

function answer() {
  const { mode, rows, trump, rules } = state;
  const hint = wanting();
  if (hint !== null || !trump) return hint && h("p.notice", null, hint);
  const given = filled(mode === "help" ? rows.slice(0, -1) : rows);
  const plays = given.map(({ cards, down }) => (down ? { down: due() } : { cards }));
  const verdict = judge(plays, trump, rules, { fromLead: mode === "trick" });
  const { at, taker } = verdict;
  if (mode === "help" && taker !== null) return advice(trump, given[taker].cards);
  const name = _("Player %(number)s", { number: (at ?? taker ?? 0) + 1 });
  let [headline, ...reasons] = explainVerdict(verdict, name, trump, rules);
  if (mode === "pair" && at === null) headline = _("Beats, and holds the trick");
  else if (at && mode !== "pair") headline = `${name}: ${headline.toLowerCase()}`;
  return h(
    `div.notice.${at === null ? "good" : "bad"}`,
    null,
    h("b", null, at === null ? "✓ " : "✕ ", headline),
    h("p", null, reasons.join(" ")),
  );
}

/**
 * Begins a new check. `changed` is called when it must be drawn again without a tap.
 * @type {(setting: Setting, mode: string | null | undefined, changed: () => void) => void}
 */
export function beginCheck(setting, mode, changed) {
  const rows = setting.plays.map(({ cards }) => ({ ...row(cards), down: !cards }));
  [state, kept, redraw] = [{ ...setting, mode: "trick", open: 0, rows }, {}, changed];
  switchMode(mode === "help" ? "help" : "pair");
}

/** @type {() => {body: Child, actions: Actions, drawn: () => void}} */
export function checkView() {
  tidy();
  state.open = Math.min(state.open, state.rows.length - 1);
  const used = state.rows.flatMap((each) => each.cards);
  const shown = JSON.stringify([state.mode, state.rows, state.trump]);
  return {
    body: [
      question(),
      h("div", { id: "verdict", role: "status" }, answer()),
      h("div.controls", { id: "controls" }, pack(state.rows[state.open].cards, used)),
    ],
    actions,
    drawn() {
      if (due() && shown !== revealed) reveal(find("#verdict", HTMLElement));
      revealed = shown;
    },
  };
}
