// Pieces that several screens are made of.

import { h, icon, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { backToTable, page } from "./app.js";
import { language } from "./language.js";

/** @import { Attributes, Child } from "../../../lib/dom.js" */

/** @type {(title: string, ...beside: Child[]) => Child} */
export const backBar = (title, ...beside) => [
  tap(".link.icon", ["back"], { "aria-label": _("Back") }, icon("back")),
  h(`h1.${beside.length ? "unseen" : ""}`, { tabindex: -1 }, title),
  beside,
];

export const back = () => (history.state?.depth > 1 ? history.back() : backToTable());

/** @type {(action: string, choices: Record<string, string>, chosen: unknown) => HTMLElement} */
export const segments = (action, choices, chosen) =>
  h(
    "div.segments.wide",
    null,
    Object.entries(choices).map(([value, label]) =>
      tap("", [action, value], { "aria-pressed": value === chosen }, label),
    ),
  );

/** @type {(field: string, attributes: Attributes) => HTMLElement} */
export const input = (field, attributes) =>
  h("input", { "data-field": field, autocomplete: "off", ...attributes });

/** @type {(field: string, checked: boolean, label: Child, choice?: string | number) => HTMLElement} */
export const tick = (field, checked, label, choice) =>
  h(
    "label.tick",
    null,
    input(
      field,
      choice === undefined
        ? { type: "checkbox", checked }
        : { type: "radio", name: field, value: choice, checked },
    ),
    h("span.grow", null, label),
  );

/** @type {(href: string, label: string) => HTMLElement} */
export const menuLink = (href, label) => h("a", { href }, label);

/** @param {string | undefined} problem */
export const problemNotice = (problem) =>
  h("p.notice.bad", { role: "alert", hidden: !problem }, problem);

/** On the static site a tap switches it. Elsewhere the server keeps the choice, for its pages too. */
export function languageSwitch() {
  const back = encodeURIComponent(`/play${location.hash}`);
  const choice = (/** @type {string[]} */ [code, name]) => {
    const attributes = {
      lang: code.replace("_", "-"),
      "aria-current": code === language() || null,
    };
    return page.site
      ? tap("", ["language", code], attributes, name)
      : h("a", { href: `/language/${code}?back=${back}`, ...attributes }, name);
  };
  return h("div.segments", null, Object.entries(page.languages).map(choice));
}

/** gate.js stores the choice and applies it, on every page. */
export const largerText = () =>
  h(
    "label.panel.tick",
    null,
    h("input", {
      type: "checkbox",
      "data-larger": true,
      checked: document.documentElement.classList.contains("larger"),
    }),
    _("Larger text"),
  );
