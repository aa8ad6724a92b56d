// A deal while it is being entered. It is plain data, so that it can wait in localStorage.
//
// With two sides the piles have no owners (`named` is false) until the last tap says whose the
// open one is. Otherwise there is a pile a side or a seat, and the left-over cards come last.

import { cardPoints, PACK, pointsOf as worth } from "../../../rules/pack.js";
import { bySide, leftOver as leftOverCards, sides } from "../../../rules/table.js";

/** @import { Deal, Pile } from "../../../rules/counting.js" */
/** @import { Card, Suit } from "../../../rules/pack.js" */
/** @import { Entry } from "../../../rules/sheet.js" */
/** @import { Table } from "../../../rules/table.js" */
/** @import { RefereedDocument } from "../../../sync/documents.js" */
/**
 * @typedef {object} DraftPile
 * @property {Card[]} cards
 * @property {string} digits While there are any, they count in the place of the cards.
 * @property {boolean} done Counted, even if it is empty.
 * @property {boolean} trick Took a trick, though it has no points.
 * @property {Card[]} [seen]
 * @property {number} [room]
 */
/**
 * @typedef {object} Draft
 * @property {string} mode "cards", "points" or "penalty".
 * @property {boolean} bySeat
 * @property {boolean} leftOver
 * @property {boolean} named
 * @property {DraftPile[]} piles
 * @property {number} open
 * @property {string[]} penalties By side, as typed.
 * @property {Record<string, string>} [other] By side, what is in the box for another number.
 * @property {boolean} [typeOver] Whether the next digit replaces the open pile's figure.
 * @property {boolean} [asSaved] Whether these are two piles of a saved deal, not yet typed over.
 * @property {boolean} [byRows] Whether two sides' penalties are entered a row each.
 * @property {Suit | null} [trump] In a correction.
 * @property {boolean} [low] Whether the sixes to nines are shown.
 * @property {boolean} [both] Whether both piles without owners are counted.
 * @property {string} [basis] The tricks that the piles were filled from.
 * @property {Pick<Draft, "bySeat" | "named" | "piles" | "open">} [aside] The other grouping.
 */

/** @type {() => DraftPile} */
const emptyPile = () => ({ cards: [], digits: "", done: false, trick: false });

/** @param {DraftPile} pile */
export const isEntered = (pile) => pile.done || pile.cards.length > 0 || pile.digits !== "";
/** @param {DraftPile} pile */
export const pointsOf = (pile) =>
  pile.digits ? Number(pile.digits) : cardPoints([...(pile.seen ?? []), ...pile.cards]);
/** @param {Draft} draft */
export const hasNoPiles = (draft) =>
  !draft.piles.some((pile) => isEntered(pile) && pile.room !== 0);
/** @param {Draft} draft */
export const isBlank = (draft) => hasNoPiles(draft) && !draft.penalties.some(Number);
/** @param {Draft} draft */
export const notEntered = (draft) => draft.piles.filter((pile) => !isEntered(pile));

/**
 * True if a stored draft has all that the screens read for this table, and no card twice.
 * @type {(draft: Draft, table: Table) => boolean}
 */
export function isWholeDraft(draft, table) {
  /** @param {Pick<Draft, "bySeat" | "piles" | "open">} grouping */
  function fits({ bySeat, piles, open }) {
    const cards = piles.flatMap((pile) => [...pile.cards, ...(pile.seen ?? [])]);
    return (
      piles.length === newDraft(table, "", bySeat).piles.length &&
      Number.isInteger(open) &&
      open in piles &&
      piles.every(({ digits }) => typeof digits === "string" && /^\d*$/.test(digits)) &&
      PACK.filter((card) => cards.includes(card)).length === cards.length
    );
  }
  return (
    ["cards", "points", "penalty"].includes(draft.mode) &&
    Array.isArray(draft.penalties) &&
    fits(draft) &&
    (!draft.aside || fits(draft.aside))
  );
}

