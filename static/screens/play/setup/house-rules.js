// The house rules as fields, one for each rule that the page declares.

import { h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { page } from "../app/app.js";
import { input, segments, tick } from "../app/parts.js";
import { presetNames, presetOf } from "../app/rule-line.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { HouseRules } from "../../../rules/table.js" */

export const MANY_SIDES = 5;
export const SAFE_FOR_MANY = 21;

/** @type {(name: string, value: any) => HTMLElement} */
function field(name, value) {
  const { label, values, range } = page.rules[name];
  if (Array.isArray(value)) {
    const boxes = value.map((own, at) =>
      input(`${name} ${at}`, {
        value: own,
        inputmode: "numeric",
        "aria-label": `${_(label)}: ${at + 1}`,
      }),
    );
    return h("fieldset", null, h("legend", null, _(label)), h("div.row", null, boxes));
  }
  if (range)
    return h(
      "label.field.inline",
      null,
      h("span", null, _(label)),
      input(name, { value, inputmode: "numeric" }),
    );
  if (typeof value === "boolean") return tick(name, value, _(label));
  const choices = Object.entries(values).map(([choice, words]) =>
    tick(name, choice === value, _(words), choice),
  );
  return h("fieldset", null, h("legend", null, _(label)), choices);
}

/** @type {(rules: HouseRules) => Child} */
export const ruleFields = (rules) => [
  segments("preset", presetNames(), presetOf(rules)),
  Object.keys(page.rules).map((name) => field(name, rules[name])),
];

/** @type {(rules: HouseRules, sides: number) => HTMLElement} */
export function adviceForMany(rules, sides) {
  const advice = _(
    "With five or more sides, a match to 12 can end in two deals. Try a safe 21, or a higher target.",
  );
  return h(
    "div.row",
    { hidden: sides < MANY_SIDES || Number(rules.safe_points) === SAFE_FOR_MANY },
    h("small.grow", null, advice),
    tap(".button.small", ["safe"], null, _("Use 21")),
  );
}

/**
 * The rules with what a field holds. A number that is not yet a whole one stays as it was typed.
 * @type {(rules: HouseRules, field: string, box: HTMLInputElement | HTMLSelectElement) => HouseRules}
 */
export function withField(rules, field, box) {
  const [name, at] = field.split(" ");
  const whole = page.rules[name].range && /^[1-9]\d{0,8}$/.test(box.value);
  const typed = whole ? Number(box.value) : box.value;
  const value = box instanceof HTMLInputElement && box.type === "checkbox" ? box.checked : typed;
  return { ...rules, [name]: at ? Object.assign([...rules[name]], { [at]: value }) : value };
}

/** @param {HouseRules} rules */
export function problemWithRules(rules) {
  for (const [name, { label, range }] of Object.entries(page.rules)) {
    const [[least, most], numbers] = [range ?? [], [rules[name]].flat()];
    const fit = numbers.every(
      (own, at) => Number.isInteger(own) && own >= (numbers[at - 1] ?? least) && own <= most,
    );
    if (range && !fit) return `${_(label)}: ${_("%(least)s to %(most)s", { least, most })}`;
  }
  return undefined;
}
