// The site's first screen, and the way to an iPhone's home screen.

import { h, icon } from "../../../lib/dom.js";
import { inChatBrowser } from "../../../lib/download.js";
import { _ } from "../../../lib/words.js";
import { matchCount } from "../../../sync/site/notes.js";
import { installsByHand, isInstalled } from "../../install.js";
import { address } from "../app/app.js";
import { back, backBar, languageSwitch } from "../app/parts.js";
import { setup } from "../setup/setup.js";
import { copyButton } from "./copies.js";

/** @import { League } from "../../../sync/leagues.js" */
/** @import { Screen } from "../app/app.js" */

export const canGoToHomeScreen = () => installsByHand() && !isInstalled();

/** Matches stay in the browser that scored them, so the time to choose one is before the first. */
function whereToPlay() {
  if (inChatBrowser())
    return h(
      "p.notice",
      null,
      _(
        "This is a chat's browser, and matches would stay in it. Open this site in your real browser.",
      ),
    );
  return (
    canGoToHomeScreen() &&
    h(
      "p.notice",
      null,
      h("b", null, _("Put Kozel on your home screen first.")),
      " ",
      _("In Safari, tap Share, then “Add to Home Screen”."),
      " ",
      _("Matches that you score here will not follow it there."),
    )
  );
}

/** @type {(league: League) => Screen} */
export function firstScreen(league) {
  const form = setup(league);
  const pitch = h(
    "div.greeting",
    null,
    icon("goat"),
    h(
      "div",
      null,
      h("h1", { tabindex: -1 }, _("Kozel")),
      h("p", null, _("Keep score at a real card table, and never argue about who is the goat.")),
    ),
  );
  const file = h(
    "a.link.quiet.reminder",
    { href: address({ screen: "receive" }) },
    _("I have a copy"),
  );
  return {
    ...form,
    top: [file, languageSwitch()],
    tab: "play",
    body: [pitch, whereToPlay(), form.body],
  };
}

/** @type {() => Screen} */
export function homeScreen() {
  const title = _("Put Kozel on your home screen");
  const steps = [
    matchCount() > 0 && [_("Save a copy to Files, or send it to yourself."), copyButton()],
    _("In Safari, tap Share, then “Add to Home Screen”."),
    matchCount() > 0 && _("Open the new app, tap “I have a copy”, and choose that file."),
  ];
  return {
    title,
    top: backBar(title),
    body: [
      h(
        "p",
        null,
        _(
          "Safari clears a site that is not opened for a week. On the home screen it is kept, but it starts empty.",
        ),
      ),
      h(
        "ol.panel.steps",
        null,
        steps.map((step) => step && h("li", null, step)),
      ),
    ],
    actions: { back },
  };
}
