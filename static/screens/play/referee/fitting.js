// On a short phone a long answer and the pack do not both fit, so they take turns.

import { holdTaps } from "../../../lib/dom.js";

/** @type {Element | null} */
let lastOpen = null;
let lastAnswer = "";
/**
 * Whether the reader has asked for the whole of this answer, or for the pack.
 * @type {boolean | undefined}
 */
let wanted;

/** @param {unknown} whole */
export const unfold = (whole) => (wanted = Boolean(whole));

/** An answer that is `data-final` waits for no more cards, so it unfolds unasked. */
function fitAnswer() {
  const [answer, { dataset }] = [document.querySelector("#verdict"), document.body];
  const was = dataset.answer;
  delete dataset.answer;
  if (answer?.textContent !== lastAnswer) wanted = undefined;
  lastAnswer = answer?.textContent ?? "";
  if (!answer || answer.scrollHeight <= answer.clientHeight + 1) return;
  dataset.answer = (wanted ?? answer.hasAttribute("data-final")) ? "whole" : "folded";
  // The buttons move to where the thumb has just been.
  if (dataset.answer === "whole" && was !== "whole") holdTaps("stepping");
}

/** Follows each drawing. At a large table the plays do not all fit across either. */
export function fit() {
  fitAnswer();
  const open = document.querySelector(".play.open, .play[aria-pressed=true]");
  if (open !== lastOpen) open?.scrollIntoView({ block: "nearest", inline: "center" });
  lastOpen = open;
  addEventListener("resize", fitAnswer);
}
