// In the League tab: adds this phone's other leagues to the menu under the title.

import { draw, find, h } from "../lib/dom.js";
import { leagueLinks } from "../lib/leagues.js";
import { _ } from "../lib/words.js";
import { canSwitch, refreshHeld } from "../sync/leagues.js";

function show() {
  const place = find("[data-leagues]", HTMLElement);
  const here = place.dataset.leagues;
  place.hidden = !canSwitch(here);
  draw(
    place,
    h("h2.dim", null, _("Other leagues")),
    leagueLinks(here, (id) => `/l/${id}/standings`),
  );
}

show();
// A live page has just redrawn its title.
document.addEventListener("refreshed", show, true);
refreshHeld().then(show);
