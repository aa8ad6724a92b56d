// The site's More tab, and giving the site to a friend.

import { find, h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { dropMatch } from "../../../sync/matches.js";
import { storedText, writeText } from "../../../sync/storage.js";
import { address, app, page, remark } from "../app/app.js";
import { back, backBar, input, languageSwitch, largerText, menuLink } from "../app/parts.js";
import { damagedNotices } from "../league/damaged.js";
import { copyButton, fullCard } from "./copies.js";
import { canGoToHomeScreen } from "./first.js";
import { offerUndo, undoBar } from "./undoing.js";

/** @import { Screen } from "../app/app.js" */

/** @param {string} id */
function removeDamaged(id) {
  const text = storedText(`match.${id}`);
  dropMatch({ id });
  offerUndo(_("The damaged match is removed."), () => writeText(`match.${id}`, text));
}

/** @type {() => Screen} */
export function more() {
  /** @type {(screen: string, label: string) => HTMLElement} */
  const to = (screen, label) => menuLink(address({ screen }), label);
  return {
    title: _("More"),
    aside: languageSwitch(),
    tab: "more",
    idle: true,
    body: [
      fullCard(),
      h(
        "section.panel.stack",
        null,
        h("h2", null, _("This phone has the only copy")),
        h(
          "small",
          null,
          _(
            "Your matches are in this browser and nowhere else. A copy is a file that any phone, or a league, can open.",
          ),
        ),
        copyButton(),
      ),
      damagedNotices((id) => tap(".link", ["removeDamaged", id], null, _("Remove"))),
      h(
        "div.menu",
        null,
        to("receive", _("Open a file of matches")),
        canGoToHomeScreen() && to("install", _("Put Kozel on your home screen")),
        to("unsent", _("Move to a league")),
      ),
      largerText(),
      h(
        "div.menu",
        null,
        to("new", _("New match")),
        to("rules", _("Rules")),
        to("friend", _("Give it to a friend")),
      ),
      undoBar(),
    ],
    actions: { removeDamaged },
  };
}

/** @type {() => Screen} */
export function friend() {
  const title = _("Give it to a friend");
  const url = page.url ?? new URL("./", location.href).href;
  const text = _("Keep score at a real card table, and never argue about who is the goat.");
  const code = find("#icons", HTMLTemplateElement).content.querySelector(".qr");
  async function copy() {
    find("[data-field=url]", HTMLInputElement).select();
    const copied = await navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    );
    remark(copied ? _("Copied") : _("Hold your finger on the address to copy it."));
    app.render();
  }
  return {
    title,
    top: backBar(title),
    body: [
      h("p.dim", null, _("They get the app, and none of your matches.")),
      code?.cloneNode(true),
      input("url", { value: url, readonly: true, "aria-label": _("Link") }),
      h(
        "div.pinned.row",
        null,
        tap(".button", ["copy"], null, _("Copy")),
        "share" in navigator && tap(".button.main", ["share"], null, _("Share")),
      ),
    ],
    actions: { back, copy, share: () => navigator.share({ text, url }).catch(() => {}) },
  };
}
