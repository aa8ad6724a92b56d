// The ways to this phone's other leagues, for the Play tab and the League tab.

import { otherLeagues } from "../sync/leagues.js";
import { isLost, unsentIn } from "../sync/matches.js";
import { h } from "./dom.js";
import { _, ngettext } from "./words.js";

/** @param {number} count */
export const onThisPhone = (count) =>
  ngettext("%(num)s match on this phone", "%(num)s matches on this phone", count);

/**
 * Returns a link to each league other than `here`, and one to start or join another.
 * @type {(here: string | undefined, addressOf: (id: string) => string) => HTMLElement[]}
 */
export const leagueLinks = (here, addressOf) => [
  ...otherLeagues(here).map(({ id, name, deleted }) => {
    const waiting = unsentIn(id).length;
    const notes = [deleted && _("League deleted"), waiting && onThisPhone(waiting)].filter(Boolean);
    const note = notes.length > 0 && [h("br"), h("small", null, notes.join(" · "))];
    return h("a", { href: addressOf(id) }, name, note);
  }),
  h("a", { href: "/welcome" }, _("Start or join another league")),
];

/**
 * Says how many of this phone's matches a restore has taken from the league, and leads to them.
 * @type {(league: string, href: string) => HTMLElement}
 */
export function lostNotice(league, href) {
  const count = unsentIn(league).filter(isLost).length;
  const text = ngettext(
    "The league was restored without %(num)s match that this phone has. Send it again",
    "The league was restored without %(num)s matches that this phone has. Send them again",
    count,
  );
  return h("a.notice.bad", { href, hidden: !count }, text, " ›");
}
