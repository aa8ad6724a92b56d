// A deal while it is being entered. It is plain data, so that it can wait in localStorage.
//
// With two sides the piles have no owners (`named` is false) until the last tap says whose the
// open one is. Otherwise there is a pile a side or a seat, and the left-over cards come last.

import { cardPoints, RANKS, SUITS } from "../../../rules/pack.js";
import { leftOver as leftOverCards } from "../../../rules/table.js";
import { tableOf } from "../../../sync/documents.js";

/** @import { Pile } from "../../../rules/counting.js" */
/** @import { Card, Suit } from "../../../rules/pack.js" */
/** @import { DealDocument, MatchDocument, Piles } from "../../../sync/documents.js" */
/** @typedef {"cards" | "points"} Mode */
/**
 * @typedef {object} EntryPile
 * @property {Card[]} cards
 * @property {string} digits
 * @property {boolean} done Counted, even if it is empty.
 * @property {boolean} trick Took a trick, though it has no points.
 * @property {Card[]} [seen]
 * @property {number} [room]
 */
/**
 * @typedef {object} Entry
 * @property {Mode} mode
 * @property {boolean} bySeat
 * @property {boolean} leftOver
 * @property {boolean} named
 * @property {EntryPile[]} piles
 * @property {number} open
 * @property {Suit | null} [trump]
 * @property {boolean} [low] Whether the sixes to nines are shown.
 * @property {boolean} [both] Whether both piles without owners are counted.
 * @property {string} [basis] The tricks that the piles were filled from.
 * @property {Pick<Entry, "bySeat" | "named" | "piles" | "open">} [aside] The other grouping.
 */
/** @typedef {{name: string, mark: string | number, colour: string}} Owner */

/** @type {() => EntryPile} */
const emptyPile = () => ({ cards: [], digits: "", done: false, trick: false });

/** @param {EntryPile} pile */
export const isEntered = (pile) => pile.done || pile.cards.length > 0 || pile.digits !== "";
/** @param {EntryPile} pile */
export const pointsOf = (pile) =>
  pile.digits ? Number(pile.digits) : cardPoints([...(pile.seen ?? []), ...pile.cards]);
/** @param {Entry} entry */
export const isBlank = (entry) => !entry.piles.some((pile) => isEntered(pile) && pile.room !== 0);

/** @type {(match: MatchDocument, mode: Mode, bySeat?: boolean) => Entry} */
export function newEntry(match, mode, bySeat = false) {
  const leftOver = leftOverCards(tableOf(match)) > 0;
  const owners = (bySeat ? match.seats : match.sides).length;
  return {
    mode,
    bySeat,
    leftOver,
    named: owners > 2 || leftOver,
    piles: Array.from({ length: owners + Number(leftOver) }, emptyPile),
    // Left-over cards are quickest to count, and easiest to forget.
    open: leftOver ? owners : 0,
  };
}

/**
 * After a deal refereed to its end, each pile holds the cards `seen` in its tricks, and has `room`
 * for as many more as it took face down. If the tricks change, the entry begins again.
 * @type {(entry: Entry, match: MatchDocument) => void}
 */
export function followTricks(entry, match) {
  const tricks = match.refereed?.over ? match.refereed : null;
  const basis = tricks ? JSON.stringify([tricks.seen, tricks.face_down]) : undefined;
  if (basis === entry.basis) return;
  entry.basis = basis;
  if (!tricks) {
    const rest = entry.piles.findLast((pile) => !isEntered(pile));
    entry.piles = entry.piles.map((pile) =>
      pile === rest
        ? emptyPile()
        : { ...emptyPile(), cards: [...(pile.seen ?? []), ...pile.cards], done: pile.done },
    );
    return;
  }
  Object.assign(entry, newEntry(match, "cards"), { named: true, aside: undefined });
  for (const [side, pile] of entry.piles.entries()) pile.seen = tricks.seen[side] ?? [];
  const anyUnseen = unplaced(entry).length > 0;
  entry.piles.forEach((pile, side) => {
    pile.room = anyUnseen ? (tricks.face_down[side] ?? leftOverCards(tableOf(match))) : 0;
    pile.done = pile.room === 0;
  });
  if (entry.piles[entry.open].done) entry.open = nextOpen(entry) ?? 0;
}

/** @type {(pile: EntryPile, card: Card) => boolean} */
export const holds = (pile, card) =>
  pile.cards.includes(card) || Boolean(pile.seen?.includes(card));

