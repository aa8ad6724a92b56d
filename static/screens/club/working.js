// Shows how far an import or an export has got, and refuses a file that is too large to send.

/** @typedef {{label: string, done: number, total: number}} Step */

const POLL_MS = 500;
// A small export is over before the first poll, so it is never seen running.
const POLLS_UNSEEN = 10;

/** @type {HTMLInputElement | null} */
const file = document.querySelector("input[type=file]");

file?.addEventListener("change", () => {
  const tooLarge = (file.files?.[0]?.size ?? 0) > Number(file.dataset.limit);
  file.setCustomValidity(tooLarge ? (file.dataset.tooLarge ?? "") : "");
  file.reportValidity();
});

/** Names the request about to go. A cookie reaches it whether a form or a script sends it. */
function newTicket() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const ticket = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store API.
  document.cookie = `kozel_progress=${ticket}; path=/; max-age=60; samesite=strict`;
  return ticket;
}

/** @param {HTMLElement} notice */
function watch(notice) {
  const form = notice.closest("form");
  const bar = notice.querySelector("progress");
  const label = notice.querySelector("[role=status]");
  const count = notice.querySelector("[data-count]");
  if (!(form && bar && label && count)) return;
  const waiting = label.textContent;
  // An import's answer replaces the page. A download leaves it, and tells it nothing.
  const downloads = form.matches("[data-export]");
  let following = "";

  /** @param {Step | null} step */
  const draw = (step) => {
    // What follows a step's last row has no count.
    const counted = step && step.done < step.total ? step : null;
    if (counted) bar.value = counted.done / counted.total;
    else bar.removeAttribute("value");
    const words = counted?.label ?? waiting;
    if (label.textContent !== words) label.textContent = words;
    count.textContent = counted ? `${counted.done}/${counted.total}` : "";
  };

  form.addEventListener("submit", async () => {
    const ticket = newTicket();
    following = ticket;
    draw(null);
    notice.hidden = downloads;
    for (let polls = 1; ; polls++) {
      await new Promise((resume) => setTimeout(resume, POLL_MS));
      /** @type {Step | null} */
      const step = await fetch(`${notice.dataset.working}?ticket=${ticket}`)
        .then((reply) => reply.json())
        .catch(() => null);
      if (following !== ticket) return;
      draw(step);
      if (downloads) {
        const over = !step && (!notice.hidden || polls >= POLLS_UNSEEN);
        notice.hidden = !step;
        if (over) return;
      }
    }
  });
  addEventListener("pageshow", () => {
    following = "";
    notice.hidden = true;
  });
}

for (const notice of document.querySelectorAll("[data-working]")) {
  if (notice instanceof HTMLElement) watch(notice);
}
