// The deal being counted on this phone. Its draft is kept on every tap, with the match as it was
// when counting began: that is what it is a deal of, whatever other phones save meanwhile.

import { h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { count } from "../../../rules/counting.js";
import { lastId, tableOf } from "../../../sync/documents.js";
import { rivalOf } from "../../../sync/outbox.js";
import { keep, newId, recall } from "../../../sync/storage.js";
import { mountCounter, showCounter } from "../count/counter.js";
import { followTricks, isBlank, newEntry } from "../count/entry.js";
import { dealsIn, sideNames } from "./view.js";

/** @import { MatchDocument, Piles } from "../../../sync/documents.js" */
/** @import { Sync } from "../../../sync/sync.js" */
/** @import { Entry, Mode } from "../count/entry.js" */
/** @typedef {Entry & {match: MatchDocument, shown: boolean}} Draft */

/**
 * `page` hears when the draft has `changed`, is `saved`, and when the counter has `closed`.
 * @param {Sync} sync
 * @param {boolean} scorer
 * @param {Record<"changed" | "saved" | "closed", () => void>} page
 */
export function countingAt(sync, scorer, page) {
  const name = `draft.${sync.stored.id}`;
  let draft = scorer ? /** @type {Draft | null} */ (recall(name)) : null;

  // For what can only happen while there is a draft.
  const inHand = () => /** @type {Draft} */ (draft);

  /** @param {Draft | null} value */
  function setDraft(value) {
    draft = value;
    keep(name, draft);
    page.changed();
  }

  /** @param {Draft | null} kept */
  function close(kept) {
    setDraft(kept && !isBlank(kept) ? { ...kept, shown: false } : null);
    if (history.state?.counting) history.back();
    page.closed();
  }

  /** @param {Piles} deal */
  function save(deal) {
    const { match, trump } = inHand();
    const { points } = count({ kind: "deal", ...deal }, tableOf(match));
    const seen = { after: lastId(match), setup: match.setup };
    sync.make({ kind: "deal", id: newId(), deal, trump, ...seen, points, names: sideNames(match) });
    page.saved();
    close(null);
  }

  /**
   * A fine or a correction elsewhere on the sheet leaves it the same deal.
   * @type {(match: MatchDocument, began: MatchDocument) => boolean}
   */
  const isSameDeal = (match, began) =>
    match.setup === began.setup &&
    dealsIn(match.lines).at(-1)?.id === dealsIn(began.lines).at(-1)?.id;

  /** @type {(match: MatchDocument, began: MatchDocument) => HTMLElement} */
  function overtaken(match, began) {
    const rival = rivalOf({ after: lastId(began), setup: began.setup }, match);
    const text = rival
      ? _("Another phone has saved this deal as %(points)s.", { points: rival.points.join(" : ") })
      : _("The match has changed since you began this count.");
    return h(
      "div.notice.row",
      { role: "status" },
      h("span.grow", null, text),
      tap(".link", ["discard"], null, _("Drop mine")),
    );
  }

  /** @param {MatchDocument} match */
  function show(match) {
    if (!draft?.shown) return showCounter(null);
    const current = isSameDeal(match, draft.match) && match.status === "playing";
    if (current) {
      Object.assign(draft, { match, trump: match.trump });
      followTricks(draft, match);
    }
    const before = draft.match.lines;
    const notice = !current && overtaken(match, draft.match);
    showCounter({
      entry: draft,
      match: draft.match,
      before,
      number: dealsIn(before).length + 1,
      notice,
    });
  }

  /**
   * Without a mode, it goes on with the draft.
   * @param {Mode | ""} mode
   */
  function open(mode) {
    const { match } = sync;
    // So that the phone's own Back closes the counter.
    history.pushState({ counting: true }, "");
    setDraft({ ...(mode ? { ...newEntry(match, mode), match } : inHand()), shown: true });
  }

  mountCounter({
    entry: inHand,
    match: () => inHand().match,
    changed: () => setDraft(draft),
    save,
    actions: { close: () => close(draft), discard: () => close(null) },
  });
  addEventListener("popstate", () => draft?.shown && !history.state?.counting && close(draft));
  return {
    open,
    show,
    shown: () => Boolean(draft?.shown),
    begun: () => draft !== null && !isBlank(draft),
  };
}
