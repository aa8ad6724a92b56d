// Getting a file out of the page: to the share sheet, which plain HTTP lacks, or as a download.

import { h } from "./dom.js";
import { _ } from "./words.js";

/**
 * How the file left. Nothing is set if the share sheet was closed.
 * @typedef {{done?: boolean, downloaded?: boolean, problem?: string}} Sent
 */

const onHomeScreen = () => Boolean(Reflect.get(navigator, "standalone"));

/** True in the browser inside a chat app. Such a browser often ignores a download without a word. */
export function inChatBrowser() {
  const { userAgent } = navigator;
  const apple = /iPhone|iPad/.test(userAgent) && !onHomeScreen();
  return userAgent.includes("; wv)") || (apple && !userAgent.includes("Safari"));
}

/** @type {(file: File) => Sent} */
function save(file) {
  // There a download would cover the page, with no way back.
  if (onHomeScreen()) return { problem: _("This home-screen app cannot save files.") };
  h("a", { href: URL.createObjectURL(file), download: file.name }).click();
  if (!inChatBrowser()) return { done: true, downloaded: true };
  return {
    problem: _("A chat's browser may not save files. Open this site in your real browser."),
  };
}

/**
 * Shares the file if the share sheet takes it, and otherwise downloads it, or `instead`.
 * @type {(file: File, instead?: File) => Promise<Sent>}
 */
export async function shareOrDownload(file, instead = file) {
  if (!navigator.share || navigator.canShare?.({ files: [file] }) === false) return save(instead);
  try {
    await navigator.share({ files: [file] });
    return { done: true };
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    if (name === "AbortError") return {};
    // The file came so late that the tap no longer counts.
    const late = name === "NotAllowedError" && onHomeScreen();
    return late ? { problem: _("Tap again to save it.") } : save(instead);
  }
}

/**
 * Downloads the file. An iPhone's home-screen app can only share it.
 * @type {(file: File) => Promise<Sent>}
 */
export const download = async (file) => (onHomeScreen() ? shareOrDownload(file) : save(file));
