// Naming the stored matches that cannot be read.

import { h } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { damagedIds } from "../../../sync/matches.js";
import { storedText } from "../../../sync/storage.js";
import { dayAndTime } from "../app/dates.js";

/** @import { Child } from "../../../lib/dom.js" */

/**
 * Returns the players and the date, as far as they can be made out. The text may not even be JSON.
 * @param {string} id
 */
function nameOf(id) {
  const text = storedText(`match.${id}`) ?? "";
  const players = /"players":\["([^\]]{1,400})"\]/.exec(text)?.[1].replaceAll('","', ", ");
  const started = Date.parse(/"started_at":"([^"]+)/.exec(text)?.[1] ?? "");
  return [players, started && dayAndTime(started)].filter(Boolean).join(" · ") || id;
}

const setAside = () =>
  _("This match is damaged. It is set aside, and still goes into a saved file.");

/**
 * Returns the match's name and what has become of it, if it is damaged.
 * @param {string} id
 */
export const damageOf = (id) =>
  id && damagedIds().includes(id) ? `${nameOf(id)}. ${setAside()}` : undefined;

/**
 * Returns a notice for each damaged match, with whatever `beside` gives for it.
 * @param {(id: string) => Child} [beside]
 */
export const damagedNotices = (beside) =>
  damagedIds().map((id) =>
    h(
      "div.notice.bad.row.damaged",
      null,
      h("p.grow", null, h("b", null, nameOf(id)), h("small.under", null, setAside())),
      beside?.(id),
    ),
  );
