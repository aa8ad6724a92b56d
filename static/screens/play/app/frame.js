// The header and the tabs round a screen.

import { h, icon } from "../../../lib/dom.js";
import { onThisPhone } from "../../../lib/leagues.js";
import { _ } from "../../../lib/words.js";
import { canSwitch, connection } from "../../../sync/leagues.js";
import { allMatches, isPastLimit, isUnsent, needsChoice, unsentIn } from "../../../sync/matches.js";
import { storageFailed } from "../../../sync/storage.js";
import {
  address,
  app,
  currentLeague,
  currentMatch,
  isOnline,
  leagueId,
  page,
  param,
  tableId,
} from "./app.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { Screen } from "./app.js" */

/** @type {(spec: string, href: string, name: string, label: string) => HTMLElement} */
export const iconLink = (spec, href, name, label) =>
  h(`a.link.icon${spec}`, { href, "aria-label": label }, icon(name));

/** Says what has not reached this league, or that it cannot be reached. */
function pill() {
  const unsent = unsentIn(leagueId());
  const link = currentLeague()?.deleted
    ? "deleted"
    : (connection.leagues[leagueId() ?? ""] ?? "ok");
  if (!unsent.length && ["ok", "deleted"].includes(link)) return null;
  const asks = unsent.some(needsChoice) || link === "no_key";
  let text = unsent.length ? onThisPhone(unsent.length) : _("No connection");
  if (asks) text = unsent.some(isPastLimit) ? _("Past a limit") : _("Needs your choice");
  if (link === "no_key") text = _("Needs a new link");
  // A save that is answered at once should not make it flash.
  const look = asks ? "asks" : link === "ok" ? "sending" : "";
  const attributes = { href: address({ screen: "unsent" }), "data-unsent": unsent.length > 0 };
  return h(`a.pill.${look}`, attributes, icon("smartphone"), h("span", null, text));
}

/**
 * The screen's title. Where there is a choice of leagues, it names this one and leads to the others.
 * @param {Screen} screen
 */
function titles({ title, sub }) {
  const league = currentLeague();
  const switches = league && !page.site && canSwitch(league.id);
  const named = switches && ![title, sub].includes(league.name) && league.name;
  const under = [named, sub].filter(Boolean).join(" · ");
  const lines = [h("h1", { tabindex: -1 }, title), under && h("small", null, under)];
  if (!switches) return h("div.titles", null, lines);
  const waits = allMatches().some((match) => match.league !== league.id && isUnsent(match));
  return h(`a.titles.${waits ? "waits" : ""}`, { href: address({ screen: "leagues" }) }, lines);
}

/** @type {(screen: Screen) => Child} */
export function header(screen) {
  const { aside, top } = screen;
  const full = page.site
    ? h(
        "a",
        { href: address({ screen: "room" }) },
        _(
          "This browser will not store the score. Before you close this page, make room or save a copy.",
        ),
      )
    : _("This browser will not store the score. Keep this page open until it is sent.");
  const deleted = _("This league has been deleted. Its matches stay on this phone.");
  const explained = { href: address({ screen: "unsent" }), hidden: Boolean(top) };
  return [
    h("header.top", null, top || [titles(screen), !page.site && pill(), aside]),
    currentLeague()?.deleted &&
      h("a.notice.bad.deleted", explained, h("span", { role: "alert" }, deleted)),
    currentLeague()?.demo &&
      h("a.notice", { href: "/welcome" }, _("This is a demo, with made-up matches.")),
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
    ["play", _("Play"), address({ m: tableId() ?? param("m") })],
    ["league", _("League"), either("standings", "standings")],
    ["referee", _("Referee"), address({ screen: refereed ? "follow" : "check" })],
    ["more", _("More"), either("more", `more${query}`)],
  ];
  return all.map(([name, label, href]) =>
    h("a", { href, "aria-current": name === current ? "page" : null }, icon(name), label),
  );
}
