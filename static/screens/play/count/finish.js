// The counter's last buttons, which say who would pay what before anything is saved.

import { h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { scoreSheet } from "../../../rules/sheet.js";
import { entryOf, tableOf } from "../../../sync/documents.js";
import * as entries from "./entry.js";

/** @import { View } from "./counter.js" */

/** @type {(view: View, side?: number) => {penalties: number[], totals: number[]}} */
export function preview({ entry, match, before }, side) {
  const sheet = scoreSheet(
    [...before.map(entryOf), { kind: "deal", ...entries.dealOf(entry, side) }],
    tableOf(match),
    match.rules,
  );
  return { penalties: sheet.lines[before.length].penalties, totals: sheet.outcome.totals };
}

/** @type {(view: View, side?: number) => string} */
function whoPays(view, side) {
  const { penalties, totals } = preview(view, side);
  const payers = penalties.flatMap((penalty, payer) => (penalty ? [payer] : []));
  if (!payers.length) return _("nobody pays");
  /** @param {number} payer */
  const name = (payer) => view.match.sides[payer].join(" + ");
  if (payers.length > 3) return _("with the penalties shown above");
  if (payers.length > 1)
    return payers.map((payer) => `${name(payer)} +${penalties[payer]}`).join(", ");
  const [payer] = payers;
  const values = { name: name(payer), penalty: penalties[payer], total: totals[payer] };
  const goat = totals[payer] >= view.match.rules.target ? " 🐐" : "";
  if (payer === side) return _("pay %(penalty)s, making %(total)s", values) + goat;
  return _("%(name)s: +%(penalty)s, making %(total)s", values) + goat;
}

/** @param {View} view */
export function finishUnnamed(view) {
  const { entry, match, counted } = view;
  const points = counted.byPile[entry.open];
  return h(
    `div.finish.whose.${entries.isBlank(entry) ? "blank" : ""}`,
    null,
    match.sides.map((names, side) =>
      tap(
        `.button.main.s${side}`,
        ["save", side],
        { disabled: Boolean(counted.miscount) },
        h("span", null, names.join(" + ")),
        h("span", null, _("took these %(points)s", { points })),
        !counted.miscount && h("small", null, whoPays(view, side)),
      ),
    ),
  );
}

/** @param {View} view */
export function finishNamed(view) {
  const { entry, counted, owners } = view;
  if (counted.miscount !== "two_rests") {
    const pays =
      !counted.miscount && entries.overfull(entry) < 0 && h("small", null, whoPays(view));
    return h(
      "div.finish",
      null,
      tap(".button.main", ["save"], { disabled: !pays }, _("Save the deal"), pays),
    );
  }
  const label =
    entries.isEntered(entry.piles[entry.open]) || entry.basis
      ? `${_("Next: %(name)s", { name: owners[entries.nextOpen(entry) ?? entry.open].name })} ›`
      : _("%(name)s: no points", { name: owners[entry.open].name });
  return h("div.finish", null, tap(".button", ["next"], null, label));
}
