// How a match ended, in the same words on the screen and in the picture for a chat.

import { h, icon } from "../../../lib/dom.js";
import { narrowNames, shortNames, shortSides, sideLabels } from "../../../lib/names.js";
import { sharePicture } from "../../../lib/picture.js";
import { _, listed, ngettext } from "../../../lib/words.js";
import { lines, sheet, status } from "../../../rules/match.js";
import { sidesOf } from "../../../sync/matches.js";
import { eveningOf, marksOf, runsOf, worstMoment } from "../../../sync/results.js";
import { day } from "../app/dates.js";

/** @import { Picture } from "../../../lib/picture.js" */
/** @import { MatchSummary } from "../../../sync/leagues.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { AtTable } from "../app/app.js" */

const COMEBACK = 6;
const RUN = 3;

/**
 * Tells of the longest run of wins or goats that this match has made, if it is long enough.
 * @type {(match: Match, today: MatchSummary[]) => string}
 */
function runLine({ id, server_id, players }, today) {
  const marks = marksOf(
    today.slice(0, today.findIndex((each) => each.id === (server_id ?? id)) + 1),
  );
  const runs = shortNames(players)
    .map((name, seat) => ({ name, ...runsOf(marks.get(players[seat]) ?? []) }))
    .filter(({ mark, length }) => mark !== "neither" && length >= RUN);
  const length = Math.max(...runs.map((run) => run.length));
  const [goats, winners] = ["goat", "won"].map((mark) =>
    listed(runs.filter((run) => run.mark === mark && run.length === length).map((run) => run.name)),
  );
  if (goats)
    return ngettext(
      "%(names)s: the goat %(num)s time in a row",
      "%(names)s: the goat %(num)s times in a row",
      length,
      { names: goats },
    );
  return (
    winners &&
    ngettext("%(names)s: %(num)s win in a row", "%(names)s: %(num)s wins in a row", length, {
      names: winners,
    })
  );
}

/**
 * The one thing worth saying about a finished match, or "". `today` has the evening's results.
 * @type {(match: Match, today: MatchSummary[]) => string}
 */
function news(match, today) {
  const scored = sheet(match.state);
  const { totals, goats, winners } = scored.outcome;
  if (goats.length && winners.some((side) => !totals[side])) return _("A shut-out!");
  const [worst] = winners
    .map((side) => ({ side, ...worstMoment(scored, side) }))
    .sort((one, other) => other.behind - one.behind);
  if (!worst || worst.behind < COMEBACK) return runLine(match, today);
  // The line stands under the goats' names, so it must say whose comeback it was.
  const names = shortSides(sidesOf(match))[worst.side];
  const facts = { names: listed(names), totals: worst.totals.join("\u00a0:\u00a0") };
  return names.length > 1
    ? _("%(names)s come back from %(totals)s!", facts)
    : _("%(names)s comes back from %(totals)s!", facts);
}

/**
 * The words for a finished match. `side` gives them their colour.
 * @param {Match} match
 */
function inWords(match) {
  const { lines: scored, outcome } = sheet(match.state);
  const sides = shortSides(sidesOf(match));
  const [goats, winners] = [outcome.goats, outcome.winners].map((own) =>
    own.flatMap((side) => sides[side]),
  );
  const names = listed(winners);
  if (!goats.length) {
    return {
      side: outcome.winners[0] ?? 8,
      label: _("Ended as it stood"),
      headline: names ? `★ ${names}` : _("A draw"),
      under: _("Nobody is the goat"),
    };
  }
  const deals = lines(match.state).filter((line, at) => line.dealt && scored[at].counted).length;
  const victory = [
    winners.length > 1 ? _("%(names)s win", { names }) : _("%(name)s wins", { name: names }),
    deals && ngettext("%(num)s deal", "%(num)s deals", deals).replace(" ", "\u00a0"),
  ];
  return {
    side: outcome.goats[0],
    label: goats.length > 1 ? _("The goats") : _("The goat"),
    headline: listed(goats),
    under: names ? victory.filter(Boolean).join(" · ") : _("Nobody wins"),
  };
}

/** @type {(match: Match, today: MatchSummary[]) => HTMLElement} */
export function result(match, today) {
  const { totals, goats } = sheet(match.state).outcome;
  const labels = sideLabels(sidesOf(match));
  const narrow = sideLabels(sidesOf(match), narrowNames);
  const figures = totals.map((total, side) =>
    totals.length > 2
      ? h(`span.s${side}`, null, h("b", null, total), h("small", null, narrow[side]))
      : [side > 0 && " : ", h(`b.s${side}`, null, total)],
  );
  const score = h(`p.totals.${totals.length > 2 ? "many" : ""}`, null, figures);
  const state = status(match.state);
  if (state !== "finished") {
    const why = state === "voided" ? _("Match voided") : _("Match abandoned");
    return h("div.ending", null, h("h2", null, why), score, h("p.dim", null, labels.join(" · ")));
  }
  const [{ side, label, headline, under }, line] = [inWords(match), news(match, today)];
  return h(
    `div.ending.s${side}`,
    { "aria-live": "polite" },
    goats.length > 0 && icon("goat"),
    h("small", null, label),
    h("h2", null, headline),
    score,
    line && h("p.news", null, line),
    h("p.dim", null, under),
  );
}

/** @type {(at: AtTable, today: MatchSummary[]) => Promise<void>} */
export function shareResult({ league, match }, today) {
  const { side, label, headline, under } = inWords(match);
  const { totals, goats } = sheet(match.state).outcome;
  // Under the goat's head a winner would be taken for the goat, so "Nobody is the goat" goes first.
  const [first, last] = goats.length ? [label, under] : [under, label];
  const labels = sideLabels(sidesOf(match));
  const evening = eveningOf(league, Date.parse(match.started_at));
  const many = totals.length > 2;
  /** @type {Picture["lines"]} */
  const lines = [
    { look: "label", text: first },
    { look: "names", text: headline },
    {
      look: many ? "row" : "score",
      text: totals.map((total, at) => (many ? `${labels[at]} ${total}` : `${total}`)),
      between: many ? " · " : " : ",
    },
    { look: "news", text: news(match, today) },
    { look: "foot", text: last },
    { look: "foot", text: [league.name, day(`${evening}T12:00`)].join(" · ") },
  ];
  return sharePicture({ side, lines, file: `kozel-${evening}.png` }, icon("goat"));
}
