// Making room in a storage that is nearly full. A match goes only once a copy has shown that it holds it.

import { h, tap } from "../../../lib/dom.js";
import { _, ngettext } from "../../../lib/words.js";
import { allMatches } from "../../../sync/matches.js";
import { compare } from "../../../sync/site/comparing.js";
import { removeMatches } from "../../../sync/site/editing.js";
import { address, app, go, remark } from "../app/app.js";
import { day } from "../app/dates.js";
import { back, backBar, problemNotice } from "../app/parts.js";
import { fileField } from "../league/transfer.js";
import { copyButton } from "./copies.js";
import { receive, withKnownNames } from "./reading.js";

/** @import { League } from "../../../sync/leagues.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { Screen } from "../app/app.js" */
/** @import { Received } from "./reading.js" */

/**
 * Returns those of the matches that the copy holds, with all their lines.
 * @type {(matches: Match[], received: Received) => Match[]}
 */
function inCopy(matches, received) {
  const safe = compare(withKnownNames(received)).filter(({ kind }) =>
    ["same", "ahead"].includes(kind),
  );
  const ids = new Set(safe.map(({ ours }) => ours?.id));
  return matches.filter(({ id }) => ids.has(id));
}

/** @type {(league: League) => Screen} */
export function room(league) {
  const { memo } = app;
  const all = allMatches();
  const older = all.slice(0, all.length / 2).filter(({ id }) => id !== league.table);
  const old = memo.received ? inCopy(older, memo.received) : [];
  const last = old.at(-1);
  const title = _("Make room");
  const removal = last
    ? tap(
        ".button.danger",
        ["removeOld"],
        null,
        ngettext("Remove %(num)s old match", "Remove %(num)s old matches", old.length),
        h("small", null, _("up to %(day)s", { day: day(last.started_at) })),
      )
    : memo.received &&
      problemNotice(_("This file does not hold the oldest matches. Save a new copy."));
  const steps = [
    [_("Save a copy, and keep it somewhere safe."), copyButton("")],
    [problemNotice(memo.problem), fileField(_("Open that copy here, to be sure that it exists."))],
    [
      _("Remove the older half. They leave the standings, and the copy can bring them back."),
      removal,
    ],
  ];
  return {
    title,
    top: backBar(title),
    body: [
      h("p", null, _("A league on a server has room for every match.")),
      h("a.button.main", { href: address({ screen: "unsent" }) }, _("Move to a league")),
      older.length
        ? [
            h("h2.dim", null, _("Or remove old matches")),
            h(
              "ol.panel.steps",
              null,
              steps.map((step) => h("li", null, step)),
            ),
          ]
        : [h("p", null, _("This phone has no old matches to remove.")), copyButton("")],
    ],
    typed(_field, box) {
      const file = box instanceof HTMLInputElement && box.files?.[0];
      return file && receive(league, file);
    },
    actions: {
      back,
      removeOld() {
        removeMatches(old);
        remark(
          ngettext(
            "%(num)s match is removed. Keep that copy.",
            "%(num)s matches are removed. Keep that copy.",
            old.length,
          ),
        );
        go({ screen: "more" }, true);
      },
    },
  };
}