/** @type {(table: Table, mode: string, bySeat?: boolean) => Draft} */
export function newDraft(table, mode, bySeat = false) {
  const leftOver = leftOverCards(table) > 0;
  const owners = bySeat ? table.players : sides(table);
  return {
    mode,
    bySeat,
    leftOver,
    named: owners > 2 || leftOver,
    piles: Array.from({ length: owners + Number(leftOver) }, emptyPile),
    // Left-over cards are quickest to count, and easiest to forget.
    open: leftOver ? owners : 0,
    penalties: bySide(table, () => "0"),
  };
}

/** @type {(table: Table, entry: Entry) => Draft} */
export function draftOf(table, entry) {
  if (entry.kind !== "deal") {
    const penalties = entry.kind === "penalty" ? entry.penalties.map(String) : [];
    return { ...newDraft(table, "penalty"), named: true, penalties };
  }
  const draft = { ...newDraft(table, "points", entry.piles.length > sides(table)), named: true };
  const stored = draft.leftOver ? [...entry.piles, entry.left_over ?? { points: 0 }] : entry.piles;
  draft.piles = stored.map((pile) => ({
    cards: [...(pile.cards ?? [])],
    digits: String(pile.points ?? ""),
    done: pile.cards?.length === 0,
    trick: Boolean(pile.took_trick),
  }));
  draft.asSaved = stored.length === 2;
  draft.low = stored.some((pile) => pile.cards?.some((card) => !worth(card)));
  openPile(draft, draft.piles.findIndex(isEntered));
  return draft;
}

/**
 * After a deal refereed to its end, each pile holds the cards `seen` in its tricks, and has `room`
 * for as many more as it took face down. If the tricks change, the draft begins again.
 * @type {(draft: Draft, table: Table, refereed?: RefereedDocument | null) => void}
 */
export function followTricks(draft, table, refereed) {
  const tricks = refereed?.over ? refereed : null;
  const basis = tricks ? JSON.stringify([tricks.seen, tricks.face_down]) : undefined;
  if (basis === draft.basis) return;
  draft.basis = basis;
  if (!tricks) {
    const rest = notEntered(draft).at(-1);
    draft.piles = draft.piles.map((pile) =>
      pile === rest
        ? emptyPile()
        : { ...emptyPile(), cards: [...(pile.seen ?? []), ...pile.cards], done: pile.done },
    );
    return;
  }
  Object.assign(draft, newDraft(table, "cards"), { named: true, aside: undefined });
  for (const [side, pile] of draft.piles.entries()) pile.seen = tricks.seen[side] ?? [];
  const anyUnseen = unplaced(draft).length > 0;
  for (const [side, pile] of draft.piles.entries()) {
    pile.room = anyUnseen ? (tricks.face_down[side] ?? leftOverCards(table)) : 0;
    pile.done = pile.room === 0;
  }
  if (draft.piles[draft.open].done) draft.open = nextOpen(draft);
}

/** @type {(pile: DraftPile, card: Card) => boolean} */
export const holds = (pile, card) =>
  pile.cards.includes(card) || Boolean(pile.seen?.includes(card));

/** @param {Draft} draft */
export const unplaced = (draft) =>
  PACK.filter((card) => worth(card) && !draft.piles.some((pile) => holds(pile, card)));

/**
 * The pile that would be left with more unseen cards than it took, or -1.
 * @param {Draft} draft
 */
export function overfull(draft) {
  const [last, another] = notEntered(draft);
  return last && !another && unplaced(draft).length > (last.room ?? Infinity)
    ? draft.piles.indexOf(last)
    : -1;
}

/** @type {(draft: Draft, index: number) => void} */
export function openPile(draft, index) {
  const pile = draft.piles[index];
  Object.assign(draft, { open: index, typeOver: true });
  if (isEntered(pile)) draft.mode = pile.digits ? "points" : "cards";
}

