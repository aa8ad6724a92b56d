// The rules page. The server's template gives every house rule's wording, and the phone picks.

import { asset, h } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { currentMatch } from "../app/app.js";
import { language } from "../app/language.js";
import { back, backBar } from "../app/parts.js";

/** @import { League } from "../../../sync/leagues.js" */
/** @import { Screen } from "../app/app.js" */

let text = "";

export async function loadGuide() {
  const address = asset(`rules-${language()}.html`);
  const response = await fetch(address).catch(() => null);
  text = response?.ok ? await response.text() : "";
}

/** @type {(league: League) => Screen} */
export function guide(league) {
  const match = currentMatch();
  const rules = match?.state.rules ?? league.rules;
  const page = document.createElement("template");
  page.innerHTML = text.replace(/\[(\w+)(?:\.(\d))?\]/g, (blank, name, at = 0) =>
    name in rules ? `${Number([rules[name]].flat()[at])}` : blank,
  );
  for (const part of page.content.querySelectorAll("template")) {
    /** @type {[string, unknown[]][]} */
    const when = Object.entries(JSON.parse(part.dataset.when ?? ""));
    part.replaceWith(
      when.every(([name, values]) => values.includes(rules[name])) ? part.content : "",
    );
  }
  const whose = match
    ? _("With the house rules of this match.")
    : _("With the house rules of this league.");
  return {
    title: _("Rules"),
    top: backBar(_("Rules")),
    body: [
      h("p.dim", null, text ? whose : _("The server is out of reach.")),
      [...page.content.children],
    ],
    actions: { back },
  };
}
