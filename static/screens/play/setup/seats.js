// The part of a form that says who plays, and on which sides.

import { find, h, tap } from "../../../lib/dom.js";
import { nameKey, shortNames, shortSides } from "../../../lib/names.js";
import { _, listed } from "../../../lib/words.js";
import { MAX_PLAYERS, TEAM_TABLES } from "../../../rules/table.js";
import { sidesOf } from "../../../sync/matches.js";
import { input, segments } from "../app/parts.js";
import { inTeams, showMoreChips } from "./form.js";
import { closeTo, NAME_LENGTH, spelt } from "./line-up.js";

/** @import { Actions } from "../../../lib/dom.js" */
/** @import { Form } from "./form.js" */

const USUAL_SEATS = 4;

/** @type {(form: Form, known: string[], teams: boolean, asksDealer: boolean) => HTMLElement} */
function seats({ names, dealer }, known, teams, asksDealer) {
  const shown = Math.max(USUAL_SEATS, names.length);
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
      asksDealer &&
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
    shown < MAX_PLAYERS && tap(".link.quiet", ["addSeat", shown], null, `+ ${_("Another player")}`),
  );
}

/**
 * Returns the players that the form holds, its fields for them, and what those fields do.
 * @param {Form} form
 * @param {string[]} known
 * @param {boolean} asksDealer
 */
export function seating(form, known, asksDealer) {
  const players = spelt(form.names.filter(Boolean), known);
  const teams = inTeams(form, players.length);
  const seatOf = (/** @type {string} */ name) =>
    form.names.findIndex((typed) => nameKey(typed ?? "") === nameKey(name));
  const [one, other] = TEAM_TABLES.includes(players.length)
    ? shortSides(
        sidesOf({ players, state: { table: { players: players.length, teams: true } } }),
      ).map(listed)
    : [];
  const chips = h(
    "div.chips",
    null,
    shortNames(known.slice(0, form.chips)).map((label, at) =>
      tap("", ["seat", known[at]], { "aria-pressed": seatOf(known[at]) >= 0 }, label),
    ),
    known.length > form.chips && tap("", ["more"], { "aria-label": _("More players") }, "…"),
  );
  /** @type {Actions} */
  const actions = {
    seat(name) {
      const taken = seatOf(name);
      const empty = Array.from({ length: MAX_PLAYERS }, (_none, at) => at).find(
        (at) => !form.names[at]?.trim(),
      );
      if (taken >= 0) form.names[taken] = "";
      else if (empty !== undefined) form.names[empty] = name;
    },
    addSeat(at) {
      form.names[Number(at)] = "";
      // The new box is drawn once this tap has been handled.
      queueMicrotask(() => find(`[data-field="name ${at}"]`, HTMLElement).focus());
    },
    close: (choice) => (form.names[Number(choice[0])] = choice.slice(2)),
    more: () => showMoreChips(form),
    sides: (choice) => (form.teams = choice === "teams"),
  };
  return {
    players,
    teams,
    actions,
    names: [seats(form, known, teams, asksDealer), chips],
    sideChoice: segments(
      "sides",
      { teams: _("Two teams"), alone: _("Each alone") },
      teams ? "teams" : "alone",
    ),
    partners: h(
      "p.dim",
      { hidden: !teams || !(form.teams || one), "aria-live": "polite" },
      one ? `${one} — ${other}` : _("Teams are for 4, 6 or 8. Partners sit in every other seat."),
    ),
  };
}

/**
 * Enter goes on to the next name, and calls `save` only from an empty box.
 * @type {(event: KeyboardEvent, save: () => void) => void}
 */
export function enterName({ key, target }, save) {
  const boxes = [...document.querySelectorAll(".seat > input")];
  if (key !== "Enter" || !(target instanceof HTMLInputElement) || !boxes.includes(target)) return;
  const next = boxes[boxes.indexOf(target) + 1];
  const another = document.querySelector("[data-do=addSeat]");
  if (target.value && next instanceof HTMLElement) next.focus();
  else if (target.value && another instanceof HTMLElement) another.click();
  else save();
}
