// What the table's own buttons do.

import { holdTaps } from "../../../lib/dom.js";
import { lines } from "../../../rules/match.js";
import { dropMatch, saveMatch } from "../../../sync/matches.js";
import { clearRefusal } from "../../../sync/sending.js";
import { newId } from "../../../sync/storage.js";
import { app, go, remark } from "../app/app.js";
import { askServer, noteTrump } from "../app/asking.js";
import { tryChange } from "../app/refusals.js";

/** @import { Actions } from "../../../lib/dom.js" */
/** @import { AtTable } from "../app/app.js" */

const DOUBLE_TAP_MS = 500;
const PEEK_MS = 2500;
const CHOOSING_MS = 8000;

/** @type {(name: string, milliseconds: number) => void} */
function briefly(name, milliseconds) {
  const { memo } = app;
  clearTimeout(memo[name]);
  memo[name] = setTimeout(() => {
    memo[name] = null;
    app.render();
  }, milliseconds);
}

/** @type {(at: AtTable) => Actions} */
export const tableActions = ({ match }) => ({
  count: (mode) => go({ screen: "count", mode }),
  async trump(trump) {
    app.memo.choosing = null;
    holdTaps("settling");
    const problem = await noteTrump(match, trump);
    if (problem) remark(problem.message);
    app.render();
  },
  choose() {
    briefly("choosing", CHOOSING_MS);
    holdTaps("settling");
  },
  async redeal(on) {
    remark((await askServer(match, "PUT", "/redeal", { on: Boolean(on) }))?.message ?? "");
    app.render();
  },
  peek: () => briefly("peeking", PEEK_MS),
  undo() {
    tryChange(match, { type: "RemoveLine", id: lines(match.state).at(-1)?.id ?? "", undo: true });
    holdTaps("settling", DOUBLE_TAP_MS);
  },
  putBack: () => tryChange(match, { type: "PutBack", id: match.undos?.at(-1) ?? "" }),
  end: () => tryChange(match, { type: "AddLine", id: newId(), entry: { kind: "end" } }),
  resend: () => clearRefusal(match),
  anyway: () => saveMatch({ ...match, refusal: undefined, anyway: true }),
  chooseAgain() {
    if (!match.given_up) return;
    dropMatch(match);
    saveMatch(match.given_up);
  },
});
