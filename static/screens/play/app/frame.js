// The header and the tabs round a screen.

import { h, icon } from "../../../lib/dom.js";
import { _, ngettext } from "../../../lib/words.js";
import { connection } from "../../../sync/leagues.js";
import { allMatches, isUnsent, needsChoice } from "../../../sync/matches.js";
import { storageFailed } from "../../../sync/storage.js";
import { address, app, currentMatch, isOnline, leagueId, page } from "./app.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { Screen } from "./app.js" */

/** @type {(spec: string, href: string, name: string, label: string) => HTMLElement} */
export const iconLink = (spec, href, name, label) =>
  h(`a.link.icon${spec}`, { href, "aria-label": label }, icon(name));

/** Says what has not reached the league, or that the league cannot be reached. */
function pill() {
  const unsent = allMatches().filter(isUnsent);
  const link = connection.leagues[leagueId() ?? ""] ?? "ok";
  if (!unsent.length && link === "ok") return null;
  const asks = unsent.some(needsChoice) || link === "no_key";
  let text = ngettext(
    "%(num)s match on this phone",
    "%(num)s matches on this phone",
    unsent.length,
  );
  if (!unsent.length) text = _("No connection");
  if (asks) text = link === "no_key" ? _("Needs a new link") : _("Needs your choice");
  // A save that is answered at once should not make it flash.
  const look = asks ? "asks" : link === "ok" && !page.site ? "sending" : "";
  const attributes = { href: address({ screen: "unsent" }), "data-unsent": unsent.length > 0 };
  return h(`a.pill.${look}`, attributes, icon("smartphone"), h("span", null, text));
}

/** @type {(screen: Screen) => Child} */
export function header({ title, sub, aside, top }) {
  const full = _("This browser will not store the score. Keep this page open until it is sent.");
  const titles = h(
    "div.titles",
    null,
    h("h1", { tabindex: -1 }, title),
    sub && h("small", null, sub),
  );
  return [
    h("header.top", null, top || [titles, pill(), aside]),
    h("p.notice.bad", { role: "alert", hidden: !storageFailed() }, full),
    h("p.notice.remark", { role: "status", hidden: !app.remark }, app.remark),
  ];
}

/** @param {string} current */
export function tabs(current) {
  const [league, match] = [leagueId(), currentMatch()];
  const query = match?.server_id ? `?match=${match.server_id}` : "";
  /** @type {(screen: string, path: string) => string} */
  const either = (screen, path) => (isOnline() ? `/l/${league}/${path}` : address({ screen }));
  const refereed = isOnline() && match?.heard?.refereed;
  const all = [
    ["play", _("Play"), address({})],
    ["league", _("League"), either("standings", "standings")],
    ["referee", _("Referee"), address({ screen: refereed ? "follow" : "check" })],
    ["more", _("More"), either("more", `more${query}`)],
  ];
  return all.map(([name, label, href]) =>
    h("a", { href, "aria-current": name === current ? "page" : null }, icon(name), label),
  );
}
