// The ways to finish a match before anyone is the goat, and whether each of them counts.

import { h, tap } from "../../../lib/dom.js";
import { sideLabels } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { lines, status } from "../../../rules/match.js";
import { asSeated, sidesOf } from "../../../sync/matches.js";
import { newId } from "../../../sync/storage.js";
import { backToTable } from "../app/app.js";
import { back, backBar } from "../app/parts.js";
import { tryChange } from "../app/refusals.js";
import { totalsOf } from "./sheet.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { Action } from "../../../rules/actions.js" */
/** @import { AtTable, Screen } from "../app/app.js" */

/** @type {(verdict: string, why: string, buttons: Child) => HTMLElement} */
const way = (verdict, why, buttons) =>
  h("section.panel.stack", null, h("p", null, h("b", null, verdict), " ", why), buttons);

/** @type {(at: AtTable) => Screen | null} */
export function finishing({ match }) {
  if (status(match.state) !== "playing") return null;
  const begun = lines(match.state).some(({ entry }) => entry.kind !== "substitute");
  /** @param {Action} action */
  const finish = (action) => tryChange(match, action) && backToTable();
  const concede = match.state.table.teams ? _("We concede") : _("I concede");
  const conceding = sideLabels(sidesOf(asSeated(match))).map((names, side) =>
    tap(".button", ["concede", side], null, concede, h("small", null, names)),
  );
  const title = _("Finish the match");
  return {
    title,
    top: backBar(title),
    look: "lower",
    body: [
      way(
        _("Does not count."),
        _("It can be resumed later."),
        tap(".button", ["abandon"], null, _("Abandon the match")),
      ),
      way(
        _("Counts."),
        _("The side that concedes is the goat."),
        h("div.conceding", null, conceding),
      ),
      begun &&
        way(
          _("Counts."),
          _("The lowest total wins, and nobody is the goat."),
          tap(
            ".button",
            ["end"],
            null,
            _("End the match as it stands"),
            h("small", null, totalsOf(match, false)),
          ),
        ),
    ],
    actions: {
      back,
      end: () => finish({ type: "AddLine", id: newId(), entry: { kind: "end" } }),
      concede: (side) =>
        finish({
          type: "AddLine",
          id: newId(),
          entry: { kind: "fine", side: Number(side), note: "", concede: true },
        }),
      abandon: () => finish({ type: "SetAbandoned", abandoned: true }),
    },
  };
}