/**
 * Going back to the cards that were tapped puts aside the figure typed since.
 * @type {(draft: Draft, mode: string) => void}
 */
export function switchMode(draft, mode) {
  const pile = draft.piles[draft.open];
  if (mode === "cards" && pile.cards.length) pile.digits = "";
  Object.assign(draft, { mode, typeOver: true });
}

/**
 * A card is in one pile only, so a tap takes it from wherever it was.
 * @type {(draft: Draft, card: Card) => void}
 */
export function toggleCard(draft, card) {
  const pile = draft.piles[draft.open];
  const had = pile.cards.includes(card);
  for (const other of draft.piles) other.cards = other.cards.filter((each) => each !== card);
  if (!had) pile.cards.push(card);
  Object.assign(pile, { digits: "", done: false });
}

/** @type {(draft: Draft, key: string) => void} */
export function press(draft, key) {
  const pile = draft.piles[draft.open];
  const typed = (draft.typeOver ? "" : pile.digits) + key;
  // A new figure of two digits replaces one that is there: 15, 154, 45. Starting again any sooner
  // would be a guess, and a wrong guess could be saved.
  if (key === "back") pile.digits = pile.digits.slice(0, -1);
  else
    pile.digits = key === "120" ? key : String(Number(typed.length > 3 ? typed.slice(-2) : typed));
  // Of two piles that were saved as points, the other becomes the rest once one is corrected.
  if (draft.asSaved) Object.assign(draft.piles[1 - draft.open], { digits: "" });
  draft.asSaved = false;
  [pile.done, draft.typeOver] = [false, false];
}

/** @param {Draft} draft */
export function clearPile(draft) {
  const pile = draft.piles[draft.open];
  Object.assign(pile, emptyPile(), { done: pile.room === 0 });
}

/** @param {Draft} draft */
export function nextOpen(draft) {
  const order = draft.piles.map((_pile, step) => (draft.open + 1 + step) % draft.piles.length);
  return order.find((index) => !isEntered(draft.piles[index])) ?? draft.open;
}

/**
 * Takes the open pile as counted, even if it is empty, and opens the next that needs counting.
 * @param {Draft} draft
 */
export function finishPile(draft) {
  const pile = draft.piles[draft.open];
  if (!isEntered(pile))
    Object.assign(pile, draft.mode === "points" ? { digits: "0" } : { done: true });
  if (notEntered(draft).length > 1) openPile(draft, nextOpen(draft));
}

/**
 * The piles put aside come back on a second tap, so a stray one loses nothing.
 * @type {(draft: Draft, table: Table) => void}
 */
export function regroup(draft, table) {
  const { bySeat, named, piles, open, aside, penalties } = draft;
  const other = aside ?? newDraft(table, draft.mode, !bySeat);
  Object.assign(draft, other, { penalties, aside: { bySeat, named, piles, open } });
}

/**
 * The deal that the piles make. `side` gets the open pile, if the piles have no owners.
 * @param {Draft} draft
 * @returns {Deal}
 */
export function dealOf(draft, side = draft.open) {
  const oneLeft = notEntered(draft).length === 1;
  /** @type {Pile[]} */
  const piles = draft.piles.map((pile) => {
    if (pile.seen && (isEntered(pile) || oneLeft)) {
      return { cards: [...pile.seen, ...(isEntered(pile) ? pile.cards : unplaced(draft))] };
    }
    const trick = pile.trick && { took_trick: true };
    if (!isEntered(pile)) return { rest: true, ...trick };
    return {
      ...(pile.digits ? { points: Number(pile.digits) } : { cards: [...pile.cards] }),
      ...trick,
    };
  });
  if (!draft.named && side !== draft.open) piles.reverse();
  const left_over = draft.leftOver && piles.pop();
  return { kind: "deal", piles, ...(left_over && { left_over }) };
}
