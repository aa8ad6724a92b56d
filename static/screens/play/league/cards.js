// A match in a list: its sides and their totals. templates/play/match_cards.html draws the same.

import { h, icon } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { locale } from "../app/language.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { MatchSummary } from "../../../sync/leagues.js" */

/**
 * Returns the date in the reader's language, with its year unless that is this year.
 * @type {(moment: string | number, parts: Intl.DateTimeFormatOptions) => string}
 */
function dated(moment, parts) {
  const date = new Date(moment);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleString(locale(), { day: "numeric", year, ...parts });
}

/** @type {Intl.DateTimeFormatOptions} */
const TIME = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };

/** @param {string | number} moment */
export const day = (moment) => dated(moment, { month: "long" });
/** @param {string | number} moment */
export const dayAndTime = (moment) => dated(moment, { month: "short", ...TIME });
/** @param {string} moment */
export const timeOf = (moment) => new Date(moment).toLocaleTimeString(locale(), TIME);
/** @param {{started_at: string, untimed?: boolean}} match */
export const whenPlayed = ({ started_at, untimed }) => (untimed ? day : dayAndTime)(started_at);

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
