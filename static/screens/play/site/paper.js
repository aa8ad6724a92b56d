// Entering or correcting the result of a match that was played on paper.

import { h, holdTaps, tap } from "../../../lib/dom.js";
import { sideLabels } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { cardPoints, PACK } from "../../../rules/pack.js";
import { findMatch, sidesOf } from "../../../sync/matches.js";
import { summaryOf } from "../../../sync/results.js";
import { eveningAt } from "../../../sync/site/careers.js";
import { savePaper } from "../../../sync/site/editing.js";
import { address, app, backToTable, param } from "../app/app.js";
import { back, backBar, input, problemNotice } from "../app/parts.js";
import { matchCard } from "../league/cards.js";
import { newForm } from "../setup/form.js";
import { problemWithRules } from "../setup/house-rules.js";
import { knownPlayers, problemWith } from "../setup/line-up.js";
import { enterName, seating } from "../setup/seats.js";

/** @import { HouseRules } from "../../../rules/table.js" */
/** @import { League } from "../../../sync/leagues.js" */
/** @import { Screen } from "../app/app.js" */

// These two are the server's limits, so that the result can go to a league later.
const MOST = 999;
const FIRST_DAY = "1900-01-01";

/** @type {(totals: string[], day: string) => string | undefined} */
function problemWithResult(totals, day) {
  if (!totals.every((total) => /^\d+$/.test(total) && Number(total) <= MOST))
    return _("A total is a whole number from 0 to %(most)s.", { most: MOST });
  if (!/^\d{4}-\d\d-\d\d$/.test(day) || day < FIRST_DAY)
    return _("The year must be between 1900 and 2999.");
  return day > new Date().toLocaleDateString("sv") ? _("The date is in the future.") : undefined;
}

/**
 * Returns a question about totals that are possible, but more likely a slip.
 * @type {(totals: number[], rules: HouseRules) => string | undefined}
 */
function doubtAbout(totals, { target, scale }) {
  const [highest, sum] = [Math.max(...totals), totals.reduce((one, other) => one + other)];
  if (sum === cardPoints(PACK) && highest > target - 1 + 2 * Math.max(...scale))
    return _("These look like a deal's card points. Are they the match's penalties?");
  if (highest < target) return _("Nobody reached %(target)s. Did the match end early?", { target });
  return Math.min(...totals) < target
    ? undefined
    : _("Every side reached %(target)s, so nobody wins. Is that right?", { target });
}

/** @type {(league: League) => Screen} */
export function paper(league) {
  const { memo } = app;
  const found = findMatch(param("of") ?? "");
  const old = found?.state.paper_totals ? found : undefined;
  memo.form ??= old ? newForm(league, old) : { ...newForm(league), names: [] };
  memo.totals ??= old?.state.paper_totals?.map(String) ?? [];
  memo.day ??= eveningAt(old ? Date.parse(old.started_at) : Date.now());
  const { form } = memo;
  const { players, teams, ...seated } = seating(form, knownPlayers(league), false);
  const sides = sidesOf({ players, state: { table: { players: players.length, teams } } });
  const labels = players.length > 1 ? sideLabels(sides) : [];
  const typed = labels.map((_label, side) => (memo.totals[side] ?? "").trim());
  const saved = findMatch(memo.saved ?? "");
  // A doubt is settled only for the very result that it was raised about.
  const result = JSON.stringify([sides, typed, form.rules.target]);
  const doubt = memo.doubted === result && doubtAbout(typed.map(Number), form.rules);

  function save() {
    const totals = typed.map(Number);
    holdTaps("settling");
    memo.saved = undefined;
    form.problem =
      problemWith(players, teams) ??
      problemWithRules(form.rules) ??
      problemWithResult(typed, memo.day);
    if (form.problem) return scrollTo(0, 0);
    memo.doubted = result;
    if (!doubt && doubtAbout(totals, form.rules)) return;
    // In the small hours, today's date means the evening that is still going on.
    const [evening] = [memo.day, eveningAt(Date.now())].sort();
    const setup = { players, teams, rules: { ...form.rules }, dealer: 0, hide_trump: false };
    const { id } = savePaper(league.id, setup, totals, evening, old);
    Object.assign(memo, { saved: id, totals: [], doubted: undefined });
    if (old) backToTable();
    else scrollTo(0, 0);
  }
  /** @type {(label: string, field: string, value: string | number) => HTMLElement} */
  const figure = (label, field, value) =>
    h(
      "label.field.inline",
      null,
      h("span", null, label),
      input(field, { value, inputmode: "numeric" }),
    );
  const title = old ? _("Correct the result") : _("Enter a result");
  const done = h("small.won", { role: "status" }, "✓ ", _("Saved. Go on with the next."));
  return {
    title,
    top: backBar(title),
    body: [
      problemNotice(form.problem),
      h(
        "div",
        { hidden: !saved },
        saved && matchCard(summaryOf(saved), address({ m: saved.id }), null, done),
      ),
      h(
        "label.field",
        null,
        h("span", null, _("Evening")),
        input("day", { type: "date", value: memo.day }),
      ),
      seated.names,
      seated.sideChoice,
      h(
        "fieldset.stack",
        { hidden: !labels.length },
        h("legend", null, _("Each side's final penalty total")),
        labels.map((label, side) => figure(label, `total ${side}`, memo.totals[side] ?? "")),
      ),
      figure(_("Played to"), "target", memo.target ?? form.rules.target),
      h(
        "div.pinned.stack",
        null,
        h("p.notice", { role: "alert", hidden: !doubt }, doubt),
        tap(".button.main", ["save"], null, doubt ? _("Save anyway") : _("Save")),
      ),
    ],
    actions: { ...seated.actions, back, save },
    typed(field, { value }) {
      const [name, at] = field.split(" ");
      if (name === "name") form.names[Number(at)] = value;
      else if (name === "total") memo.totals[Number(at)] = value;
      else memo[name] = value;
      if (name === "target") form.rules = { ...form.rules, target: Number(value) };
    },
    pressed: (event) => enterName(event, () => {}),
  };
}
