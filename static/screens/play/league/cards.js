// A match in a list: its sides and their totals. templates/play/match_cards.html draws the same.

import { h, icon } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { dayAndTime } from "../app/dates.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { MatchSummary } from "../../../sync/leagues.js" */

const goatSign = () => h("span", { role: "img", "aria-label": _("Goat") }, icon("goat"));

/**
 * The `label` above the sides is the match's date and time, unless another is given.
 * @type {(match: MatchSummary, href?: string, note?: Child, label?: Child) => HTMLElement}
 */
export const matchCard = ({ started_at, sides, totals, target, untimed }, href, note, label) =>
  h(
    `${href ? "a" : "div"}.panel.match`,
    { href },
    label ?? (!untimed && h("small", null, dayAndTime(started_at))),
    h(
      "span.scores",
      null,
      sides.map((names, side) =>
        h(
          "span",
          null,
          h("span", null, names.join(" + "), totals[side] >= target && [" ", goatSign()]),
          " ",
          h("b", null, totals[side]),
        ),
      ),
    ),
    note,
  );
