// Switching between this phone's leagues, forgetting one, and what a phone with none sees.

import { h, tap } from "../../../lib/dom.js";
import { leagueLinks } from "../../../lib/leagues.js";
import { _ } from "../../../lib/words.js";
import { connection, otherLeagues, refreshHeld } from "../../../sync/leagues.js";
import { dropMatch } from "../../../sync/matches.js";
import { matchesIn } from "../../../sync/results.js";
import { storedNames, writeStored } from "../../../sync/storage.js";
import { isInstalled } from "../../install.js";
import { address, app, leagueId } from "../app/app.js";
import { back, backBar, input, problemNotice } from "../app/parts.js";
import { notALink } from "./transfer.js";

/** @import { League } from "../../../sync/leagues.js" */
/** @import { Screen } from "../app/app.js" */

/** @param {string} [here] */
export const leagueMenu = (here) =>
  h(
    "div.menu",
    null,
    leagueLinks(here, (league) => address({ m: undefined, league })),
  );

/** @type {(league: League) => Screen} */
export const leagues = (league) => ({
  title: _("Your leagues"),
  top: backBar(_("Your leagues")),
  body: [
    h(
      "div.menu",
      null,
      tap("", ["back"], { "aria-current": "true" }, h("b", null, "✓ ", league.name)),
    ),
    leagueMenu(league.id),
  ],
  actions: { back },
});

/**
 * Removes the league and its matches from this phone. Its key stays, so that nobody is locked out.
 * @param {League} league
 */
export function forget(league) {
  for (const match of matchesIn(league)) {
    dropMatch(match);
    for (const line of storedNames(`correction.${match.id}.`))
      writeStored(`correction.${match.id}.${line}`, null);
  }
  for (const name of [`league.${league.id}`, "held", "at", "match"]) writeStored(name, null);
  // Staying here would fetch the league again at once.
  Object.assign(app, { league: undefined, memo: { forgotten: true } });
  history.replaceState(null, "", location.pathname);
  refreshHeld().then(app.render);
}

/** Opens the pasted link, or else returns why not. */
async function join() {
  const path = /\/(join|host)\/[a-z2-7]{26}(\?table=\w+)?/.exec(app.memo.link ?? "")?.[0];
  if (!path) return notALink();
  await refreshHeld();
  if (connection.leagues[""] !== "ok")
    return _("The server is out of reach. Your entry is kept: try again.");
  location.assign(path);
}

/** A link never opens an installed app, so it has to be pasted. */
const linkForm = () =>
  h(
    "section.panel.stack",
    null,
    h("h2", null, _("Paste your league's link")),
    h(
      "small",
      null,
      _("Look for it in your group's chat, or ask anyone in the league to tap Invite."),
    ),
    problemNotice(app.memo.problem),
    input("link", {
      value: app.memo.link ?? "",
      "aria-label": _("Link"),
      inputmode: "url",
      autocapitalize: "none",
      placeholder: "https://…/join/…",
    }),
    tap(".button.main", ["join"], null, _("Join")),
  );

/**
 * Leaves for the server's start page, but only once the server has answered: a worker would send
 * the phone straight back, and without one it would get the browser's error page. An installed app
 * that holds no key stays, and asks for its link.
 * @returns {Screen}
 */
export function noLeague() {
  const { memo } = app;
  const link = connection.leagues[leagueId() ?? ""];
  const asks = link && isInstalled() && (link !== "ok" || !otherLeagues().length);
  const said = [
    memo.forgotten && _("This phone has forgotten the league."),
    link === "deleted" && _("This league has been deleted."),
    link === "unreachable" && _("The server is out of reach."),
  ].find(Boolean);
  if (link && !said && !asks) location.replace(link === "no_key" ? "/join" : "/");

  async function submit() {
    memo.problem = await join();
    app.render();
  }
  return {
    title: _("Kozel"),
    top: h("h1", { tabindex: -1 }, _("Kozel")),
    body: (said || asks) && [
      h("p.notice", { role: "status", hidden: !said }, said),
      asks && linkForm(),
      leagueMenu(leagueId()),
    ],
    typed: (_field, { value }) => (memo.link = value),
    pressed: ({ key, target }) => key === "Enter" && target instanceof HTMLInputElement && submit(),
    actions: { join: submit },
  };
}
