// A match in a list: its sides and their totals.

import { h } from "../../../lib/dom.js";
import { sideLabels } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { MatchSummary } from "../../../sync/leagues.js" */

/** @param {string | number} moment */
export const dayAndTime = (moment) =>
  new Date(moment).toLocaleString(document.documentElement.lang, {
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });

/** @type {(match: MatchSummary, href?: string, note?: Child, number?: number) => HTMLElement} */
export const matchCard = ({ started_at, sides, totals, target, untimed }, href, note, number) =>
  h(
    `${href ? "a" : "div"}.panel.match`,
    { href },
    number
      ? h("b", null, _("Table %(number)s", { number }))
      : !untimed && h("small", null, dayAndTime(started_at)),
    h(
      "span.scores",
      null,
      sideLabels(sides).map((name, side) =>
        h(
          "span",
          null,
          h("span", null, name, totals[side] >= target && " 🐐"),
          " ",
          h("b", null, totals[side]),
        ),
      ),
    ),
    note,
  );
