// The one form that starts a match, and corrects its seats and rules later.

import { h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { setupOf, startMatch } from "../../../sync/changing.js";
import { rematchOf } from "../../../sync/matches.js";
import { app, currentMatch, page, sitAt } from "../app/app.js";
import { back, backBar, languageSwitch, problemNotice, tick } from "../app/parts.js";
import { ruleLine } from "../app/rule-line.js";
import { amend, question } from "./amending.js";
import { lastMatch, newForm, rulesFor } from "./form.js";
import { foundLeague } from "./founding.js";
import {
  adviceForMany,
  problemWithRules,
  ruleFields,
  SAFE_FOR_MANY,
  withField,
} from "./house-rules.js";
import { knownPlayers, problemWith } from "./line-up.js";
import { enterName, seating } from "./seats.js";

/** @import { Setup } from "../../../sync/changing.js" */
/** @import { League } from "../../../sync/leagues.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { Screen } from "../app/app.js" */
/** @import { Form } from "./form.js" */

/** @type {(league: League, wanted: Setup) => void} */
function start(league, wanted) {
  const last = lastMatch(league);
  // The same people are offered it on their own phones, as they would be a rematch.
  const samePeople =
    last?.players.length === wanted.players.length &&
    setupOf(last).players.every((name) => wanted.players.includes(name));
  sitAt(startMatch(league.id, wanted, samePeople && !rematchOf(last) ? last : undefined).id);
}

/**
 * Without a league, this founds one.
 * @type {(league?: League, amending?: Match) => Screen}
 */
export function setup(league, amending) {
  app.memo.form ??= newForm(league, amending);
  /** @type {Form} */
  const form = app.memo.form;
  const asked = amending && form.asking && question(amending, form, form.asking);
  if (asked) return asked;
  const seated = seating(form, league ? knownPlayers(league) : [], true);
  const { players, teams, sideChoice, partners } = seated;
  const sides = teams ? 2 : players.length;
  const rules = rulesFor(form, sides, league);

  function save() {
    form.problem = problemWith(players, teams) ?? problemWithRules(rules);
    if (form.problem) return scrollTo(0, 0);
    // An empty seat is passed over, and so is its turn to deal.
    const dealer =
      form.names.slice(0, form.dealer).filter((name) => name?.trim()).length % players.length;
    const wanted = { players, teams, rules, dealer, hide_trump: form.hide_trump };
    if (amending) amend(amending, form, { wanted, misnamed: {} });
    else if (league) start(league, wanted);
    else foundLeague(form, wanted);
    scrollTo(0, 0);
  }
  const title = amending ? _("Seats and rules") : _("New match");
  const usual = { ...page.defaults, ...league?.rules };
  const asUsual = Object.keys(page.rules).every((name) => `${rules[name]}` === `${usual[name]}`);
  const folded = h(
    `details.panel.${amending ? "" : "rest"}`,
    null,
    h(
      "summary",
      null,
      asUsual ? _("Rules: as usual") : _("Rules: %(rules)s", { rules: ruleLine(rules) }),
      !amending && h("small", null, _("The dealer and the sides are here too")),
    ),
    h(
      "div.stack",
      null,
      !amending && sideChoice,
      ruleFields(rules),
      tick("hide_trump", form.hide_trump, _("Hide the trump")),
    ),
  );
  return {
    title,
    top:
      (currentMatch() || !league) &&
      (league ? backBar(title) : [h("h1", { tabindex: -1 }, title), languageSwitch()]),
    look: "form",
    body: [
      problemNotice(form.problem),
      seated.names,
      amending && sideChoice,
      partners,
      adviceForMany(rules, sides),
      folded,
      !league && h("a.link.quiet", { href: "/new-league" }, _("Set up a club")),
      h(
        "div.pinned",
        null,
        tap(
          ".button.main",
          ["save"],
          { disabled: form.sending },
          amending ? _("Save") : _("Start the match"),
        ),
      ),
    ],
    actions: {
      back,
      save,
      ...seated.actions,
      preset: (name) => (form.rules = { ...form.rules, ...page.presets[name] }),
      safe: () =>
        Object.assign(form, {
          rules: { ...form.rules, safe_points: SAFE_FOR_MANY },
          suggested: true,
        }),
    },
    typed(field, box) {
      if (field.startsWith("name ")) form.names[Number(field.slice(5))] = box.value;
      else if (field === "dealer") form.dealer = Number(box.value);
      else if (field === "hide_trump") form.hide_trump = !form.hide_trump;
      else form.rules = withField(form.rules, field, box);
      if (field === "safe_points") form.suggested = false;
    },
    pressed: (event) => enterName(event, save),
  };
}
