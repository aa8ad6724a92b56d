// Loaded only in an iPhone's home-screen app, which an export's own answer would trap.

import { h, within } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { _ } from "../lib/words.js";

const notice = h("p.notice.bad", { role: "alert" });
/**
 * Files that are fetched and not yet saved, so that a second tap shares at once.
 * @type {Map<string, File>}
 */
const waiting = new Map();

/** @param {string} address */
async function fetchFile(address) {
  const reply = await fetch(address);
  const name = /filename="?([^";]+)/.exec(reply.headers.get("Content-Disposition") ?? "")?.[1];
  if (!name) throw new Error(reply.statusText);
  const content = await reply.blob();
  return new File([content], name, { type: content.type });
}

/**
 * Gives the reason if the file was not saved.
 * @param {string} address
 */
async function save(address) {
  if (!navigator.share) return _("To download this, open the league in Safari.");
  const file = waiting.get(address) ?? (await fetchFile(address).catch(() => null));
  if (!file) return _("The file did not arrive. Try again.");
  const { problem } = await download(file);
  if (problem) waiting.set(address, file);
  else waiting.delete(address);
  return problem;
}

document.addEventListener("submit", async (event) => {
  const form = within(event, "[data-export]");
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  notice.remove();
  const problem = await save(`${form.action}?format=${event.submitter?.getAttribute("value")}`);
  if (!problem) return;
  notice.textContent = problem;
  form.after(notice);
});
