// When the server refuses a waiting change: both sides of the story, and the table's choices.

import { sign } from "../../../lib/cards.js";
import { h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { fits as fitsTable } from "../../../rules/sheet.js";
import { lastId, tableOf } from "../../../sync/documents.js";
import { rivalOf } from "../../../sync/outbox.js";
import { sideNames } from "./view.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { Suit } from "../../../rules/pack.js" */
/** @import {  MatchDocument } from "../../../sync/documents.js" */
/** @import { Change, Clash, Outbox } from "../../../sync/outbox.js" */

/** @type {(names: string[], points: (number | string)[]) => string} */
const scores = (names, points) => names.map((name, side) => `${name} ${points[side]}`).join(", ");
/** @type {(change: Change, match: MatchDocument) => boolean} */
const fits = ({ deal, points }, match) =>
  !!deal &&
  points?.length === match.sides.length &&
  fitsTable({ kind: "deal", ...deal }, tableOf(match));

/** @type {(line: {trump?: Suit | null, points: number[]}, names: string[]) => string} */
function describe(line, names) {
  return (line.trump ? `${sign(line.trump)} ` : "") + scores(names, line.points);
}

/** @type {(change: Clash, match: MatchDocument) => HTMLElement} */
export function clashPanel(change, match) {
  /** @type {(action: string, label: string) => HTMLElement} */
  const choice = (action, label) => tap(".button", [action], null, label);
  const names = sideNames(match);
  let title = change.clash.message;
  let theirs = scores(names, match.totals);
  let theirLabel = _("Totals now");
  /** @type {Child[]} */
  let choices = [
    choice("giveUp", _("Leave it as it is")),
    choice("insist", change.kind === "undo" ? _("Undo it anyway") : _("Try again")),
  ];
  if (change.kind === "deal") {
    const rival = rivalOf(change, match);
    const goesOn = match.status === "playing";
    if (rival) {
      title = _("Another phone counted this deal differently.");
      [theirLabel, theirs] = [_("Theirs"), describe(rival, names)];
      choices = [
        choice("keepTheirs", _("Keep theirs")),
        choice("useMine", _("Use mine")),
        goesOn && choice("insist", _("Mine is the next deal")),
      ];
    } else {
      choices = [
        choice("giveUp", _("Drop mine")),
        goesOn && fits(change, match) && choice("insist", _("Save mine anyway")),
      ];
    }
  }
  return h(
    "div.notice.bad.clash",
    { role: "alert" },
    h("b", null, title),
    h(
      "dl",
      null,
      h("dt", null, theirLabel),
      h("dd", null, theirs),
      change.points &&
        change.names && [
          h("dt", null, _("Mine")),
          h("dd", null, describe({ ...change, points: change.points }, change.names)),
        ],
    ),
    h("div.row", null, choices),
  );
}

/**
 * Each settles the first change in the outbox against the match as the server has it.
 * @type {Record<string, (outbox: Outbox, match: MatchDocument) => void>}
 */
export const CHOICES = {
  giveUp: (outbox) => outbox.dropHead(),
  keepTheirs: (outbox, match) => outbox.dropHead(rivalOf(outbox.changes[0], match)?.id),
  useMine(outbox, match) {
    const [mine] = outbox.changes;
    const rival = rivalOf(mine, match);
    if (mine.kind !== "deal" || !rival) return;
    const { id, revision } = rival;
    outbox.dropHead(id);
    outbox.changes = [
      { ...mine, kind: "correct", id, revision, clash: undefined },
      ...outbox.changes,
    ];
  },
  insist(outbox, match) {
    const [mine] = outbox.changes;
    const revision = match.lines.find((line) => line.id === mine.id)?.revision ?? mine.revision;
    // The table has now seen the new seats, so the deals behind this one need not ask again.
    outbox.changes = outbox.changes.map((change) =>
      fits(change, match) ? { ...change, setup: match.setup } : change,
    );
    outbox.amendHead({ after: lastId(match), revision, anyway: true });
  },
};
