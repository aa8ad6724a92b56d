// What the match form holds, and what it starts from.

import { sides, TEAM_TABLES } from "../../../rules/table.js";
import { setupOf } from "../../../sync/changing.js";
import { findMatch } from "../../../sync/matches.js";
import { currentMatch, page } from "../app/app.js";
import { MANY_SIDES, SAFE_FOR_MANY } from "./house-rules.js";

/** @import { HouseRules } from "../../../rules/table.js" */
/** @import { Setup } from "../../../sync/changing.js" */
/** @import { League } from "../../../sync/leagues.js" */
/** @import { Match } from "../../../sync/matches.js" */
/**
 * @typedef {object} Form
 * @property {string[]} names By seat. Some may be empty.
 * @property {number} dealer
 * @property {HouseRules} rules
 * @property {boolean} hide_trump
 * @property {boolean} [teams] Once it is chosen. Until then it follows the number of players.
 * @property {boolean} [suggested] Whether the safe points are those suggested for many sides.
 * @property {Setup} [opened] What the form began with.
 * @property {boolean} [sending] Whether the server is being asked to found a league.
 * @property {string} [problem]
 * @property {import("./amending.js").Asking} [asking]
 * @property {number} chips How many known players are shown.
 */

const CHIPS = 12;

/** @param {League} league */
export const lastMatch = (league) => currentMatch() ?? findMatch(league.table ?? "");

/** @type {(league?: League, amending?: Match) => Form} */
export function newForm(league, amending) {
  const last = amending ?? (league && lastMatch(league));
  const form = {
    names: [],
    dealer: 0,
    rules: { ...page.defaults, ...league?.rules },
    hide_trump: false,
    chips: CHIPS,
  };
  if (!last) return form;
  const opened = setupOf(last);
  // Defaults that were changed since the last match began are what the league now wants.
  const outdated = !amending && (league?.rules_at ?? 0) > Date.parse(last.started_at);
  const rules = outdated ? form.rules : { ...form.rules, ...opened.rules };
  const suggested =
    !amending && sides(last.state.table) >= MANY_SIDES && rules.safe_points === SAFE_FOR_MANY;
  const { players, dealer, hide_trump, teams } = opened;
  return {
    ...form,
    names: [...players],
    dealer,
    rules,
    hide_trump,
    suggested,
    opened,
    ...(amending && { teams }),
  };
}

/**
 * Takes another phone's changes into every field that has not been changed here.
 * @type {(form: Form, now: Setup) => void}
 */
export function takeNews(form, now) {
  const { opened = now, names, rules } = form;
  /** @type {<T>(typed: T, was: T, theirs: T) => T} */
  const newer = (typed, was, theirs) => (`${typed}` === `${was}` ? theirs : typed);
  form.names = Array.from({ length: Math.max(names.length, now.players.length) }, (_none, at) =>
    newer(names[at] ?? "", opened.players[at] ?? "", now.players[at] ?? ""),
  );
  form.teams = newer(form.teams, opened.teams, now.teams);
  for (const name in rules) rules[name] = newer(rules[name], opened.rules[name], now.rules[name]);
  form.opened = { ...now, dealer: opened.dealer };
}

/** @type {(form: Form, players: number) => boolean} */
export function inTeams({ teams, opened }, players) {
  const asBefore = opened?.players.length === players ? opened.teams : undefined;
  return teams ?? asBefore ?? (players < 2 || TEAM_TABLES.includes(players));
}

/**
 * The rules as they stand for so many sides: a suggestion goes when its reason does.
 * @type {(form: Form, sides: number, league?: League) => HouseRules}
 */
export const rulesFor = ({ rules, suggested }, sides, league) =>
  suggested && sides < MANY_SIDES
    ? { ...rules, safe_points: (league?.rules ?? page.defaults).safe_points }
    : rules;

/** @param {Form} form */
export function showMoreChips(form) {
  form.chips += 2 * CHIPS;
}
