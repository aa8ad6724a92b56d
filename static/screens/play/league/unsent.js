// What has not reached the league, and taking it there by link or by file.

import { h, tap } from "../../../lib/dom.js";
import { download } from "../../../lib/download.js";
import { _ } from "../../../lib/words.js";
import { connection } from "../../../sync/leagues.js";
import { allMatches, dropMatch, isUnsent } from "../../../sync/matches.js";
import { summaryOf } from "../../../sync/results.js";
import { clearRefusal } from "../../../sync/sending.js";
import { compressForLink, MAX_LINK_LENGTH, transferJson } from "../../../sync/transfers.js";
import { address, app, page } from "../app/app.js";
import { back, backBar, input, problemNotice } from "../app/parts.js";
import { matchCard } from "./cards.js";

/** @import { League } from "../../../sync/leagues.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { Screen } from "../app/app.js" */

const LISTED = 30;

/**
 * Opens the league's scoring link with the matches. The link holds a key, so it is never kept.
 * @type {(pasted: string, matches: Match[]) => Promise<string | undefined>}
 */
async function openLink(pasted, matches) {
  const link = /https?:\/\/[^\s/]+\/join\/[a-z2-7]{26}/i.exec(pasted)?.[0];
  if (!link)
    return _("That is not a league's link. Ask for the one under Invite, “To keep score”.");
  const fragment = self.CompressionStream ? await compressForLink(transferJson(matches)) : "";
  if (!fragment || fragment.length > MAX_LINK_LENGTH)
    return _("These cannot go in a link. Save a file instead.");
  app.memo.link = "";
  location.assign(`${link}#handover=${fragment}`);
  return undefined;
}

/** @type {(league: League) => Screen} */
export function unsent(league) {
  const { memo } = app;
  const all = allMatches().filter(isUnsent);
  const matches = all.filter((match) => match.league === league.id);
  const refused = all.filter((match) => match.refusal);
  const link = connection.leagues[league.id];
  let why = matches.length
    ? _(
        "The server is out of reach. These are safe on this phone, and are sent as soon as it answers.",
      )
    : _("The server is out of reach. You can keep scoring.");
  if (link === "ok") why = all.length ? "" : _("The league has everything.");
  if (link === "no_key") why = _("This phone's key no longer works. Scan a new invitation.");
  if (page.site)
    why = _(
      "These are kept on this phone alone. A link or a file takes them to a league, and sending again adds nothing twice.",
    );
  /** @param {Match} match */
  const card = (match) => {
    const lost = match.refusal?.code === "unknown_match";
    const problem = lost
      ? _("The league no longer has this match.")
      : (match.clash ?? match.refusal)?.message;
    return [
      matchCard(summaryOf(match), address({ m: match.id }), problem && h("b.goat", null, problem)),
      match.refusal &&
        tap(
          ".link.quiet",
          ["drop", match.id],
          null,
          memo.dropping === match.id
            ? _("Tap again to delete it for good")
            : _("Remove it from this phone"),
        ),
    ];
  };
  const title = _("On this phone");
  return {
    title,
    top: backBar(title),
    body: [
      h("p.notice", { hidden: !why, role: "status" }, why),
      h("a.button.main", { href: "/join", hidden: link !== "no_key" }, _("How to get in")),
      tap(".button.main", ["resend"], { hidden: !refused.length }, _("Send again")),
      h("div.stack", null, all.slice(-LISTED).reverse().map(card)),
      h(
        "section.panel.stack",
        { hidden: !matches.length },
        h("h2", null, _("Send matches by link or file")),
        problemNotice(memo.problem),
        h(
          "label.field",
          null,
          h("span", null, _("The league's scoring link")),
          input("link", {
            value: memo.link ?? "",
            inputmode: "url",
            placeholder: "http://…/join/…",
          }),
        ),
        h(
          "div.row",
          null,
          tap(".button", ["file"], null, _("Save a file")),
          tap(".button.main", ["link"], null, _("Open the link")),
        ),
      ),
    ],
    typed: (_field, { value }) => (memo.link = value),
    actions: {
      back,
      resend: () => refused.forEach(clearRefusal),
      async file() {
        const name = `kozel-matches-${new Date().toLocaleDateString("sv")}.json`;
        const file = new File([transferJson(matches)], name, { type: "application/json" });
        memo.problem = await download(file);
        app.render();
      },
      async link() {
        memo.problem = await openLink(memo.link ?? "", matches);
        app.render();
      },
      drop(id) {
        if (memo.dropping === id) all.filter((match) => match.id === id).forEach(dropMatch);
        memo.dropping = id;
      },
    },
  };
}
