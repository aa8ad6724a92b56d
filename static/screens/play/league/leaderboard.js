// The leader, the goat and the places, drawn as the server's League tab draws them.

import { h, icon } from "../../../lib/dom.js";
import { nameKey } from "../../../lib/names.js";
import { _, ngettext } from "../../../lib/words.js";
import { goatsOf } from "../../../sync/results.js";

/** @import { StandingsRow } from "../../../sync/leagues.js" */
/** @import { Mark } from "../../../sync/results.js" */

const FORM_LENGTH = 5;
const NAMED = 3;

/** @param {StandingsRow[]} rows */
export function honours(rows) {
  /** @param {StandingsRow[]} chosen */
  const named = (chosen) => {
    const names = chosen.slice(0, NAMED).map((row) => row.player);
    return h("b", null, names.join(", "), chosen.length > NAMED && ` +${chosen.length - NAMED}`);
  };
  const [leaders, goats] = [rows.filter((row) => row.place === 1 && row.wins), goatsOf(rows)];
  const [best, worst] = [leaders[0], goats[0]];
  const even = leaders.every((row) => row.matches === best.matches && row.wins === best.wins);
  return h(
    "div.honours",
    { hidden: !best && !worst },
    best &&
      h(
        "p.hero",
        null,
        h("small", null, "★ ", leaders.length > 1 ? _("Leaders") : _("Leader")),
        named(leaders),
        h(
          "small",
          null,
          even
            ? ngettext("%(num)s win in %(matches)s", "%(num)s wins in %(matches)s", best.wins, {
                matches: best.matches,
              })
            : _("level on the standings"),
        ),
      ),
    worst &&
      h(
        "p.hero.worst",
        null,
        icon("goat"),
        h("small", null, goats.length > 1 ? _("The goats") : _("The goat")),
        named(goats),
        h(
          "small",
          null,
          ngettext("%(num)s time in %(matches)s", "%(num)s times in %(matches)s", worst.goats, {
            matches: worst.matches,
          }),
        ),
      ),
  );
}

/**
 * Returns the signs of a player's latest results.
 * @param {Mark[]} marks
 */
export function form(marks) {
  const words = { won: _("Victory"), goat: _("Goat"), neither: _("neither") };
  const signs = { won: "●", goat: "✕", neither: "○" };
  const latest = marks.slice(-FORM_LENGTH);
  return h(
    "span.form",
    { role: "img", "aria-label": latest.map((mark) => words[mark]).join(", ") },
    latest.map((mark) => h(`i.${mark}`, null, signs[mark])),
  );
}

/** Returns the name given under "Who are you?", which the server keeps in a cookie. */
const ownName = () => decodeURIComponent(/\bkozel_who=([^;]*)/.exec(document.cookie)?.[1] ?? "");

/**
 * With `careers`, each row has the player's form and leads to their page.
 * @param {StandingsRow[]} rows
 * @param {{marks: Map<string, Mark[]>, addressOf: (player: string) => string}} [careers]
 */
export function leaderboard(rows, careers) {
  const own = nameKey(ownName());
  /** @param {StandingsRow} row */
  function standing({ place, player, matches, wins, goats }) {
    const played = ngettext("%(num)s match", "%(num)s matches", matches);
    const asGoat = goats
      ? ngettext("goat %(num)s time", "goat %(num)s times", goats)
      : _("never the goat");
    const name = careers ? h("a", { href: careers.addressOf(player) }, player) : player;
    const you = nameKey(player) === own && [" ", h("small.you", null, _("you"))];
    return h(
      "li.row",
      null,
      h(wins ? `span.place.medal-${place}` : "span.place", null, place),
      h("p.grow", null, h("b", null, name), you, h("small", null, `${played} · ${asGoat}`)),
      h("div.standing", null, careers && form(careers.marks.get(player) ?? []), h("b", null, wins)),
    );
  }
  return rows.length
    ? h("ol.panel.list.leaders", null, rows.map(standing))
    : h("p.panel.dim", null, _("The standings begin with the first finished match."));
}
