// A player's page on the site, and changing their name.

import { h, tap } from "../../../lib/dom.js";
import { nameKey, shortNames, sideLabels, tidy } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { sidesOf } from "../../../sync/matches.js";
import { addResults, marksOf, ranked, runsOf } from "../../../sync/results.js";
import { matchesOf, meetingsOf, resultsOf } from "../../../sync/site/careers.js";
import { everyName, matchOfBoth, namesIn, renamePlayer } from "../../../sync/site/editing.js";
import { address, app, go, param } from "../app/app.js";
import { whenPlayed } from "../app/dates.js";
import { back, backBar, input, problemNotice } from "../app/parts.js";
import { form } from "../league/leaderboard.js";
import { NAME_LENGTH, problemWithName } from "../setup/line-up.js";
import { byEvening } from "./matches.js";
import { playerAddress, standings } from "./standings.js";
import { offerUndo, undoBar } from "./undoing.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { Meeting } from "../../../sync/site/careers.js" */
/** @import { Screen } from "../app/app.js" */

const RECENT = 5;

/** @type {(label: string, value: Child) => HTMLElement} */
const fact = (label, value) => h("div", null, h("dt", null, label), h("dd", null, value));

/** @param {Meeting[]} all */
function meetings(all) {
  const names = shortNames(all.map(({ player }) => player));
  /** @type {(meeting: Meeting, at: number) => HTMLElement} */
  const row = ({ player, together, won_together, against, ahead, behind }, at) =>
    h(
      "tr",
      null,
      h("th.left", { scope: "row" }, h("a", { href: playerAddress(player) }, names[at])),
      h("td", null, together ? `${won_together} : ${together - won_together}` : "–"),
      h("td", null, against ? `${ahead} : ${behind}` : "–"),
    );
  const heads = [_("Player"), _("As partners"), _("Head to head")].map((label, at) =>
    h(at ? "th" : "th.left", { scope: "col" }, label),
  );
  const caption = h("caption.dim", null, _("Wins : losses"));
  return h(
    "div.panel",
    null,
    h("table.meetings", null, caption, h("tr", null, heads), all.map(row)),
  );
}

/** @param {string} name */
function career(name) {
  const results = resultsOf();
  const row = ranked(addResults([], results)).find(({ player }) => player === name);
  if (!row) return h("p.panel.dim", null, _("No finished matches yet."));
  const marks = marksOf(results).get(name) ?? [];
  const { mark, length, longest } = runsOf(marks);
  return [
    h("small", null, _("All time")),
    h(
      "dl.hero.facts",
      null,
      fact(_("Place"), row.place),
      fact(_("Wins"), row.wins),
      fact(_("Last five"), form(marks)),
    ),
    h(
      "dl.panel.facts",
      null,
      fact(_("Matches"), row.matches),
      fact(_("Goats"), row.goats),
      fact(_("Penalties"), row.penalties),
      fact(
        mark === "goat" ? _("Goat in a row") : _("Wins in a row"),
        mark === "neither" ? 0 : length,
      ),
      fact(_("Best run"), longest.won),
      fact(_("Worst run"), longest.goat),
    ),
    meetings(meetingsOf(name, results)),
  ];
}

/** A player who has been renamed since this address was made has no page, so it shows the standings. */
function toStandings() {
  go({ screen: "standings" }, true);
  return standings();
}

/** @type {() => Screen} */
export function player() {
  const name = param("name") ?? "";
  const own = matchesOf().filter(({ match }) => namesIn(match).includes(name));
  if (!own.length) return toStandings();
  return {
    title: name,
    top: [backBar(name), h("a.link", { href: address({ screen: "rename", name }) }, _("Edit"))],
    tab: "league",
    idle: true,
    body: [
      career(name),
      byEvening(own.slice(-RECENT).reverse()),
      h("a.button", { href: address({ screen: "matches", q: name }) }, _("All matches")),
      undoBar(),
    ],
    actions: { back },
  };
}

/** @type {() => Screen} */
export function rename() {
  const [{ memo }, name = "", known] = [app, param("name"), everyName()];
  if (!known.includes(name)) return toStandings();
  memo.name ??= name;
  const typed = tidy(memo.name);
  const others = known
    .filter((each) => each !== name)
    .sort((one, other) => one.localeCompare(other));
  const same = others.filter((each) => nameKey(each) === nameKey(typed));
  const other = typed === name ? undefined : same.includes(typed) ? typed : same[0];

  function problem() {
    const shared = other && matchOfBoth(name, other);
    if (!shared) return problemWithName(typed);
    const match = `${sideLabels(sidesOf(shared)).join(" — ")}, ${whenPlayed(shared)}`;
    return _("They cannot be one player: both played in %(match)s.", { match });
  }
  function save() {
    memo.problem = problem();
    if (memo.problem) return scrollTo(0, 0);
    if (typed === name) return back();
    const to = other ?? typed;
    const reverse = renamePlayer(name, to);
    offerUndo(`${name} → ${to}`, () => {
      reverse();
      if (param("name") === to) go({ screen: "player", name }, true);
    });
    go({ screen: "player", name: to }, true);
  }
  const title = _("Rename or merge");
  return {
    title,
    top: backBar(title),
    body: [
      problemNotice(memo.problem),
      h(
        "label.field",
        null,
        h("span", null, _("%(name)s, in every match", { name })),
        input("name", { value: memo.name, maxlength: NAME_LENGTH, autocapitalize: "words" }),
      ),
      h("small", { hidden: !others.length }, _("Or is this the same person as another player?")),
      h(
        "div.chips",
        null,
        others.map((each) => tap("", ["same", each], { "aria-pressed": each === other }, each)),
      ),
      h(
        "div.pinned",
        null,
        tap(
          ".button.main",
          ["save"],
          null,
          other ? _("Merge into %(name)s", { name: other }) : _("Save"),
        ),
      ),
    ],
    typed: (_field, { value }) => Object.assign(memo, { name: value, problem: "" }),
    pressed: ({ key, target }) => key === "Enter" && target instanceof HTMLInputElement && save(),
    actions: {
      back,
      save,
      same: (each) => Object.assign(memo, { name: each === other ? name : each, problem: "" }),
    },
  };
}
