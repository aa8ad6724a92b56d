// Putting matches into a link, and reading them from a link or a file.

import { h } from "../../../lib/dom.js";
import { _, ngettext } from "../../../lib/words.js";
import {
  compressForLink,
  decompressFromLink,
  fromTransfer,
  MAX_FILE_BYTES,
  MAX_LINK_LENGTH,
  parseTransfer,
  transferJson,
} from "../../../sync/transfers.js";
import { page } from "../app/app.js";
import { input } from "../app/parts.js";

/** @import { HandedMatch } from "../../../sync/handover.js" */
/** @import { League } from "../../../sync/leagues.js" */
/** @import { Match } from "../../../sync/matches.js" */

export const notALink = () =>
  _("That is not a league's link. Ask for the one under Invite, “To keep score”.");
export const needsFile = () => _("These cannot go in a link. Save a file instead.");

/**
 * Returns the league's link that is in a pasted text. It holds a key, so it is never stored.
 * @param {string} pasted
 */
export const invitationIn = (pasted) => /https?:\/\/[^\s/]+\/join\/[a-z2-7]{26}/i.exec(pasted)?.[0];

/**
 * Returns the end of a link that carries the matches, or null if they cannot go in one.
 * @param {Match[]} matches
 */
export async function inLink(matches) {
  const packed = self.CompressionStream ? await compressForLink(transferJson(matches)) : "";
  return packed && packed.length <= MAX_LINK_LENGTH ? `handover=${packed}` : null;
}

/** @type {(label: string, hidden?: boolean) => HTMLElement} */
export const fileField = (label, hidden) =>
  h("label.field", { hidden }, h("span", null, label), input("file", { type: "file" }));

/**
 * Returns what a file, or the packed text of a link, holds. Throws with the reason if it cannot.
 * @param {File | string} source
 */
export async function readTransfer(source) {
  if (typeof source === "string" && !self.DecompressionStream)
    throw new Error(_("This browser cannot unpack the link. Ask for the matches as a file."));
  if (source instanceof File && source.size > MAX_FILE_BYTES)
    throw new Error(
      _("A file of matches can be at most %(limit)s MB.", { limit: MAX_FILE_BYTES / 2 ** 20 }),
    );
  try {
    return parseTransfer(
      await (source instanceof File ? source.text() : decompressFromLink(source)),
    );
  } catch {
    throw new Error(
      _("This does not hold matches from Kozel, or it was cut short, or is from a newer version."),
    );
  }
}

/**
 * The match as this phone would keep it. Null unless it can be scored, by rules that it knows.
 * @type {(sent: HandedMatch, league: League) => Match | null}
 */
export function readMatch(sent, league) {
  const kept = fromTransfer(sent, league.id, league.rules);
  const known = Object.entries(page.rules).every(
    ([name, { values }]) =>
      typeof page.defaults[name] !== "string" || values[kept?.state.rules[name]],
  );
  return known ? kept : null;
}

/** @param {number} count */
export const damagedInFile = (count) =>
  h(
    "p.notice.bad",
    { hidden: !count },
    ngettext(
      "%(num)s match in it is damaged, and is left out.",
      "%(num)s matches in it are damaged, and are left out.",
      count,
    ),
  );