/** @param {Entry} entry */
export const unplaced = (entry) =>
  SUITS.flatMap((suit) => RANKS.slice(0, 5).map((rank) => rank + suit)).filter(
    (card) => !entry.piles.some((pile) => holds(pile, card)),
  );

/**
 * The pile that would be left with more unseen cards than it took, or -1.
 * @param {Entry} entry
 */
export function overfull(entry) {
  const waiting = entry.piles.filter((pile) => !isEntered(pile));
  return waiting.length === 1 && unplaced(entry).length > (waiting[0].room ?? Infinity)
    ? entry.piles.indexOf(waiting[0])
    : -1;
}

/** @type {(match: MatchDocument, line: DealDocument) => Entry} */
export function entryOf(match, line) {
  const entry = newEntry(match, "points", line.piles.length > match.sides.length);
  /** @type {Pile[]} */
  const stored = entry.leftOver ? [...line.piles, line.left_over ?? { points: 0 }] : line.piles;
  entry.piles = stored.map((pile) => ({
    cards: pile.cards ?? [],
    digits: String(pile.points ?? ""),
    done: pile.cards?.length === 0,
    trick: Boolean(pile.took_trick),
  }));
  entry.named = true;
  entry.low = stored.some((pile) => pile.cards?.some((card) => !cardPoints([card])));
  openPile(entry, entry.piles.findIndex(isEntered));
  return entry;
}

/** @type {(entry: Entry, index: number) => void} */
export function openPile(entry, index) {
  entry.open = index;
  const pile = entry.piles[index];
  if (isEntered(pile)) entry.mode = pile.digits ? "points" : "cards";
}

/**
 * A card is in one pile only, so a tap takes it from wherever it was.
 * @type {(entry: Entry, card: Card) => void}
 */
export function toggleCard(entry, card) {
  const pile = entry.piles[entry.open];
  const had = pile.cards.includes(card);
  for (const other of entry.piles) other.cards = other.cards.filter((each) => each !== card);
  if (!had) pile.cards.push(card);
  pile.digits = "";
}

/** @type {(entry: Entry, key: string) => void} */
export function press(entry, key) {
  const pile = entry.piles[entry.open];
  const typed = key === "back" ? pile.digits.slice(0, -1) : String(Number(pile.digits + key));
  // A figure that cannot go on starts again, which is how a wrong one is typed over.
  Object.assign(pile, {
    digits: key === "120" || Number(typed) > 199 ? key : typed,
    cards: [],
    done: false,
  });
}

/** @param {Entry} entry */
export function clearPile(entry) {
  const pile = entry.piles[entry.open];
  Object.assign(pile, emptyPile(), { done: pile.room === 0 });
}

/** @param {Entry} entry */
export function nextOpen(entry) {
  const order = entry.piles.map((_pile, step) => (entry.open + 1 + step) % entry.piles.length);
  return order.find((index) => index !== entry.open && !isEntered(entry.piles[index]));
}

/** @param {Entry} entry */
export function finishPile(entry) {
  const pile = entry.piles[entry.open];
  if (!isEntered(pile))
    Object.assign(pile, entry.mode === "points" ? { digits: "0" } : { done: true });
  if (entry.piles.filter((each) => !isEntered(each)).length > 1)
    entry.open = nextOpen(entry) ?? entry.open;
}

/**
 * The piles as the server takes them. `side` gets the open pile, if the piles have no owners.
 * @type {(entry: Entry, side?: number) => Piles}
 */
export function dealOf(entry, side = entry.open) {
  const nothingYet = !entry.named && isBlank(entry);
  const oneLeft = entry.piles.filter((pile) => !isEntered(pile)).length === 1;
  const piles = entry.piles.map((pile, index) => {
    if (pile.seen && (isEntered(pile) || oneLeft)) {
      return { cards: [...pile.seen, ...(isEntered(pile) ? pile.cards : unplaced(entry))] };
    }
    const trick = pile.trick && { took_trick: true };
    if (!isEntered(pile) && !(nothingYet && index === entry.open)) return { rest: true, ...trick };
    const typed = pile.digits || (!pile.cards.length && !pile.done && entry.mode === "points");
    return { ...(typed ? { points: Number(pile.digits) } : { cards: pile.cards }), ...trick };
  });
  if (!entry.named && side !== entry.open) piles.reverse();
  return entry.leftOver ? { piles: piles.slice(0, -1), left_over: piles.at(-1) } : { piles };
}
