// Taking back the removal of a match, or a change of name.

import { h, holdTaps, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";

// The offer outlasts a look at another screen, but not so long that later changes would confuse it.
const OFFERED_MS = 2 * 60_000;

/** @type {{text: string, at: number, reverse: () => void} | undefined} */
let last;

/** @type {(text: string, reverse: () => void) => void} */
export function offerUndo(text, reverse) {
  last = { text, reverse, at: Date.now() };
  holdTaps("settling");
}

export function undo() {
  last?.reverse();
  last = undefined;
  holdTaps("settling");
}

export const undoBar = () =>
  last &&
  Date.now() - last.at < OFFERED_MS &&
  h(
    "div.pinned",
    null,
    h(
      "div.panel.bar.undoable",
      null,
      h("span.grow", { role: "status" }, last.text),
      tap(".link", ["takeBack"], null, _("Undo")),
    ),
  );
