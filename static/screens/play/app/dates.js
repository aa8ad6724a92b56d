// Dates and times in the reader's language.

import { locale } from "./language.js";

/**
 * Returns the date in the reader's language, with its year unless that is this year.
 * @type {(moment: string | number, parts: Intl.DateTimeFormatOptions) => string}
 */
function dated(moment, parts) {
  const date = new Date(moment);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleString(locale(), { day: "numeric", year, ...parts });
}

/** @type {Intl.DateTimeFormatOptions} */
const TIME = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };

/** @param {string | number} moment */
export const day = (moment) => dated(moment, { month: "long" });
/** @param {string | number} moment */
export const dayAndTime = (moment) => dated(moment, { month: "short", ...TIME });
/** @param {string} moment */
export const timeOf = (moment) => new Date(moment).toLocaleTimeString(locale(), TIME);
/** @param {{started_at: string, untimed?: boolean}} match */
export const whenPlayed = ({ started_at, untimed }) => (untimed ? day : dayAndTime)(started_at);
