// Asking who a name is that the league does not know.

import { h } from "../../../lib/dom.js";
import { nameKey } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { closeTo } from "../setup/line-up.js";

/** @import { League } from "../../../sync/leagues.js" */

/**
 * A field called "name NAME", whose value is a known player, or "" for a new one.
 * @type {(league: Pick<League, "players">, name: string, chosen: string) => HTMLElement}
 */
export function nameChoice({ players }, name, chosen) {
  const close = closeTo(name, players);
  const options = ["", ...players].map((known) =>
    h(
      "option",
      { value: known, selected: nameKey(known) === nameKey(chosen) },
      known || _("a new player"),
    ),
  );
  const hint = close && [h("br"), h("small", null, _("looks like %(name)s", { name: close }))];
  return h(
    "label.field",
    null,
    h("span", null, h("b", null, name), hint),
    h("select", { "data-field": `name ${name}` }, options),
  );
}
