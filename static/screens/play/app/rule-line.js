// The house rules in force, in a line: "Kozel · six of spades · to 12".

import { _ } from "../../../lib/words.js";
import { page } from "./app.js";

/** @import { HouseRules } from "../../../rules/table.js" */

/** @type {() => Record<string, string>} */
export const presetNames = () => ({ kozel: _("Kozel"), burkozel: _("Burkozel") });

/** @param {HouseRules} rules */
export const presetOf = (rules) =>
  Object.keys(page.presets).find((name) =>
    Object.entries(page.presets[name]).every(([rule, value]) => rules[rule] === value),
  );

/**
 * The game's name is left out if the `title` above the line says it already.
 * @param {HouseRules} rules
 */
export function ruleLine(rules, title = "") {
  const preset = presetOf(rules) ?? "kozel";
  const usual = { ...page.defaults, ...page.presets[preset] };
  /** @type {(name: string) => string} */
  const inWords = (name) => {
    const { short } = page.rules[name];
    const words = short[rules[name]] ?? short[""];
    // A figure stays on the line of its word.
    return _(words, { value: [rules[name]].flat().join("/") }).replace(/ (?=\d)/, "\u00a0");
  };
  const changed = Object.keys(page.rules).filter(
    (name) => name !== "target" && `${rules[name]}` !== `${usual[name]}`,
  );
  const parts = [presetNames()[preset], ...[...changed, "target"].map(inWords)];
  return parts.filter((part) => part !== title).join(" · ");
}
