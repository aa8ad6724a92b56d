// What the table should know before it goes on: a refusal, an undo, or another table of its players.

import { h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { sheet, status } from "../../../rules/match.js";
import { findMatch, isLost, isStranded, rematchOf } from "../../../sync/matches.js";
import { address, isScorer } from "../app/app.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { Match } from "../../../sync/matches.js" */

/** @type {(text: string, ...choices: Child[]) => HTMLElement} */
const notice = (text, ...choices) =>
  h("div.panel.bar", null, h("span.grow", { role: "status" }, text), choices);
/** @param {string} m */
const goTo = (m) => h("a.link", { href: address({ m }) }, _("Go to it"));
/** @param {string} label */
const toUnsent = (label) => h("a.link", { href: address({ screen: "unsent" }) }, label);

/** @param {Match} match */
function whyNotSent(match) {
  const { refusal, league, state } = match;
  if (isLost(match)) {
    const again = isScorer() && tap(".link", ["resend"], null, _("Send it again"));
    return notice(_("The league no longer has this match."), again);
  }
  if (refusal)
    return notice(
      `${_("Not sent.")} ${refusal.message}`,
      refusal.code === "champion" && tap(".link", ["anyway"], null, _("Save anyway")),
      refusal.names && toUnsent(_("Choose")),
    );
  const stranded = status(state) !== "playing" && isStranded(league);
  return stranded && notice(_("Has the laptop's address changed?"), toUnsent(_("What to do")));
}

/** @param {Match} match */
export function notices(match) {
  const { heard, rematch_of, undos, given_up, state } = match;
  const playing = status(state) === "playing";
  const [next, before] = [playing && rematchOf(match), findMatch(rematch_of ?? "")];
  const reopened =
    before?.changes || !heard
      ? before && status(before.state) === "playing"
      : heard.rematch_of_playing;
  return [
    whyNotSent(match),
    next && notice(_("The next match has already begun."), goTo(next)),
    playing &&
      rematch_of &&
      reopened &&
      notice(_("The match before this one is still in play."), goTo(rematch_of)),
    isScorer() &&
      heard?.thrown_in &&
      notice(_("Dealt again"), tap(".link", ["redeal"], null, _("Put back"))),
    given_up &&
      notice(
        _("The league's sheet is kept."),
        tap(".link", ["chooseAgain"], null, _("Choose again")),
      ),
    isScorer() &&
      sheet(state).lines.at(-1)?.counted === false &&
      notice(_("The match ended before its last lines. Tap a line to correct it.")),
    isScorer() &&
      Boolean(undos?.length) &&
      notice(_("Undone"), tap(".link", ["putBack"], null, _("Put back"))),
  ];
}
