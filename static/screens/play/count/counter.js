// The counting screen: a grid of cards or a keypad, the running sum, and the penalties to come.

import { sign, suitButtons } from "../../../lib/cards.js";
import { draw, find, h, holdTaps, onTap, tap } from "../../../lib/dom.js";
import { _, ngettext } from "../../../lib/words.js";
import { PACK_POINTS } from "../../../rules/pack.js";
import { tableOf } from "../../../sync/documents.js";
import * as entries from "./entry.js";
import { finishNamed, finishUnnamed, preview } from "./finish.js";
import { cardGrid, keypad } from "./pads.js";
import { tally } from "./tally.js";

/** @import { Actions, Child } from "../../../lib/dom.js" */
/** @import { LineDocument, MatchDocument, Piles } from "../../../sync/documents.js" */
/** @import { Entry, EntryPile, Mode, Owner } from "./entry.js" */
/** @import { Tally } from "./tally.js" */
/**
 * @typedef {object} Page
 * @property {() => Entry} entry Asked for only while the counter is shown, as is the match.
 * @property {() => MatchDocument} match
 * @property {() => void} changed
 * @property {(deal: Piles) => unknown} save
 * @property {Actions & {close: () => void}} actions
 */
/**
 * @typedef {object} Shown
 * @property {Entry} entry
 * @property {MatchDocument} match
 * @property {LineDocument[]} before
 * @property {number} number
 * @property {Child} notice
 * @property {boolean} [chooseTrump]
 */
/** @typedef {Shown & {counted: Tally, owners: Owner[]}} View */

const root = find("#counter", HTMLElement);

/**
 * `page` gives the entry and its match, and is told of each change, of saving and of closing.
 * @param {Page} page
 */
export function mountCounter(page) {
  /** @type {(change: (entry: Entry, value: string) => unknown) => (value: string) => void} */
  const edit = (change) => (value) => {
    change(page.entry(), value);
    page.changed();
  };
  const actions = {
    card: edit(entries.toggleCard),
    key: edit(entries.press),
    clear: edit(entries.clearPile),
    next() {
      holdTaps("stepping");
      edit(entries.finishPile)("");
    },
    pile: edit((entry, index) => entries.openPile(entry, Number(index))),
    mode: edit((entry, mode) => (entry.mode = /** @type {Mode} */ (mode))),
    low: edit((entry) => (entry.low = !entry.low)),
    trump: edit((entry, suit) => (entry.trump = entry.trump === suit ? null : suit)),
    trick: edit((entry, index) => {
      const pile = entry.piles[Number(index)];
      pile.trick = !pile.trick;
    }),
    both: edit((entry) => Object.assign(entry, { both: true, open: 1 - entry.open })),
    bySeat: edit((entry) => regroup(entry, page.match())),
    save: (/** @type {string} */ side) => page.save(entries.dealOf(page.entry(), Number(side))),
    ...page.actions,
  };
  onTap(root, actions);
  document.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    if (root.hidden || ctrlKey || metaKey || altKey) return;
    if (key === "Escape") actions.close();
    else if (page.entry().mode !== "points") return;
    else if (/^\d$/.test(key)) actions.key(key);
    else if (key === "Backspace") actions.key("back");
  });
}

/**
 * The piles put aside come back on a second tap, so a stray one loses nothing.
 * @type {(entry: Entry, match: MatchDocument) => void}
 */
function regroup(entry, match) {
  const { bySeat, named, piles, open, aside } = entry;
  Object.assign(entry, aside ?? entries.newEntry(match, entry.mode, !bySeat), {
    aside: { bySeat, named, piles, open },
  });
}

/**
 * `before` are the lines above this deal, which decide its doubling and the totals to show.
 * @param {Shown | null} shown
 */
export function showCounter(shown) {
  const wasHidden = root.hidden;
  root.hidden = !shown;
  document.body.classList.toggle("counting", Boolean(shown));
  if (!shown) return;
  const { entry, match, number, notice, chooseTrump } = shown;
  const counted = tally(entries.dealOf(entry), tableOf(match));
  const view = { ...shown, counted, owners: owners(entry, match) };
  const trump = entry.trump && !match.hide_trump && !chooseTrump ? ` · ${sign(entry.trump)}` : "";
  draw(
    root,
    h(
      "div.row",
      null,
      tap(".link.back", ["close"], { "aria-label": _("Back") }, "‹"),
      h("h2.grow", { tabindex: -1 }, _("Deal %(number)s", { number }) + trump),
      h(
        "div.segments",
        { hidden: Boolean(entry.basis) },
        tap("", ["mode", "cards"], { "aria-pressed": entry.mode === "cards" }, _("Cards")),
        tap("", ["mode", "points"], { "aria-pressed": entry.mode === "points" }, _("Points")),
      ),
    ),
    h(
      "div.stack",
      { hidden: !notice && !chooseTrump },
      notice,
      chooseTrump && suitButtons(entry.trump, "slim"),
    ),
    pileTabs(view),
    runningSum(view),
    entry.mode === "cards" ? cardGrid(view) : keypad(),
    extras(view),
    entry.named ? finishNamed(view) : finishUnnamed(view),
  );
  if (wasHidden) {
    root.querySelector("h2")?.focus({ preventScroll: true });
    holdTaps("opening", 1000);
  }
}

