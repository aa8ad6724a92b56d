// What has been entered for the quick check, and what each tap does to it.

import { HAND, MAX_PLAYERS } from "../../../rules/table.js";
import { judge } from "../../../rules/trick.js";

/** @import { Card, Suit } from "../../../rules/pack.js" */
/** @import { HouseRules, Table } from "../../../rules/table.js" */
/** @import { Play } from "../../../rules/trick.js" */
/** @typedef {{cards: Card[], down: boolean}} Row One play, or the hand. */
/**
 * What the table knows. It is given anew for each drawing, so the check follows the game.
 * @typedef {object} Setting
 * @property {HouseRules} rules
 * @property {Suit | null} [trump]
 * @property {boolean} [hidden] Whether the trump is.
 * @property {Table} [table]
 * @property {string[]} [names] By seat.
 * @property {number | null} [leader]
 * @property {Play[]} [plays] Of the trick being refereed.
 * @property {Card[]} [seen] The face-up cards of that deal's finished tricks.
 * @property {number} [hand] How many cards each player holds in it.
 */
/**
 * @typedef {object} Question
 * @property {string} mode "pair", "trick" or "help".
 * @property {Record<string, Row[]>} rows By mode. All but "trick" have two.
 * @property {number} open
 * @property {string} basis What the table's part of the rows was taken from.
 * @property {boolean} [followed] Whether they were taken from a refereed deal.
 * @property {Suit | null} [noted] The table's trump, as last seen.
 * @property {Suit | null} [trump] Chosen here, as are the next two.
 * @property {Partial<HouseRules>} [rules]
 * @property {{name: string, over?: number | null}} [leader] `over` was the table's leader then.
 * @property {boolean} [choosing]
 * @property {number} [peeking]
 * @property {string} [partners] The cards to beat that were said to stay a partner's.
 */

/** @type {(cards?: Card[]) => Row} */
const row = (cards = []) => ({ cards: [...cards], down: false });
/** @param {Row} each */
export const isFilled = (each) => each.down || each.cards.length > 0;
const noRows = () => ({ pair: [row(), row()], trick: [], help: [row(), row()] });

/** @type {() => Question} */
export const newQuestion = () => ({ mode: "pair", rows: noRows(), open: 0, basis: "" });

/** @param {Question} question */
export const isPartners = ({ partners, rows }) => partners === `${rows.help[0].cards}`;

/**
 * Every card that has been played face up in a refereed deal.
 * @param {Setting} setting
 */
export const playedCards = ({ seen = [], plays = [] }) => [
  ...seen,
  ...plays.flatMap(({ cards }) => cards ?? []),
];

/**
 * The seat that leads the whole trick.
 * @type {(question: Question, setting: Setting) => number}
 */
export function leaderIn(question, { names = [], leader }) {
  const chosen = names.indexOf(question.leader?.name ?? "");
  return chosen < 0 ? (leader ?? 0) : chosen;
}

/** @type {(question: Question, setting: Setting, seat: number) => void} */
export function chooseLeader(question, { names, leader }, seat) {
  question.leader = names && { name: names[seat], over: leader };
}

/**
 * The rows up to the last that is filled, as plays.
 * @type {(rows: Row[]) => Play[]}
 */
export const playsOf = (rows) =>
  rows
    .slice(0, rows.findLastIndex(isFilled) + 1)
    .map(({ cards, down }) => (down ? { down: rows[0].cards.length } : { cards }));

/**
 * The plays of the whole trick and which of them holds it, if they are legal so far.
 * @type {(question: Question, setting: Setting) => {plays: Play[], taker: number} | null}
 */
export function heldTrick({ rows }, { trump, rules, seen, hand }) {
  const plays = playsOf(rows.trick);
  if (!trump || !rows.trick[0]?.cards.length) return null;
  const { taker } = judge(plays, trump, rules, { seen, hand });
  return taker === null ? null : { plays, taker };
}

/**
 * Brings the rows up to date with the table, and gives the trick a row for each player.
 * @type {(question: Question, setting: Setting) => void}
 */
export function followTable(question, setting) {
  const { plays: refereed, seen, trump, leader, table } = setting;
  const { rows } = question;
  if (trump !== question.noted) Object.assign(question, { noted: trump, trump: null });
  const basis = JSON.stringify([refereed, seen, leader]);
  if (basis !== question.basis && (refereed || question.followed)) {
    const [plays, played] = [refereed ?? [], playedCards(setting)];
    question.leader = undefined;
    rows.trick = plays.map(({ cards }) => ({ ...row(cards), down: !cards }));
    for (const own of [rows.pair, rows.help]) {
      own[0] = row(plays.findLast(({ cards }) => cards)?.cards);
      own[1] = row(own[1].cards.filter((card) => !played.includes(card)));
    }
    openNext(question, Boolean(refereed));
  }
  Object.assign(question, { basis, followed: Boolean(refereed) });
  // Cards that have been entered stay with their players, whatever the table goes on to do.
  if (rows.trick.some(isFilled) && !question.leader) chooseLeader(question, setting, leader ?? 0);
  if (!rows.trick.some(isFilled) && question.leader?.over !== leader) question.leader = undefined;
  const length = table?.players ?? Math.min(playsOf(rows.trick).length + 1, MAX_PLAYERS);
  rows.trick = Array.from({ length: Math.max(length, 2) }, (_none, at) => rows.trick[at] ?? row());
  question.open = Math.min(question.open, rows[question.mode].length - 1);
}

/** @type {(question: Question, refereed: boolean) => void} */
function openNext(question, refereed) {
  const { mode, rows } = question;
  const ready = rows[mode][0]?.cards.length || (refereed && mode === "help");
  question.open = mode === "trick" ? playsOf(rows.trick).length : Number(Boolean(ready));
}

/**
 * Each question keeps its own cards. One that has none borrows the cards to beat.
 * @type {(question: Question, mode: string, setting: Setting) => void}
 */
export function switchMode(question, mode, setting) {
  const { rows } = question;
  const held = question.mode === "trick" && heldTrick(question, setting);
  if (mode !== "trick" && held) rows[mode][0] = row(held.plays[held.taker].cards);
  else if (mode !== "trick" && question.mode !== "trick" && !rows[mode].some(isFilled))
    rows[mode] = structuredClone(rows[question.mode]);
  if (mode !== "trick")
    rows[mode][1] = row(rows[mode][1].cards.filter((card) => !rows[mode][0].cards.includes(card)));
  question.mode = mode;
  openNext(question, Boolean(setting.plays));
}

/** @param {Question} question */
export function clear(question) {
  Object.assign(question, {
    rows: noRows(),
    open: 0,
    partners: undefined,
    basis: question.followed ? "" : question.basis,
  });
}

/** @type {(question: Question, card: Card) => void} */
export function toggleCard(question, card) {
  const rows = question.rows[question.mode];
  const [holder, open] = [rows.find((each) => each.cards.includes(card)), rows[question.open]];
  if (holder) {
    holder.cards = holder.cards.filter((each) => each !== card);
    question.open = rows.indexOf(holder);
  } else if (open.cards.length < HAND) {
    Object.assign(open, { cards: [...open.cards, card], down: false });
    const reply = question.mode === "trick" && question.open > 0;
    if (reply && open.cards.length === rows[0].cards.length) question.open += 1;
  }
}
