// Why the rules refuse an entry, in a player's words. referee/text has the server's.

import { _, ngettext } from "../../../lib/words.js";
import { PACK_POINTS } from "../../../rules/pack.js";
import { change, MAX_LINES } from "../../../sync/changing.js";
import { remark } from "./app.js";

/** @type {(reason: string, number?: number) => string} */
export function explain(reason, number = 0) {
  const [gap, sum] = [Math.abs(PACK_POINTS - number), { sum: number }];
  const short = number < PACK_POINTS;
  /** @type {Record<string, string>} */
  const words = {
    wrong_sum: short
      ? ngettext(
          "These make %(sum)s: %(num)s point is missing.",
          "These make %(sum)s: %(num)s points are missing.",
          gap,
          sum,
        )
      : ngettext(
          "These make %(sum)s: %(num)s point too many.",
          "These make %(sum)s: %(num)s points too many.",
          gap,
          sum,
        ),
    pile_of_one: _("No cards add up to 1. Count again."),
    too_much_left_over: _("What is left over can make at most %(most)s.", { most: number }),
    impossible_left_over: ngettext(
      "Only %(num)s card is left over, and it cannot make that.",
      "Only %(num)s cards are left over, and they cannot make that.",
      number,
    ),
    no_deal: _("A match with no deal cannot end in a result. Abandon it."),
    too_many_lines: _("A match can have at most %(limit)s lines.", { limit: MAX_LINES }),
    match_over: _("This match is over."),
    line_does_not_fit: _("That line does not fit the seats as they are now."),
    sheet_does_not_fit: _(
      "The scores so far do not fit this number of players or sides. Remove them first, or start a new match.",
    ),
  };
  return words[reason] ?? _("Another phone has changed the sheet meanwhile.");
}

/**
 * Returns what a step returns, or else why the rules refuse it.
 * @type {<Result>(step: () => Result) => {result?: Result, problem?: string}}
 */
export function attempt(step) {
  try {
    return { result: step() };
  } catch (error) {
    if (!(error instanceof Error && "reason" in error)) throw error;
    return { problem: explain(error.message, "number" in error ? Number(error.number) : 0) };
  }
}

/**
 * Changes the match, or says why it cannot be. Returns the match if it was changed.
 * @param {Parameters<typeof change>} call
 */
export function tryChange(...call) {
  const { result, problem } = attempt(() => change(...call));
  if (problem) remark(problem);
  return result;
}