/** @type {(entry: Entry, match: MatchDocument) => Owner[]} */
function owners(entry, match) {
  if (!entry.named)
    return [1, 2].map((number) => ({
      name: _("Pile %(number)s", { number }),
      mark: number,
      colour: "s8",
    }));
  const names = entry.bySeat
    ? match.seats.map((seat) => seat.name)
    : match.sides.map((side) => side.join(" + "));
  const initials = names.map((name) => [...name].slice(0, 2).join(""));
  const numbered = new Set(initials).size < names.length;
  const found = names.map((name, index) => ({
    name: numbered ? `${index + 1}. ${name}` : name,
    mark: numbered ? index + 1 : initials[index],
    colour: `s${index % match.sides.length}`,
  }));
  return entry.leftOver ? [...found, { name: _("Left over"), mark: "–", colour: "s8" }] : found;
}

/** @param {View} view */
function pileTabs(view) {
  const { entry, counted } = view;
  const penalties =
    entry.named && !entry.bySeat && !counted.miscount ? preview(view).penalties : [];
  const oneLeft = entry.piles.filter((pile) => !entries.isEntered(pile)).length === 1;
  return h(
    `div.piles.of-${entry.piles.length}`,
    { hidden: !entry.named && !entry.both },
    view.owners.map(({ name, colour }, index) => {
      const entered = entries.isEntered(entry.piles[index]);
      return tap(
        `.${colour}`,
        ["pile", index],
        { "aria-pressed": index === entry.open },
        h("span", null, name),
        h(
          "b",
          null,
          entered || oneLeft
            ? counted.byPile[index]
            : `${entries.pointsOf(entry.piles[index]) || ""}…`,
        ),
        penalties[index] > 0 && h("i", null, ` +${penalties[index]}`),
        !entered && oneLeft && h("small", null, ` ${_("rest")}`),
      );
    }),
  );
}

/** @param {Tally} counted */
function complaint(counted) {
  if (!counted.miscount) return null;
  const { miscount, number } = counted;
  if (miscount === "pile_of_one") return _("No cards add up to 1. Count again.");
  if (miscount === "too_much_left_over")
    return _("What is left over can make at most %(most)s.", { most: number });
  if (miscount !== "wrong_sum") return null;
  const gap = Math.abs(PACK_POINTS - number);
  return number < PACK_POINTS
    ? ngettext(
        "These make %(sum)s: %(num)s point is missing.",
        "These make %(sum)s: %(num)s points are missing.",
        gap,
        { sum: number },
      )
    : ngettext(
        "These make %(sum)s: %(num)s point too many.",
        "These make %(sum)s: %(num)s points too many.",
        gap,
        { sum: number },
      );
}

/** @param {View} view */
function runningSum({ entry, counted, owners }) {
  const pile = entry.piles[entry.open];
  const full = entries.overfull(entry);
  const wrong =
    full < 0
      ? complaint(counted)
      : ngettext(
          "%(name)s took only %(num)s card face down. Place more in the other piles.",
          "%(name)s took only %(num)s cards face down. Place more in the other piles.",
          entry.piles[full].room ?? 0,
          { name: owners[full].name },
        );
  const others = counted.miscount === "two_rests" ? PACK_POINTS - counted.number : null;
  let remark = _("All 120 are here");
  if (wrong) remark = wrong;
  else if (entry.basis) {
    const room = (pile.room ?? 0) - pile.cards.length;
    remark = _("%(unseen)s to place, room for %(room)s", {
      unseen: entries.unplaced(entry).length,
      room,
    });
  } else if (others !== null) remark = _("%(points)s still to place", { points: others });
  else if (!entry.named && !entry.both)
    remark = _("the other has %(points)s", { points: counted.byPile[1 - entry.open] });
  else if (!entry.piles.every(entries.isEntered)) remark = _("The last pile is the rest");
  return h(
    "div.panel.row.sum",
    null,
    h("b", { "aria-live": "polite" }, entries.pointsOf(pile)),
    h(
      "p.grow",
      { "aria-live": "polite" },
      !wrong && h("span", null, entry.named ? owners[entry.open].name : _("in this pile")),
      h(`small.${wrong ? "wrong" : ""}`, null, remark),
    ),
    tap(".link.quiet", ["clear"], null, _("Clear")),
  );
}

/** @param {View} view */
function extras({ entry, match, counted, owners }) {
  if (entry.basis)
    return h(
      "div.extras",
      null,
      h("a.link.quiet", { href: `${match.url}/referee` }, _("To the tricks")),
    );
  /** @type {(action: string, label: string) => HTMLElement} */
  const link = (action, label) => tap(".link.quiet", [action], null, label);
  /** @param {number} index */
  const known = (index) =>
    index === entry.open || (!counted.miscount && !entries.isEntered(entry.piles[index]));
  /** @type {(pile: EntryPile, index: number) => boolean} */
  const inDoubt = (pile, index) =>
    match.rules.six_for === "no_tricks" &&
    !(entry.leftOver && index === entry.piles.length - 1) &&
    known(index) &&
    !pile.cards.length &&
    (counted.miscount ? entries.pointsOf(pile) : counted.byPile[index]) === 0;
  const tricks = entry.piles.map(
    (pile, index) =>
      inDoubt(pile, index) &&
      tap(
        ".link.quiet",
        ["trick", index],
        { "aria-pressed": pile.trick },
        `${pile.trick ? "☑" : "☐"}\ufe0e `,
        entry.named
          ? _("%(name)s took a trick", { name: owners[index].name })
          : _("0 points, but took a trick"),
      ),
  );
  return h(
    "div.extras",
    null,
    tricks,
    !entry.named &&
      !entry.both &&
      !entries.isBlank(entry) &&
      link("both", _("Count the other pile too")),
    match.teams &&
      (entry.named || entries.isBlank(entry)) &&
      link("bySeat", entry.bySeat ? _("A pile a team") : _("A pile a player")),
    entry.mode === "cards" && link("low", entry.low ? _("Hide 6 to 9") : _("Show 6 to 9")),
  );
}
