// The one form that starts a match, and corrects its seats and rules later.

import { h, tap } from "../../../lib/dom.js";
import { nameKey, shortNames, sideLabels } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { MAX_PLAYERS, TEAM_TABLES } from "../../../rules/table.js";
import { setupOf, startMatch } from "../../../sync/changing.js";
import { rematchOf, sidesOf } from "../../../sync/matches.js";
import { app, currentMatch, page, sitAt } from "../app/app.js";
import {
  back,
  backBar,
  input,
  languageSwitch,
  problemNotice,
  segments,
  tick,
} from "../app/parts.js";
import { amend, question } from "./amending.js";
import { inTeams, lastMatch, newForm, rulesFor, showMoreChips } from "./form.js";
import { foundLeague } from "./founding.js";
import { problemWithRules, ruleFields, SAFE_FOR_MANY, withField } from "./house-rules.js";
import { closeTo, knownPlayers, NAME_LENGTH, problemWith, spelt } from "./line-up.js";

/** @import { Setup } from "../../../sync/changing.js" */
/** @import { League } from "../../../sync/leagues.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { Screen } from "../app/app.js" */
/** @import { Form } from "./form.js" */

/** @type {(form: Form, known: string[], teams: boolean) => HTMLElement} */
function seats({ names, dealer }, known, teams) {
  const shown = Math.min(Math.max(4, names.findLastIndex(Boolean) + 2), MAX_PLAYERS);
  const free = known.filter(
    (name) => !names.some((typed) => nameKey(typed ?? "") === nameKey(name)),
  );
  const seat = (/** @type {number} */ at) => {
    const number = { number: at + 1 };
    const close =
      !known.includes(spelt([names[at] ?? ""], known)[0]) && closeTo(names[at] ?? "", free);
    return h(
      teams ? `div.seat.s${at % 2}` : "div.seat",
      null,
      h("span", { "aria-hidden": true }, at + 1),
      input(`name ${at}`, {
        value: names[at] ?? "",
        "aria-label": _("Player %(number)s", number),
        placeholder: _("Name"),
        maxlength: NAME_LENGTH,
        autocapitalize: "words",
        enterkeyhint: "next",
      }),
      h(
        "label.deals",
        null,
        input("dealer", {
          type: "radio",
          name: "dealer",
          value: at,
          checked: dealer === at,
          "aria-label": _("Player %(number)s deals", number),
        }),
        _("deals"),
      ),
      close &&
        tap(
          ".link.close",
          ["close", `${at} ${close}`],
          null,
          _("Do you mean %(name)s?", { name: close }),
        ),
    );
  };
  return h(
    "fieldset",
    null,
    h("legend", null, _("Players, clockwise round the table")),
    Array.from({ length: shown }, (_none, at) => seat(at)),
  );
}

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
 * Without a league, this founds one, and asks for nothing but names.
 * @type {(league?: League, amending?: Match) => Screen}
 */
export function setup(league, amending) {
  app.memo.form ??= newForm(league, amending);
  /** @type {Form} */
  const form = app.memo.form;
  const asked = amending && form.asking && question(amending, form, form.asking);
  if (asked) return asked;
  const known = league ? knownPlayers(league) : [];
  const players = spelt(form.names.filter(Boolean), known);
  const teams = inTeams(form, players.length);
  const sides = teams ? 2 : players.length;
  const rules = rulesFor(form, sides, league);
  const seatOf = (/** @type {string} */ name) =>
    form.names.findIndex((typed) => nameKey(typed ?? "") === nameKey(name));
  const [one, other] = TEAM_TABLES.includes(players.length)
    ? sideLabels(sidesOf({ players, state: { table: { players: players.length, teams: true } } }))
    : [];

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
  const sideChoice = segments(
    "sides",
    { teams: _("Two teams"), alone: _("Each alone") },
    teams ? "teams" : "alone",
  );
  const partners = h(
    "p.dim",
    { hidden: !teams || !(league || one), "aria-live": "polite" },
    one
      ? _("%(one)s against %(other)s", { one, other })
      : _("Teams are for 4, 6 or 8. Partners sit in every other seat."),
  );
  const houseRules = ruleFields(
    rules,
    sides,
    tick("hide_trump", form.hide_trump, _("Hide the trump until it is touched")),
  );
  return {
    title,
    top:
      (currentMatch() || !league) &&
      (league ? backBar(title) : [h("h1", { tabindex: -1 }, title), languageSwitch()]),
    look: "form",
    body: [
      problemNotice(form.problem),
      seats(form, known, teams),
      h(
        "div.chips",
        null,
        shortNames(known.slice(0, form.chips)).map((label, at) =>
          tap("", ["seat", known[at]], { "aria-pressed": seatOf(known[at]) >= 0 }, label),
        ),
        known.length > form.chips && tap("", ["more"], { "aria-label": _("More players") }, "…"),
      ),
      league
        ? [sideChoice, partners, houseRules]
        : [
            partners,
            h(
              "details.rest",
              null,
              h("summary", null, _("Sides, dealer and rules")),
              h("div.stack", null, sideChoice, houseRules),
            ),
            h("a.link.quiet", { href: "/new-league" }, _("Set up a club")),
          ],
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
      seat(name) {
        const taken = seatOf(name);
        const empty = Array.from({ length: MAX_PLAYERS }, (_none, at) => at).find(
          (at) => !form.names[at]?.trim(),
        );
        if (taken >= 0) form.names[taken] = "";
        else if (empty !== undefined) form.names[empty] = name;
      },
      close: (choice) => (form.names[Number(choice[0])] = choice.slice(2)),
      more: () => showMoreChips(form),
      sides: (choice) => (form.teams = choice === "teams"),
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
    pressed({ key, target }) {
      // Enter goes on to the next name, and starts the match only from an empty box.
      const boxes = [...document.querySelectorAll(".seat > input")];
      if (key !== "Enter" || !(target instanceof HTMLInputElement) || !boxes.includes(target))
        return;
      const next = boxes[boxes.indexOf(target) + 1];
      if (target.value && next instanceof HTMLElement) next.focus();
      else save();
    },
  };
}
