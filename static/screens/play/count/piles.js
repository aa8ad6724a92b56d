// Counting by cards or points: the running sum, what the pile costs, and whose it is.

import { h, holdTaps, tap } from "../../../lib/dom.js";
import { initials, narrowNames, sideLabels } from "../../../lib/names.js";
import { _, ngettext } from "../../../lib/words.js";
import { PACK_POINTS } from "../../../rules/pack.js";
import { FREE_POINTS } from "../../../rules/scoring.js";
import { asSeated, sidesOf } from "../../../sync/matches.js";
import { address } from "../app/app.js";
import { explain } from "../app/refusals.js";
import * as drafts from "./draft.js";
import { finishNamed, finishUnnamed } from "./finish.js";
import { cardGrid, keypad } from "./pads.js";
import { tally } from "./tally.js";

/** @import { Actions, Child } from "../../../lib/dom.js" */
/** @import { Counter } from "./counter.js" */
/** @import { Owner } from "./pads.js" */
/** @import { Tally } from "./tally.js" */
/** @typedef {Counter & {counted: Tally, owners: Owner[]}} Counted */

/** @type {(counter: Counter) => Owner[]} */
function ownersOf({ draft, match, labels, correcting }) {
  if (!draft.named) {
    return [1, 2].map((number) => ({
      name: _("Pile %(number)s", { number }),
      mark: number,
      colour: "s8",
    }));
  }
  const seated = asSeated(match);
  const owners = draft.bySeat
    ? seated.players.map((name) => [name])
    : sidesOf(correcting ? match : seated);
  const marks = initials(
    owners.map(([first]) => first),
    2,
  );
  const found = sideLabels(owners, narrowNames).map((name, index) => ({
    name: marks[0] === "1" && !name.startsWith(`${index + 1}. `) ? `${index + 1}. ${name}` : name,
    mark: marks[index],
    colour: `s${index % labels.length}`,
  }));
  return draft.leftOver ? [...found, { name: _("Left over"), mark: "–", colour: "s8" }] : found;
}

/** @param {Counted} view */
function pileTabs({ draft, counted, owners, cost, labels }) {
  const bySides = draft.named && !draft.bySeat && !counted.miscount;
  const penalties = bySides ? cost(drafts.dealOf(draft)).penalties : labels.map(() => 0);
  const oneLeft = drafts.notEntered(draft).length === 1;
  const tab = (/** @type {Owner} */ { name, colour }, /** @type {number} */ index) => {
    const entered = drafts.isEntered(draft.piles[index]);
    return tap(
      `.${colour}`,
      ["pile", index],
      { "aria-pressed": index === draft.open },
      h("span", null, name),
      h(
        "b",
        null,
        entered || oneLeft
          ? counted.byPile[index]
          : `${drafts.pointsOf(draft.piles[index]) || ""}…`,
      ),
      penalties[index] > 0 && h("i", null, ` +${penalties[index]}`),
      !entered && oneLeft && h("small", null, ` ${_("rest")}`),
    );
  };
  return h(
    `div.piles.of-${owners.length}`,
    { hidden: !draft.named && !draft.both },
    owners.map(tab),
  );
}

/**
 * What is wrong with the piles, if anything is.
 * @param {Counted} view
 */
function complaint({ draft, counted: { miscount, number }, owners }) {
  const full = drafts.overfull(draft);
  if (full < 0) return miscount && miscount !== "two_rests" && explain(miscount, number);
  return ngettext(
    "%(name)s took only %(num)s card face down. Place more in the other piles.",
    "%(name)s took only %(num)s cards face down. Place more in the other piles.",
    draft.piles[full].room ?? 0,
    { name: owners[full].name },
  );
}

/** @param {Counted} view */
function progress({ draft, counted }) {
  const pile = draft.piles[draft.open];
  if (draft.basis) {
    const room = (pile.room ?? 0) - pile.cards.length;
    return _("%(unseen)s to place, room for %(room)s", {
      unseen: drafts.unplaced(draft).length,
      room,
    });
  }
  if (!draft.named && !draft.both) {
    return _("The other pile has %(points)s.", { points: PACK_POINTS - drafts.pointsOf(pile) });
  }
  if (counted.miscount)
    return ngettext("%(num)s point left", "%(num)s points left", PACK_POINTS - counted.number);
  return drafts.notEntered(draft).length ? _("The last pile is the rest") : _("All 120 are here");
}

