// Taking the site's matches to a league on a server.

import { h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { allMatches, findMatch, saveMatch } from "../../../sync/matches.js";
import { app } from "../app/app.js";
import { back, backBar, input, problemNotice } from "../app/parts.js";
import { inLink, invitationIn, needsFile, notALink } from "../league/transfer.js";
import { copyButton } from "./copies.js";

/** @import { Screen } from "../app/app.js" */

/**
 * Opens the league's scoring link with the matches, or else returns why not.
 * @param {string} pasted
 */
async function openLink(pasted) {
  const [invitation, all] = [invitationIn(pasted), allMatches()];
  if (!invitation) return notALink();
  // If they do not all fit, those that have not gone yet may.
  for (const matches of [all, all.filter(({ linked }) => !linked)]) {
    const carried = matches.length && (await inLink(matches));
    if (!carried) continue;
    for (const match of matches)
      if (findMatch(match.id) === match) saveMatch({ ...match, linked: true });
    app.memo.link = "";
    return void location.assign(`${invitation}#${carried}`);
  }
  return all.length ? needsFile() : void location.assign(invitation);
}

/** @type {() => Screen} */
export function move() {
  const { memo } = app;
  const title = _("Move to a league");
  async function link() {
    memo.problem = await openLink(memo.link ?? "");
    app.render();
  }
  return {
    title,
    top: backBar(title),
    body: [
      h(
        "p",
        null,
        _(
          "A league lives on a Kozel server, and everybody's phone shares it. Start one there, or ask for its scoring link. This phone keeps its matches, and sending them again adds nothing twice.",
        ),
      ),
      h(
        "section.panel.stack",
        null,
        problemNotice(memo.problem),
        h(
          "label.field",
          null,
          h("span", null, _("The league's scoring link")),
          input("link", {
            value: memo.link ?? "",
            inputmode: "url",
            placeholder: "https://…/join/…",
          }),
        ),
        tap(".button.main", ["link"], null, _("Open the link")),
      ),
      h(
        "section.panel.stack",
        null,
        h(
          "small",
          null,
          _("Years of matches do not fit in a link. Save a copy, and import it in the league."),
        ),
        copyButton(""),
      ),
    ],
    typed: (_field, { value }) => (memo.link = value),
    pressed: ({ key, target }) => key === "Enter" && target instanceof HTMLInputElement && link(),
    actions: { back, link },
  };
}
