// What a correction would do, said before it is saved.

import { _ } from "../../../lib/words.js";
import { apply } from "../../../rules/actions.js";
import { sheet } from "../../../rules/match.js";

/** @import { Action } from "../../../rules/actions.js" */
/** @import { MatchState } from "../../../rules/match.js" */

/** @type {(state: MatchState, action: Action) => string} */
export function previewOf(state, action) {
  const [before, after] = [state, apply(state, action)].map((each) => sheet(each).outcome);
  const totals = { totals: after.totals.join(" : ") };
  if (after.ended_by && !before.ended_by) return _("Makes %(totals)s, and ends the match", totals);
  if (before.ended_by && !after.ended_by)
    return _("Makes %(totals)s, and the match goes on", totals);
  return _("Makes %(totals)s", totals);
}
