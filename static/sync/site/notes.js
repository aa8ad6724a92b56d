// What the static site remembers beside its matches, and how full its storage is.

import { readStored, storedNames, writeStored } from "../storage.js";

/**
 * As stored under "site". Phones hold this format, so its property names must not change.
 * @typedef {object} Notes
 * @property {number} [copied_at] When a copy was last saved.
 * @property {number} copied How many of the phone's matches are in a copy.
 * @property {number} [declined] How many matches it had when a copy was last declined.
 * @property {boolean} [asked_to_persist] The browser has been asked not to clear the storage.
 * @property {Record<string, [started: number, score: string]>} removed By the match's id.
 * @property {[from: string, to: string][]} renamed The names that were given up here, each with the
 *   player's present name.
 */

const SUGGEST_AFTER = 20;

/**
 * Returns the notes, without any part that is damaged. No result depends on them.
 * @returns {Notes}
 */
export function notes() {
  const stored = readStored("site");
  const removed = Object.entries(stored?.removed ?? {}).filter(([, gone]) => Array.isArray(gone));
  return {
    ...stored,
    copied: Number(stored?.copied) || 0,
    removed: Object.fromEntries(removed),
    renamed: Object.values(stored?.renamed ?? []).filter(Array.isArray),
  };
}
/** @param {Partial<Notes>} fields */
export const note = (fields) => writeStored("site", { ...notes(), ...fields, format: 1 });

export const matchCount = () => storedNames("match.").length;
/** Returns how many matches have come since the last copy. */
export const uncopied = () => Math.max(matchCount() - notes().copied, 0);
/** True if so many matches are in no copy that one should be suggested. */
export const needsCopy = () =>
  Math.min(uncopied(), matchCount() - (notes().declined ?? 0)) >= SUGGEST_AFTER;

let probed = { matches: -1, full: false };

/**
 * True if the storage is four fifths full. Browsers differ in their limit and in what a character
 * costs, so this tries whether a quarter of what is stored would fit once more. That is slow, and
 * is done only when the number of matches has changed.
 */
export function isNearlyFull() {
  if (probed.matches === matchCount()) return probed.full;
  probed = { matches: matchCount(), full: true };
  try {
    const stored = Object.entries(localStorage).flat().join("");
    localStorage.setItem("kozel.probe", stored.slice(0, stored.length / 4));
    localStorage.removeItem("kozel.probe");
    probed.full = false;
  } catch {}
  return probed.full;
}
