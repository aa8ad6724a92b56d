// The top of the site's League tab: the period, and its two lists.

import { h } from "../../../lib/dom.js";
import { _, ngettext } from "../../../lib/words.js";
import { eveningAt, matchesOf } from "../../../sync/site/careers.js";
import { address, param } from "../app/app.js";
import { day } from "../app/dates.js";
import { locale } from "../app/language.js";

/** Returns the period in the address: "2026", "2026-10", an evening's date, or "" for all time. */
export function chosenPeriod() {
  const period = param("period") ?? "";
  return /^\d{4}(-\d\d){0,2}$/.test(period) && !Number.isNaN(Date.parse(period)) ? period : "";
}

/** @param {string} period */
export function periodTitle(period) {
  const today = eveningAt(Date.now());
  const [year, month, date] = period.split("-");
  if (!month) return year || _("All time");
  if (date) return period === today ? _("Today") : day(`${period}T12:00`);
  const name = new Date(`${period}-15T12:00`).toLocaleString(locale(), {
    month: "long",
  });
  return `${name[0].toUpperCase()}${name.slice(1)} ${today.startsWith(year) ? "" : year}`.trim();
}

/** Returns today, the months of the year in view, the years and all time, the latest first. */
function periods() {
  const today = eveningAt(Date.now());
  const evenings = [...new Set([today, ...matchesOf().map(({ evening }) => evening)])]
    .sort()
    .reverse();
  const year = (chosenPeriod() || today).slice(0, 4);
  const months = evenings.filter((each) => each.startsWith(year)).map((each) => each.slice(0, 7));
  return [...new Set([today, ...months, ...evenings.map((each) => each.slice(0, 4)), ""])];
}

/**
 * @param {"standings" | "matches"} screen
 * @param {number} count How many matches the screen is about.
 */
export function leagueTop(screen, count) {
  const period = chosenPeriod();
  const lists = { standings: _("Players"), matches: _("Matches") };
  const title = h(
    "div.grow",
    null,
    h(
      "details.drop",
      null,
      h("summary", null, h("h1", { tabindex: -1 }, periodTitle(period))),
      h(
        "div.menu",
        null,
        periods().map((own) =>
          h("a", { href: address({ screen, period: own, q: param("q") }) }, periodTitle(own)),
        ),
      ),
    ),
    h("small.under", null, ngettext("%(num)s match", "%(num)s matches", count)),
  );
  const choice = h(
    "nav.segments.wide.lists",
    { "aria-label": _("League") },
    Object.entries(lists).map(([name, label]) =>
      h(
        "a",
        { href: address({ screen: name, period }), "aria-current": name === screen || null },
        label,
      ),
    ),
  );
  return { title, choice };
}
