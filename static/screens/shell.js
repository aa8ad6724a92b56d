// What each of the server's pages does.

import { _ } from "../lib/words.js";
import { readStored, storedNames } from "../sync/storage.js";
import { install, isInstalled } from "./install.js";

const DOUBLE_TAP_MS = 700;

for (const field of document.querySelectorAll("input[type=hidden][name=timezone]")) {
  if (field instanceof HTMLInputElement)
    field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

// A form that founds a league keeps its id when Back returns to it, so that it corrects that league.
const requestId = document.querySelector("[data-founds] [name=request_id]");
if (requestId instanceof HTMLInputElement) {
  requestId.value = history.state?.requestId ?? requestId.value;
  history.replaceState({ requestId: requestId.value }, "");
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.getAttribute("data-copy") ?? "");
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  field.select();
  // The clipboard API is absent on plain HTTP. If this fails too, the text stays selected.
  if (!document.execCommand("copy")) return;
  button.textContent = _("Copied");
  button.dispatchEvent(new Event("passed-on", { bubbles: true }));
});

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-print]")) print();
});

// Export is the last thing on its page, so its formats would unfold out of sight.
for (const menu of document.querySelectorAll("details.export"))
  menu.addEventListener("toggle", () => menu.scrollIntoView({ block: "nearest" }));

// A form that was sent back is then opened afresh by Back, and not offered for sending again.
if ("posted" in document.body.dataset) history.replaceState(history.state, "", location.href);

// A double tap sends a form once. Back, or a download, leaves the page able to send again.
let sent = 0;
document.addEventListener("submit", (event) => {
  if (event.timeStamp - sent < DOUBLE_TAP_MS && sent) event.preventDefault();
  else sent = event.timeStamp;
});

const language = document.documentElement.lang.replace("-", "_");
if (isSecureContext) install("/", language);
// Only a phone with no key stays at the first page. An installed app is then asked for its link.
if (isInstalled() && location.pathname === "/") location.replace("/join");

if (Reflect.get(navigator, "standalone")) import("./exports.js");

if (document.querySelector("[data-leagues]")) import("./switching.js");

// The Play tab knows best which table this phone is at.
const play = document.querySelector("[data-league]");
if (play instanceof HTMLAnchorElement && readStored(`league.${play.dataset.league}`)) {
  play.href = `/play#league=${play.dataset.league}`;
}

// A match that the phone last had before a restore may be one that the league has lost.
const { epoch, leagueId } = document.body.dataset;
const needsSending = storedNames("match.").some((id) => {
  const { changes, league, heard } = readStored(`match.${id}`) ?? {};
  return changes || (league === leagueId && heard && heard.epoch !== epoch);
});
if (needsSending || storedNames("outbox.").length) import("./unsent.js");
