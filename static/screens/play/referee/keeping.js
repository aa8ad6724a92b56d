// Keeps the quick check while the phone looks at other screens. It is in sessionStorage, so that a
// hand goes with the browser's tab.

import { followTable, newQuestion, switchMode } from "./question.js";

/** @import { Question, Setting } from "./question.js" */

const NAME = "kozel.check.1";

// Storage may be blocked.
let kept = "null";

/**
 * `deal` names the deal that the question is about.
 * @type {(deal: string, question: Question) => void}
 */
export function keepQuestion(deal, question) {
  kept = JSON.stringify({ deal, question: { ...question, peeking: undefined, choosing: false } });
  try {
    sessionStorage.setItem(NAME, kept);
  } catch {}
}

/**
 * The question that was left during this deal, or else a new one.
 * @type {(deal: string, setting: Setting, mode?: string | null) => Question}
 */
export function openQuestion(deal, setting, mode) {
  let left = JSON.parse(kept);
  try {
    left ??= JSON.parse(sessionStorage.getItem(NAME) ?? "null");
  } catch {}
  /** @type {Question} */
  const question = left?.deal === deal ? left.question : newQuestion();
  // A trump that was only tried out must not pass for the table's later.
  if (setting.trump) question.trump = null;
  followTable(question, setting);
  if (mode && mode !== question.mode && Object.hasOwn(question.rows, mode))
    switchMode(question, mode, { ...setting, trump: question.trump ?? setting.trump });
  return question;
}
