// The counter's last buttons, which say who would pay what before anything is saved.

import { h, tap } from "../../../lib/dom.js";
import { sizeFor } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import * as drafts from "./draft.js";

/** @import { Counted } from "./piles.js" */

/** @param {Counted} view */
export function finishUnnamed({ draft, counted, labels, cost, match }) {
  const blank = drafts.hasNoPiles(draft);
  /** @param {number} side */
  function result(side) {
    const { penalties, totals } = cost(drafts.dealOf(draft, side));
    const goat = Math.max(...totals) >= match.state.rules.target ? " 🐐" : "";
    const [points, ours, theirs] = [
      drafts.pointsOf(draft.piles[draft.open]),
      penalties[side],
      penalties[1 - side],
    ];
    const due = { points, penalty: ours || theirs };
    if (ours && theirs) return _("%(points)s ours: +%(penalty)s to both", due) + goat;
    if (ours) return _("%(points)s ours: +%(penalty)s to us", due) + goat;
    if (theirs) return _("%(points)s ours: +%(penalty)s to them", due) + goat;
    return _("%(points)s ours: eggs!", due);
  }
  const whose = labels.map((label, side) =>
    tap(
      `.button.owner.s${side}`,
      ["save", side],
      { disabled: Boolean(counted.miscount) },
      h("span", null, label),
      h("small", null, counted.miscount ? "…" : result(side)),
    ),
  );
  // An empty pile is a real result, but never the one that a stray tap should save.
  const ask =
    blank && draft.mode === "cards"
      ? tap(".link.quiet", ["next"], null, _("This pile has no points"))
      : h("p", null, _("Whose pile is it?"));
  return h(`div.finish.whose.${sizeFor(labels)}`, null, ask, whose);
}

/** @param {Counted} view */
export function finishNamed({ draft, counted, owners, preview }) {
  if (counted.miscount !== "two_rests") {
    const ready = !counted.miscount && drafts.overfull(draft) < 0;
    const result = ready && h("small", null, preview(drafts.dealOf(draft)));
    return h(
      "div.finish",
      null,
      tap(".button.main", ["save"], { disabled: !ready }, _("Save the deal"), result),
    );
  }
  const label =
    drafts.isEntered(draft.piles[draft.open]) || draft.basis
      ? `${_("Next: %(name)s", { name: owners[drafts.nextOpen(draft)].name })} ›`
      : _("%(name)s: no points", { name: owners[draft.open].name });
  return h("div.finish", null, tap(".button", ["next"], null, label));
}
