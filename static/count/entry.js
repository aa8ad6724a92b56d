// A deal while it is being entered. It is plain data, so that it can wait in localStorage.
//
// With two sides the piles have no owners (`named` is false) until the last tap says whose the
// open one is. Otherwise there is a pile a side or a seat, and the left-over cards come last.

import { cardPoints, leftOverCards } from "../table/scoring.js";

const emptyPile = () => ({ cards: [], digits: "", done: false, trick: false });

export const isEntered = (pile) => pile.done || pile.cards.length > 0 || pile.digits !== "";
export const pointsOf = (pile) =>
  pile.cards.length ? cardPoints(pile.cards) : Number(pile.digits);
export const isBlank = (entry) => !entry.piles.some(isEntered);

export function newEntry(match, mode, bySeat = false) {
  const leftOver = leftOverCards(match.seats.length) > 0;
  const owners = (bySeat ? match.seats : match.sides).length;
  return {
    mode,
    bySeat,
    leftOver,
    named: owners > 2 || leftOver,
    piles: Array.from({ length: owners + leftOver }, emptyPile),
    // Left-over cards are quickest to count, and easiest to forget.
    open: leftOver ? owners : 0,
  };
}

export function entryOf(match, line) {
  const entry = newEntry(match, "points", line.piles.length > match.sides.length);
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

export function openPile(entry, index) {
  entry.open = index;
  const pile = entry.piles[index];
  if (isEntered(pile)) entry.mode = pile.digits ? "points" : "cards";
}

// A card is in one pile only, so a tap takes it from wherever it was.
export function toggleCard(entry, card) {
  const pile = entry.piles[entry.open];
  const had = pile.cards.includes(card);
  for (const other of entry.piles) other.cards = other.cards.filter((each) => each !== card);
  if (!had) pile.cards.push(card);
  pile.digits = "";
}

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

export function clearPile(entry) {
  entry.piles[entry.open] = emptyPile();
}

export function nextOpen(entry) {
  const order = entry.piles.map((pile, step) => (entry.open + 1 + step) % entry.piles.length);
  return order.find((index) => index !== entry.open && !isEntered(entry.piles[index]));
}

export function finishPile(entry) {
  const pile = entry.piles[entry.open];
  if (!isEntered(pile))
    Object.assign(pile, entry.mode === "points" ? { digits: "0" } : { done: true });
  if (entry.piles.filter((each) => !isEntered(each)).length > 1) entry.open = nextOpen(entry);
}

// The piles as the server takes them. `side` gets the open pile, if the piles have no owners.
export function dealOf(entry, side = entry.open) {
  const nothingYet = !entry.named && isBlank(entry);
  const piles = entry.piles.map((pile, index) => {
    const trick = pile.trick && { took_trick: true };
    if (!isEntered(pile) && !(nothingYet && index === entry.open)) return { rest: true, ...trick };
    const typed = pile.digits || (!pile.cards.length && !pile.done && entry.mode === "points");
    return { ...(typed ? { points: Number(pile.digits) } : { cards: pile.cards }), ...trick };
  });
  if (!entry.named && side !== entry.open) piles.reverse();
  return entry.leftOver ? { piles: piles.slice(0, -1), left_over: piles.at(-1) } : { piles };
}
