// What every page does.

import { _ } from "../lib/words.js";
import { namesUnder } from "../sync/storage.js";

document.documentElement.classList.add("scripts");

for (const field of document.querySelectorAll("input[type=hidden][name=timezone]")) {
  if (field instanceof HTMLInputElement)
    field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.getAttribute("data-copy") ?? "");
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  field.select();
  // The clipboard API is absent on plain HTTP. If this fails too, the text stays selected.
  if (document.execCommand("copy")) button.textContent = _("Copied");
});

if (isSecureContext) import("./install.js");

const unsent = namesUnder("outbox.").filter(
  (matchId) => location.pathname !== `/m/${matchId}` || !document.getElementById("table"),
);
if (unsent.length)
  import("./play/table/elsewhere.js").then(({ sendFromHere }) => sendFromHere(unsent));
