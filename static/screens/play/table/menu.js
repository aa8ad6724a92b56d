// What else can be done with the match in hand.

import { h } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { status } from "../../../rules/match.js";
import { address, isScorer, page } from "../app/app.js";
import { back, backBar, menuLink } from "../app/parts.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { AtTable, Screen } from "../app/app.js" */

/**
 * `own` is what only the static site offers.
 * @type {(at: AtTable, own?: Child) => Screen}
 */
export function menu({ match }, own) {
  const playing = isScorer() && status(match.state) === "playing";
  const url = match.server_id && `/m/${match.server_id}`;
  const here = [
    playing && menuLink(address({ screen: "fine" }), _("Penalty for a foul")),
    isScorer() &&
      !match.state.paper_totals &&
      menuLink(address({ screen: "setup" }), _("Seats and rules")),
    menuLink(address({ screen: "rules" }), _("How to play")),
    isScorer() && menuLink(address({ screen: "new" }), _("New match")),
    !page.site && menuLink(address({ screen: "tables" }), _("Choose a table")),
    playing && menuLink(address({ screen: "finish" }), _("Finish the match…")),
    own,
  ];
  const there = url && [
    menuLink(`${url}/invite`, _("Invite")),
    menuLink(`${url}/summary`, _("Chart, ratings and note")),
    menuLink(`${url}/history`, _("History of changes")),
  ];
  const title = _("This match");
  return {
    title,
    top: backBar(title),
    look: "lower",
    body: [there && h("div.menu", null, there), h("div.menu", null, here)],
    actions: { back },
  };
}