/** @param {Counted} view */
function runningSum(view) {
  const { draft, owners } = view;
  const [pile, wrong] = [draft.piles[draft.open], complaint(view)];
  const hint =
    draft.mode === "cards" ? _("Tap the cards in one pile.") : _("Type one pile's points.");
  const typeOver = draft.mode === "points" && draft.typeOver && drafts.isEntered(pile);
  return h(
    "div.row.sum",
    { "aria-live": "polite" },
    h(`b.${typeOver ? "selected" : ""}`, null, drafts.pointsOf(pile)),
    h(
      "p.grow",
      null,
      !wrong && (draft.named ? h("span", null, owners[draft.open].name) : hint),
      h(`small.${wrong ? "wrong" : ""}`, null, wrong || progress(view)),
    ),
  );
}

/**
 * What a side's pile costs, by its points.
 * @param {Counted} view
 */
function scale({ draft, match, labels, factor }) {
  if (draft.bySeat || draft.open >= labels.length) return null;
  const { safe_points: safe, free, scale: dues } = match.state.rules;
  const pile = draft.piles[draft.open];
  // Among more sides, whether the most points go free depends on the other piles.
  const freeFrom = free === "top" && (labels.length > 2 || draft.leftOver) ? Infinity : FREE_POINTS;
  const steps = [
    [0, dues[2]],
    [2, dues[1]],
    [safe, dues[0]],
    [freeFrom, 0],
  ].filter(([from], at, all) => from < (all[at + 1]?.[0] ?? Infinity));
  const points = drafts.pointsOf(pile) || (pile.trick ? 2 : 0);
  const reached = drafts.isEntered(pile) ? steps.findLast(([from]) => points >= from) : null;
  return h(
    "div.scale",
    { "aria-hidden": true },
    steps.map((step) => {
      const penalty = step[1] * factor;
      return h(
        `p.${step === reached ? "reached" : ""}`,
        null,
        h("b", null, penalty && `+${penalty}`),
        h("small", null, step[0]),
      );
    }),
  );
}

/**
 * Asks whether a pile of no points took a trick, where that matters.
 * @param {Counted} view
 */
function tricks({ draft, match, counted, owners }) {
  if (match.state.rules.six_for !== "no_tricks" || draft.basis) return null;
  return draft.piles.map((pile, index) => {
    const known = index === draft.open || (!counted.miscount && !drafts.isEntered(pile));
    const points = counted.miscount ? drafts.pointsOf(pile) : counted.byPile[index];
    const label = draft.named
      ? _("%(name)s took a trick", { name: owners[index].name })
      : _("0 points, but took a trick");
    const leftOver = draft.leftOver && index === draft.piles.length - 1;
    if (!known || points || pile.cards.length || leftOver) return null;
    return tap(
      ".link.quiet",
      ["trick", index],
      { "aria-pressed": pile.trick },
      `${pile.trick ? "☑" : "☐"}\ufe0e ${label}`,
    );
  });
}

/** @type {(counter: Counter) => Child} */
export function pilesView(counter) {
  const { draft, match } = counter;
  const view = {
    ...counter,
    counted: tally(drafts.dealOf(draft), match.state.table),
    owners: ownersOf(counter),
  };
  return [
    pileTabs(view),
    runningSum(view),
    scale(view),
    draft.mode === "cards" ? cardGrid(draft, view.owners) : keypad(),
    h("div.extras", null, tricks(view)),
    draft.named ? finishNamed(view) : finishUnnamed(view),
  ];
}

/**
 * The rarer things to do with piles, for the counter's menu.
 * @type {(counter: Counter) => Child[]}
 */
export function pilesMenu({ draft, match }) {
  /** @type {(action: string, label: string) => HTMLElement} */
  const item = (action, label) => tap("", [action], null, label);
  const clear = item("clear", _("Clear this pile"));
  if (draft.basis)
    return [clear, h("a", { href: address({ screen: "follow" }) }, _("To the tricks"))];
  return [
    clear,
    !draft.named &&
      !draft.both &&
      !drafts.hasNoPiles(draft) &&
      item("both", _("Count the other pile too")),
    match.state.table.teams &&
      item("bySeat", draft.bySeat ? _("A pile a team") : _("A pile a player")),
    draft.mode === "cards" && item("low", draft.low ? _("Hide 6 to 9") : _("Show 6 to 9")),
  ];
}

/** @type {(counter: Counter) => Actions} */
export const pileActions = ({ draft, match, save }) => ({
  card: (card) => drafts.toggleCard(draft, card),
  key: (key) => drafts.press(draft, key),
  clear: () => drafts.clearPile(draft),
  next() {
    holdTaps("stepping");
    drafts.finishPile(draft);
  },
  pile: (index) => drafts.openPile(draft, Number(index)),
  low: () => (draft.low = !draft.low),
  trick: (index) => (draft.piles[Number(index)].trick = !draft.piles[Number(index)].trick),
  both: () => Object.assign(draft, { both: true, open: 1 - draft.open }),
  bySeat: () => drafts.regroup(draft, match.state.table),
  save: (side) => save(drafts.dealOf(draft, side ? Number(side) : undefined)),
});
