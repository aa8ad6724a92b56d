// The match as it will be once the waiting changes have reached the server.

import { lastId } from "./outbox.js";
import { scoreSheet } from "../rules/scoring.js";

// Each gives false if the match has moved on, so that the change cannot be shown as made.
const STEPS = {
  trump(match, { trump, after }) {
    if (after === lastId(match)) match.trump = trump;
  },
  deal(match, { id, deal, trump, after, setup }) {
    if (match.lines.some((line) => line.id === id)) return;
    if (after !== lastId(match) || setup !== match.setup) return false;
    append(match, {
      id,
      kind: "deal",
      revision: 1,
      ...deal,
      trump: trump ?? match.trump,
      dealer: match.dealer,
    });
  },
  correct(match, { id, deal }) {
    match.lines = match.lines.map((line) =>
      line.id === id ? { ...line, left_over: null, ...deal, waiting: true } : line,
    );
  },
  undo(match, { id }) {
    const line = match.lines.find((each) => each.id === id);
    if (line?.kind === "deal" && line.id === lastId(match)) {
      Object.assign(match, { dealer: line.dealer % match.seats.length, trump: line.trump });
    }
    match.lines = match.lines.filter((each) => each !== line);
  },
  putBack(match, { id, line, setup }) {
    if (setup !== match.setup) return false;
    if (!match.lines.some((each) => each.id === id))
      append(match, { ...line, revision: line.revision + 2 });
  },
};

function append(match, line) {
  match.lines = [...match.lines, { ...line, waiting: true }];
  if (line.kind === "deal")
    Object.assign(match, {
      dealer: (match.dealer + 1) % match.seats.length,
      trump: null,
      refereed: null,
    });
}

export function foresee(stored, changes) {
  if (!changes.length) return stored;
  const match = { ...stored };
  for (const change of changes) {
    if (change.clash || STEPS[change.kind](match, change) === false) break;
  }
  Object.assign(match, scoreSheet(match, match.lines));
  if (["playing", "finished"].includes(match.status))
    match.status = match.goats.length ? "finished" : "playing";
  return match;
}
