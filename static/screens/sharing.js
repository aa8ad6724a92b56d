// Sends a link to the share sheet, and tells the server when the organiser has kept theirs.

import { within } from "../lib/dom.js";

for (const button of document.querySelectorAll("[data-share]")) {
  // Plain HTTP has no share sheet. There the link is copied, by the button beside this one.
  if (!(button instanceof HTMLElement && "share" in navigator)) continue;
  button.hidden = false;
  button.addEventListener("click", () =>
    navigator.share({ text: button.dataset.text, url: button.dataset.share }).then(
      () => button.dispatchEvent(new Event("passed-on", { bubbles: true })),
      // The sheet was closed, and nothing was sent.
      () => {},
    ),
  );
}

document.addEventListener("passed-on", async (event) => {
  const form = within(event, "[data-keeps]");
  if (!(form instanceof HTMLFormElement)) return;
  // With `keepalive`, it is sent even if the phone leaves for another app or page at once.
  const reply = await fetch(form.action, {
    method: "POST",
    body: new FormData(form),
    redirect: "manual",
    keepalive: true,
  }).catch(() => null);
  // If the server was out of reach the reminder stays. A refusal is shown by the form's own page.
  if (reply?.type !== "opaqueredirect") return reply && form.submit();
  for (const part of document.querySelectorAll("[data-once-kept], [data-until-kept]"))
    part.toggleAttribute("hidden", part.hasAttribute("data-until-kept"));
});
