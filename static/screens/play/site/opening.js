// Opening a file of matches on the site: what it would change, the table's choices, and taking it.

import { h, tap } from "../../../lib/dom.js";
import { _, ngettext } from "../../../lib/words.js";
import { status } from "../../../rules/match.js";
import { findMatch } from "../../../sync/matches.js";
import { isTonight, summaryOf } from "../../../sync/results.js";
import { compare, take, usualChoice } from "../../../sync/site/comparing.js";
import { app, go, param, remark, sitAt } from "../app/app.js";
import { whenPlayed } from "../app/dates.js";
import { back, backBar, problemNotice, tick } from "../app/parts.js";
import { matchCard } from "../league/cards.js";
import { nameChoice } from "../league/new-names.js";
import { damagedInFile, fileField } from "../league/transfer.js";
import { twoSheets } from "../table/two-sheets.js";
import { askToPersist } from "./copies.js";
import { receive, withKnownNames } from "./reading.js";

/** @import { League } from "../../../sync/leagues.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { Arrival, Choice, Kind } from "../../../sync/site/comparing.js" */
/** @import { Screen } from "../app/app.js" */
/** @import { Received } from "./reading.js" */

const LISTED = 20;

/**
 * Returns what will become of the matches of each kind that needs no choice.
 * @param {Arrival[]} arrivals
 */
function summary(arrivals) {
  const count = (/** @type {Kind[]} */ ...kinds) =>
    arrivals.filter(({ kind }) => kinds.includes(kind)).length;
  const [fresh, ahead, twins, known] = [
    count("new"),
    count("ahead"),
    count("twin"),
    count("same", "behind"),
  ];
  const said = [
    fresh && ngettext("%(num)s match will be added.", "%(num)s matches will be added.", fresh),
    ahead &&
      ngettext(
        "%(num)s match has gone further in the file, and gets its new lines.",
        "%(num)s matches have gone further in the file, and get their new lines.",
        ahead,
      ),
    twins &&
      ngettext(
        "%(num)s match was scored on this phone too, and counts once.",
        "%(num)s matches were scored on this phone too, and count once.",
        twins,
      ),
    known && ngettext("%(num)s match is here already.", "%(num)s matches are here already.", known),
  ].filter(Boolean);
  return h(
    "div.panel.stack",
    { role: "status", hidden: !said.length },
    said.map((text) => h("p", null, text)),
  );
}

/** @type {(arrival: Arrival, chosen: Choice) => HTMLElement} */
function question({ kind, theirs, ours = theirs }, chosen) {
  const choices = {
    ours: _("Keep this phone's"),
    theirs: _("Take the file's"),
    ...(kind === "alike" && { both: _("These are two matches") }),
  };
  return h(
    "section.stack.dispute",
    null,
    h("h2", null, kind === "alike" ? _("Is this the same match?") : _("Which sheet is right?")),
    h("small", null, whenPlayed(ours)),
    twoSheets(ours, theirs, [_("On this phone"), _("In the file")]),
    h(
      "div.panel",
      null,
      Object.entries(choices).map(([value, label]) =>
        tick(`choice ${theirs.id}`, value === chosen, label, value),
      ),
    ),
  );
}

/**
 * Goes to the match that was in play tonight, unless this phone is at one. A phone with no table of
 * its own takes an older one too.
 * @type {(league: League, taken: Match[]) => void}
 */
function goOn(league, taken) {
  const isPlaying = (/** @type {Match} */ { state }) => status(state) === "playing";
  const table = findMatch(league.table ?? "");
  const [latest] = [...taken].sort((one, other) => other.started_at.localeCompare(one.started_at));
  const free =
    !table || table.id === latest?.id || (!isPlaying(table) && latest && isTonight(league, latest));
  if (latest && isPlaying(latest) && free) sitAt(latest.id);
  else go({ screen: "standings" }, true);
}

