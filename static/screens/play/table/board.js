// Each side's total, to be read from across the table.

import { h } from "../../../lib/dom.js";
import { narrowNames, shortNames } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { lines, sheet } from "../../../rules/match.js";
import { FREE_POINTS } from "../../../rules/scoring.js";
import { ofSide } from "../../../rules/table.js";
import { asSeated } from "../../../sync/matches.js";
import { featOf } from "./sheet.js";

/** @import { MatchState } from "../../../rules/match.js" */
/** @import { Match } from "../../../sync/matches.js" */

/**
 * The least that a side can pay for losing the deal in play.
 * @param {MatchState} state
 */
function leastPenalty(state) {
  const { scale, safe_points } = state.rules;
  return scale[safe_points < FREE_POINTS ? 0 : 1] * (sheet(state).next_doubled ? 2 : 1);
}

/** @param {Match} match */
export function board(match) {
  const { players, state } = match;
  const [{ totals }, { target }] = [sheet(state).outcome, state.rules];
  // Two and four sides stand two in a row, and any others three.
  const shorten = [2, 4].includes(totals.length) ? shortNames : narrowNames;
  const [began, names] = [players, asSeated(match).players].map(shorten);
  // Each name has its own line here, so one that is too long may as well break at its space.
  const shown = names.map((name, seat) => {
    const before = name !== began[seat] && h("small", null, `⇄ ${began[seat]} `);
    return h("span", null, name.replace("\u00a0", " "), " ", before);
  });
  const last = lines(state).at(-1);
  const feat = last && featOf(state, last.entry);
  /** @type {(total: number, side: number) => HTMLElement} */
  function card(total, side) {
    const near = total + leastPenalty(state) >= target;
    return h(
      `div.panel.side.s${side}.${near ? "near" : ""}`,
      null,
      h("h2", null, ofSide(state.table, side, shown)),
      h(`p.${Math.max(...totals) > 99 ? "hundreds" : ""}`, null, h("b", null, total)),
      feat?.sides.includes(side) && h("small.feat", null, feat.name),
      near && h("small.warning", null, _("One deal from the goat")),
      h("progress", { max: target, value: total, "aria-hidden": true }),
    );
  }
  const long = names.some((name) => name.length > 9) ? "long" : "";
  return h(`div.board.of-${Math.min(totals.length, 5)}.${long}`, null, totals.map(card));
}
