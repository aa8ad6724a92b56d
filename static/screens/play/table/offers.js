// What the end of a match offers, each once and never both: to keep the organiser's link, and to
// install the app. Neither covers the goat or the buttons.

import { h, tap, within } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { status } from "../../../rules/match.js";
import { saveLeague } from "../../../sync/leagues.js";
import { readStored, writeStored } from "../../../sync/storage.js";
import { installsByHand, isInstalled } from "../../install.js";
import { address, app, currentMatch, isOnline, isScorer, page } from "../app/app.js";

/** @import { Actions, Child } from "../../../lib/dom.js" */
/** @import { League } from "../../../sync/leagues.js" */
/** @import { AtTable } from "../app/app.js" */

/**
 * The browser's own offer to install the app, while it has one.
 * @type {(Event & {prompt?: () => Promise<unknown>}) | undefined}
 */
let browsersOffer;
addEventListener("beforeinstallprompt", (event) => {
  // The browser would otherwise ask in the middle of a match.
  event.preventDefault();
  browsersOffer = event;
  app.render();
});
addEventListener("appinstalled", () => (browsersOffer = undefined));

/**
 * The ids of the match after which installing was offered, and of the last whose offer was answered.
 * @type {() => {install?: string, answered?: string}}
 */
const offered = () => readStored("offers") ?? {};
/** @param {ReturnType<typeof offered>} fields */
const noteOffer = (fields) => writeStored("offers", { ...offered(), ...fields, format: 1 });

// Following an offer's link answers it too.
document.addEventListener("click", (event) => {
  if (within(event, "[data-answers]")) noteOffer({ answered: currentMatch()?.id });
});

/**
 * `decline` names the action of "Not now".
 * @type {(title: string, text: string, accept: Child, decline?: string) => HTMLElement}
 */
export const offerCard = (title, text, accept, decline = "decline") =>
  h(
    "section.panel.stack.offer",
    null,
    h("div", null, h("h2", null, title), h("small", null, text)),
    h("div.row", null, accept, decline && tap(".link.quiet", [decline], null, _("Not now"))),
  );

/** @param {League} league */
function installCard(league) {
  const href = page.site ? address({ screen: "install" }) : `/l/${league.id}/install`;
  return offerCard(
    _("Put Kozel on your home screen"),
    _("It opens in one tap, and works with no signal."),
    browsersOffer
      ? tap(".button.small", ["install"], null, _("Install"))
      : h("a.button.small", { href, "data-answers": true }, _("Show me how")),
  );
}

/**
 * Returns the offer that belongs to the end of this match, and notes that it has been made.
 * @param {AtTable} at
 */
function offerAfter({ league, match }) {
  if (league.asked === match.id) return league.link_unkept && "keep";
  const canInstall = (browsersOffer || installsByHand()) && !isInstalled();
  if (offered().install === match.id) return canInstall && "install";
  if (league.link_unkept && !league.asked) {
    saveLeague(league.id, { asked: match.id });
    return "keep";
  }
  if (!canInstall || offered().install) return false;
  noteOffer({ install: match.id });
  return "install";
}

/**
 * Returns the offer's card, or else the quiet reminder of a link that is not kept yet.
 * @type {(at: AtTable) => Child}
 */
export function offerPanel(at) {
  const { league, match } = at;
  const reachable = page.site || isOnline();
  if (status(match.state) !== "finished" || !isScorer() || !reachable) return null;
  const href = `/l/${league.id}/keep`;
  const offer = offered().answered !== match.id && offerAfter(at);
  if (offer === "install") return installCard(league);
  if (offer === "keep") {
    const accept = h("a.button.small", { href, "data-answers": true }, _("Keep the link"));
    return offerCard(
      _("Keep your way back in"),
      _("There is no password, only your link."),
      accept,
    );
  }
  const label = _("Keep your organiser's link");
  return league.link_unkept && h("a.link.quiet.reminder", { href }, label, " ›");
}

/** @type {(at: AtTable) => Actions} */
export const offerActions = ({ match }) => ({
  decline: () => noteOffer({ answered: match.id }),
  install() {
    noteOffer({ answered: match.id });
    browsersOffer?.prompt?.();
  },
});