/** @type {(league: League) => Screen} */
export function opening(league) {
  const { memo } = app;
  const fragment = param("handover");
  if (fragment && !memo.choices) receive(league, fragment);
  /** @type {Received | undefined} */
  const received = memo.received;
  const named = received ? withKnownNames(received) : [];
  const twice = named
    .map(({ players }) => players.find((name, seat) => players.indexOf(name) < seat))
    .find(Boolean);
  const arrivals = twice ? [] : compare(named);
  const ofKind = (/** @type {Kind[]} */ ...kinds) =>
    arrivals.filter(({ kind }) => kinds.includes(kind));
  const [removed, asked] = [ofKind("removed"), ofKind("differs", "alike")];
  /** @type {(arrival: Arrival) => Choice} */
  const choiceOf = (arrival) =>
    (asked.includes(arrival) && memo.choices.get(arrival.theirs.id)) ||
    (arrival.kind === "removed" && memo.bringBack ? "both" : usualChoice(arrival));
  const names = [...((received?.known.length && received.sameAs) || [])].map(([name, chosen]) =>
    nameChoice({ players: [...(received?.known ?? [])].sort() }, name, chosen),
  );
  /** @param {Arrival[]} some */
  const cards = (some) =>
    some
      .slice(-LISTED)
      .reverse()
      .map(({ theirs }) =>
        matchCard(summaryOf(theirs), undefined, null, h("small", null, whenPlayed(theirs))),
      );
  // Hundreds of sheets would take seconds to draw at every tap.
  const questions = asked.slice(-(memo.shown ?? LISTED)).reverse();
  const changes = arrivals.filter((arrival) => choiceOf(arrival) !== "ours").length;
  const title = _("Open a file of matches");
  return {
    title,
    top: backBar(title),
    body: [
      problemNotice(twice ? _("%(name)s is seated twice.", { name: twice }) : memo.problem),
      fileField(_("Choose a file of matches"), Boolean(fragment)),
      h("progress", { hidden: !memo.busy, "aria-label": _("Loading") }),
      damagedInFile(received?.damaged ?? 0),
      h(
        "section.panel.stack",
        { hidden: !names.length },
        h("h2", null, _("New names")),
        h("small", null, _("If one of them is a known player, say who.")),
        names,
      ),
      summary(arrivals),
      h(
        "div.stack",
        null,
        questions.map((arrival) => question(arrival, choiceOf(arrival))),
        asked.length > questions.length && tap(".button", ["earlier"], null, _("Earlier matches")),
        removed.length > 0 &&
          h(
            "div.panel",
            null,
            tick(
              "bringBack",
              Boolean(memo.bringBack),
              ngettext(
                "Bring back %(num)s match that was removed here",
                "Bring back %(num)s matches that were removed here",
                removed.length,
              ),
            ),
          ),
        cards(removed),
        ofKind("new").length > 0 && h("h2.dim", null, _("New matches")),
        cards(ofKind("new")),
      ),
      h(
        "div.pinned",
        null,
        arrivals.length > 0 &&
          tap(
            ".button.main",
            ["add"],
            null,
            changes ? ngettext("Take %(num)s match", "Take %(num)s matches", changes) : _("Done"),
          ),
      ),
    ],
    typed(field, box) {
      const file = box instanceof HTMLInputElement && box.files?.[0];
      if (file) receive(league, file);
      else if (field === "bringBack") memo.bringBack = !memo.bringBack;
      else if (field.startsWith("choice ")) memo.choices.set(field.slice(7), box.value);
      else if (field.startsWith("name ")) received?.sameAs.set(field.slice(5), box.value);
    },
    actions: {
      back,
      earlier: () => (memo.shown = questions.length + LISTED),
      add() {
        const taken = take(arrivals, choiceOf);
        if (taken.length) {
          remark(ngettext("%(num)s match is taken.", "%(num)s matches are taken.", taken.length));
          askToPersist();
        }
        goOn(league, taken);
      },
    },
  };
}
