// The quick check and "What can I do?". The server judges; nothing here is stored.

import { face, spoken, suitButtons } from "../../../lib/cards.js";
import { draw, drawHtml, find, h, onTap, pageData, tap, within } from "../../../lib/dom.js";
import { _, ngettext } from "../../../lib/words.js";
import { request } from "../../../sync/server.js";
import { pack, reveal } from "./pack.js";

/** @import { Actions } from "../../../lib/dom.js" */
/** @import { Card, Suit } from "../../../rules/pack.js" */
/** @import { Play } from "../../../rules/trick.js" */
/** @typedef {"pair" | "trick" | "help"} Mode */
/** @typedef {{cards: Card[], down: boolean}} Row */
/**
 * @typedef {object} Page
 * @property {Suit | null} trump
 * @property {boolean} hideTrump
 * @property {boolean} sixOfSpades
 * @property {boolean} atTable
 * @property {Play[]} plays
 */

const HAND = 4;
const MOST_PLAYS = 9;
const PEEK_MS = 2500;
const SLOW_MS = 300;
const page = /** @type {Page} */ (pageData());
const [question, verdict, controls] = ["question", "verdict", "controls"].map((id) =>
  find(`#${id}`, HTMLElement),
);

/**
 * A row is one play, or the hand. "pair" has two rows, and "help" ends with the hand.
 * @type {(cards?: Card[]) => Row}
 */
const row = (cards = []) => ({ cards: [...cards], down: false });
/** @type {Page & {mode: Mode, rows: Row[], open: number, toPartner?: boolean}} */
const state = {
  ...page,
  mode: "trick",
  open: 0,
  rows: page.plays.map(({ cards }) => ({ ...row(cards), down: !cards })),
};
let asked = 0;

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
  if (rows.length < MOST_PLAYS) rows.push(row());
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
      render();
    }, PEEK_MS);
  },
  six: () => (state.sixOfSpades = !state.sixOfSpades),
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
    : cards.map((card) =>
        h(`span.card.${card.at(-1)}`, { role: "img", "aria-label": spoken(card) }, face(card)),
      );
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

function render() {
  /** @type {(action: string, on: boolean | undefined, text: string) => HTMLElement} */
  const toggle = (action, on, text) =>
    tap(
      ".link.quiet",
      [action],
      { "aria-pressed": Boolean(on) },
      `${on ? "☑" : "☐"}\ufe0e ${text}`,
    );
  const modes = { pair: _("Does it beat?"), trick: _("Whole trick"), help: _("What can I do?") };
  draw(
    question,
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
      toggle("six", state.sixOfSpades, _("The six of spades beats any card")),
    ),
    h(
      "div.row",
      { hidden: state.mode !== "help" },
      toggle("partner", state.toPartner, _("The trick is sure to stay my partner's")),
    ),
    state.rows.map(rowButton),
  );
  draw(
    controls,
    pack(
      state.rows[state.open].cards,
      state.rows.flatMap((each) => each.cards),
    ),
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

async function judge() {
  const turn = ++asked;
  const hint = wanting();
  if (hint !== null) return draw(verdict, hint && h("p.notice", null, hint));
  const { mode, rows, trump, sixOfSpades, toPartner = false } = state;
  const plays = filled(mode === "help" ? rows.slice(0, -1) : rows).map(({ cards, down }) =>
    down ? { down: due() } : { cards },
  );
  const hand = mode === "help" ? rows[rows.length - 1].cards : [];
  const body = {
    mode,
    trump,
    plays,
    hand,
    to_partner: toPartner,
    rules: { six_of_spades: sixOfSpades },
  };
  // The last verdict must not pass for this one's while the server is slow.
  const slow = setTimeout(() => turn === asked && draw(verdict, h("p.notice", null, "…")), SLOW_MS);
  const reply = await request("/check", { method: "POST", body: JSON.stringify(body) });
  clearTimeout(slow);
  if (turn !== asked) return;
  if (reply.status === 200) drawHtml(verdict, reply.text);
  else draw(verdict, h("p.notice.bad", null, _("The server is out of reach.")));
}

async function update() {
  tidy();
  state.open = Math.min(state.open, state.rows.length - 1);
  render();
  await judge();
  if (due()) reveal(verdict);
}

const main = find("main", HTMLElement);
onTap(main, actions);
main.addEventListener("click", (event) => within(event, "[data-do]") && update());
switchMode(new URLSearchParams(location.search).get("mode") === "help" ? "help" : "pair");
update();
