// A deal by its penalties alone, for a table that has counted in its head.

import { h, holdTaps, tap } from "../../../lib/dom.js";
import { sizeFor } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { FREE_POINTS } from "../../../rules/scoring.js";
import { MAX_FINE } from "../../../rules/sheet.js";
import { input } from "../app/parts.js";

/** @import { Actions, Child } from "../../../lib/dom.js" */
/** @import { Entry } from "../../../rules/sheet.js" */
/** @import { Counter } from "./counter.js" */

/**
 * The deal that the rows make, if they make one.
 * @type {(typed: string[]) => Entry | null}
 */
function dealOf(typed) {
  const penalties = typed.map((text) => (/^\d*$/.test(text.trim()) ? Number(text) : NaN));
  const whole = penalties.some(Boolean) && penalties.every((due) => due <= MAX_FINE);
  return whole ? { kind: "penalty", penalties } : null;
}

/** @param {Counter} counter */
function twoSides({ match, labels, before, factor }) {
  const { safe_points: safe, six_for, target, scale } = match.state.rules;
  const when = [
    _("%(least)s to %(most)s", { least: safe, most: FREE_POINTS - 1 }),
    _("under %(points)s", { points: safe }),
    six_for === "no_tricks" ? _("no trick") : _("nothing"),
  ];
  const column = (/** @type {string} */ label, /** @type {number} */ side) =>
    h(
      `div.payer.s${side}`,
      { role: "group", "aria-label": label },
      h(
        "p",
        null,
        h("b", null, label),
        h("small", null, _("%(total)s of %(target)s", { total: before[side], target })),
      ),
      scale.map((/** @type {number} */ due, /** @type {number} */ at) =>
        tap(
          ".button",
          ["pay", `${side} ${due}`],
          { hidden: !at && safe >= FREE_POINTS },
          h("b", null, `+${due * factor}`),
          h("small", null, when[at]),
        ),
      ),
    );
  return [
    h(`div.finish.${sizeFor(labels)}`, null, labels.map(column)),
    h(
      "div.row.finish",
      null,
      tap(".button", ["tie"], null, _("Eggs!"), h("small", null, "60 : 60")),
      tap(".button", ["byRows"], null, _("Another number")),
    ),
  ];
}

/** @param {Counter} counter */
function rows({ draft, match, labels, factor, preview }) {
  const row = (/** @type {string} */ label, /** @type {number} */ side) => {
    const typed = draft.penalties[side];
    const usual = [...new Set([0, ...match.state.rules.scale])].map(String);
    return h(
      `div.payer-row.s${side}`,
      { role: "group", "aria-label": label },
      h("b", null, label),
      usual.map((due) =>
        tap(".button", ["due", `${side} ${due}`], { "aria-pressed": due === typed }, due),
      ),
      input(`${side}`, {
        value: draft.other?.[side] ?? (usual.includes(typed) ? "" : typed),
        inputmode: "numeric",
        maxlength: 2,
        placeholder: "…",
        "aria-label": _("Another number"),
      }),
    );
  };
  const deal = dealOf(draft.penalties);
  const hint = deal
    ? preview(deal)
    : draft.penalties.some((text) => Number(text) !== 0) &&
      _("A penalty is a whole number from 1 to 60.");
  return [
    factor > 1 && h("p.dim", null, _("These will be doubled.")),
    labels.map(row),
    h(
      "div.finish",
      null,
      tap(
        ".button.main",
        ["save"],
        { disabled: !deal },
        _("Save the deal"),
        hint && h("small", null, hint),
      ),
    ),
  ];
}

/** @type {(counter: Counter) => Child} */
export function penaltiesView(counter) {
  const { draft, labels, number, correcting } = counter;
  const byRows = labels.length > 2 || draft.byRows || correcting;
  return [
    h("h2.question", null, h("small", null, _("Deal %(number)s", { number })), _("Who pays?")),
    byRows ? rows(counter) : twoSides(counter),
  ];
}

/** @type {(counter: Counter, side: string, text: string) => void} */
export function typePenalty({ draft }, side, text) {
  draft.penalties[Number(side)] = text || "0";
  draft.other = { ...draft.other, [side]: text };
}

/** @type {(counter: Counter) => Actions} */
export const penaltyActions = ({ draft, save }) => ({
  pay(choice) {
    const [side, due] = choice.split(" ").map(Number);
    save({ kind: "penalty", penalties: side ? [0, due] : [due, 0] });
  },
  tie: () => save({ kind: "deal", piles: [{ points: 60 }, { points: 60 }] }),
  byRows() {
    draft.byRows = true;
    holdTaps("stepping");
  },
  due(choice) {
    const [side, due] = choice.split(" ");
    draft.penalties[Number(side)] = due;
    draft.other = { ...draft.other, [side]: "" };
  },
  save() {
    const deal = dealOf(draft.penalties);
    if (deal) save(deal);
  },
});
