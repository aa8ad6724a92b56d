// Keeping the only copy safe: saving another, and saying when that is due.

import { h, holdTaps, tap } from "../../../lib/dom.js";
import { shareOrDownload } from "../../../lib/download.js";
import { _, ngettext } from "../../../lib/words.js";
import { allMatches, damagedIds } from "../../../sync/matches.js";
import {
  isNearlyFull,
  matchCount,
  needsCopy,
  note,
  notes,
  uncopied,
} from "../../../sync/site/notes.js";
import { transferFile, transferJson } from "../../../sync/transfers.js";
import { address, app, remark } from "../app/app.js";
import { day } from "../app/dates.js";
import { offerCard } from "../table/offers.js";

/** @import { Actions } from "../../../lib/dom.js" */

/** Asks the browser not to clear the storage. Firefox asks the user, so it is done unbidden only once. */
export function askToPersist(again = false) {
  if (notes().asked_to_persist && !again) return;
  note({ asked_to_persist: true });
  navigator.storage?.persist?.().catch(() => {});
}

async function saveCopy() {
  const [text, copied] = [transferJson(allMatches(), damagedIds()), matchCount()];
  // A second tap would find the share sheet busy, and the file would be downloaded as well.
  holdTaps("settling");
  const { done, problem } = await shareOrDownload(transferFile(text, "txt"), transferFile(text));
  if (done) note({ copied, copied_at: Date.now(), declined: undefined });
  if (problem) {
    remark(problem);
    scrollTo(0, 0);
  }
  askToPersist(true);
  app.render();
}

/** @type {Actions} */
export const copyActions = {
  saveCopy,
  declineCopy() {
    note({ declined: matchCount() });
    holdTaps("settling");
  },
};

/** Says when the last copy was saved, and how many matches have come since. */
function lastCopy() {
  const { copied_at } = notes();
  if (!copied_at) return _("None has been saved yet");
  const since = ngettext("%(num)s new match since", "%(num)s new matches since", uncopied());
  return [_("The last was on %(day)s", { day: day(copied_at) }), uncopied() > 0 && ` · ${since}`];
}

export const copyButton = (look = ".main") =>
  tap(
    `.button${look}`,
    ["saveCopy"],
    { disabled: !matchCount() },
    _("Save a copy"),
    h("small", null, lastCopy()),
  );

export const fullCard = () =>
  matchCount() > 0 &&
  isNearlyFull() &&
  offerCard(
    _("This phone is running out of room"),
    _("The browser's storage for Kozel is four fifths full."),
    h("a.button.small", { href: address({ screen: "room" }) }, _("Make room")),
    "",
  );

/** Returns the warning that the storage is nearly full, or else the suggestion of a copy, if due. */
export const keepingCard = () =>
  fullCard() ||
  (needsCopy() &&
    offerCard(
      ngettext("%(num)s match is in no copy", "%(num)s matches are in no copy", uncopied()),
      _("If this phone is lost or its browser is cleared, they go too."),
      tap(".button.small", ["saveCopy"], null, _("Save a copy")),
      "declineCopy",
    ));
