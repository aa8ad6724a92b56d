// Entering a penalty for a foul, and correcting that or a concession.

import { h, tap } from "../../../lib/dom.js";
import { sideLabels, tidyNote } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { lines, sheet, status } from "../../../rules/match.js";
import { MAX_FINE, ownNote } from "../../../rules/sheet.js";
import { sameCount } from "../../../sync/choices.js";
import { asSeated, sidesOf } from "../../../sync/matches.js";
import { sidesMoved } from "../../../sync/reseating.js";
import { newId } from "../../../sync/storage.js";
import { app, backToTable, go, param, remark, sitAt } from "../app/app.js";
import { back, backBar, input, problemNotice, tick } from "../app/parts.js";
import { tryChange } from "../app/refusals.js";
import { namedLine } from "./line.js";
import { previewOf } from "./preview.js";

/** @import { Action } from "../../../rules/actions.js" */
/** @import { AtTable, Screen } from "../app/app.js" */

const NOTE_LENGTH = 500;

/** @type {(at: AtTable) => Screen | null} */
export function fine({ match }) {
  const { state } = match;
  const line = namedLine(match);
  const old = line?.entry.kind === "fine" ? line.entry : undefined;
  if (param("line") ? !old : status(state) !== "playing") return null;
  const { lines: scored, outcome } = sheet(state);
  const charged = line && old && scored[lines(state).indexOf(line)].penalties[old.side];
  app.memo.form ??= {
    side: old?.side ?? -1,
    amount: `${charged ?? 2}`,
    note: ownNote(old ?? {}),
    seats: match,
    known: lines(state).map(({ id }) => id),
  };
  const { form } = app.memo;
  // The chosen side follows its players if another phone changes the seats.
  form.side = sidesMoved(form.seats, match)?.indexOf(form.side) ?? -1;
  form.seats = match;

  const penalty = /^\d+$/.test(form.amount.trim()) ? Number(form.amount) : 0;
  const concede = old?.concede && penalty === charged;
  /** @type {() => Action} */
  const action = () => ({
    type: line ? "CorrectLine" : "AddLine",
    id: line?.id ?? newId(),
    entry: {
      kind: "fine",
      side: form.side,
      note: tidyNote(form.note),
      ...(concede ? { concede } : { penalty }),
    },
  });
  let problem =
    penalty >= 1 && penalty <= MAX_FINE ? "" : _("A penalty is a whole number from 1 to 60.");
  if (form.side < 0) problem = _("Choose the side that is fined.");
  /** @param {Action} wanted */
  function save(wanted) {
    const twice =
      wanted.type === "AddLine" &&
      lines(state).some(
        ({ id, entry }) => !form.known.includes(id) && sameCount(entry, wanted.entry, state),
      );
    if (twice) remark(_("Another phone saved the same penalty, so it counts once."));
    if (!twice && !tryChange(match, wanted)) return;
    if (twice || wanted.type !== "AddLine") return backToTable();
    // Back then opens the fine that was saved, so that changing it does not make a second.
    go({ screen: "fine", line: wanted.id }, true);
    sitAt(match.id, false);
  }
  const correcting = old?.concede ? _("Correct the concession") : _("Correct the penalty");
  const title = old ? correcting : _("Penalty for a foul");
  return {
    title,
    top: backBar(title),
    look: "lower",
    body: [
      problemNotice(form.tried && problem),
      old &&
        h("p.dim", null, _("This is already on the sheet. Saving changes it, and adds nothing.")),
      h(
        "fieldset.panel",
        null,
        h("legend.unseen", null, old?.concede ? _("Who concedes") : _("Who is fined")),
        sideLabels(sidesOf(asSeated(match))).map((name, side) =>
          tick("side", form.side === side, `${name} · ${outcome.totals[side]}`, side),
        ),
      ),
      h(
        "label.field.inline",
        null,
        h("span", null, _("Penalty points")),
        input("amount", { value: form.amount, inputmode: "numeric" }),
      ),
      h(
        "label.field",
        null,
        h("span", null, _("What for")),
        input("note", {
          value: form.note,
          maxlength: NOTE_LENGTH,
          placeholder: !old?.concede && _("A misdeal, say"),
        }),
      ),
      tap(
        ".button.main",
        ["save"],
        null,
        _("Save"),
        !problem && h("small", null, previewOf(state, action())),
      ),
    ],
    typed: (field, { value }) => (form[field] = field === "side" ? Number(value) : value),
    actions: {
      back,
      save() {
        form.tried = true;
        if (!problem) save(action());
      },
    },
  };
}
