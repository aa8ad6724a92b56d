// What every page does.

import { _ } from "../lib/words.js";
import { namesUnder } from "../sync/storage.js";

document.documentElement.classList.add("scripts");

for (const field of document.querySelectorAll("input[type=hidden][name=timezone]")) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  document.getElementById(button.dataset.copy).select();
  // The clipboard API is absent on plain HTTP. If this fails too, the text stays selected.
  if (document.execCommand("copy")) button.textContent = _("Copied");
});

if (isSecureContext) import("./install.js");

const unsent = namesUnder("outbox.").filter(
  (matchId) => location.pathname !== `/m/${matchId}` || !document.getElementById("table"),
);
if (unsent.length)
  import("./play/table/elsewhere.js").then(({ sendFromHere }) => sendFromHere(unsent));
