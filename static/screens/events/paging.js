// Turns the pages of the wall's lists when they do not fit.

import { find } from "../../lib/dom.js";

const PAGE_MS = 8000;
/** For each list, where the page in view starts, and where the next one does. */
const pages = [0, 1].map(() => ({ start: 0, next: 0 }));

function fit() {
  document.querySelectorAll(".window").forEach((frame, at) => {
    const page = pages[at];
    const items = [...find("[data-paged]", HTMLElement, frame).children];
    if (page.start >= items.length) page.start = 0;
    for (const [index, item] of items.entries()) item.toggleAttribute("hidden", index < page.start);
    const { bottom } = frame.getBoundingClientRect();
    /** @param {number} limit */
    const firstBelow = (limit) =>
      items.findIndex(
        (item, index) => index > page.start && item.getBoundingClientRect().bottom > limit,
      );
    const whole = !page.start && firstBelow(bottom + 1) < 0;
    // A line is left for saying which of them are shown.
    const line = 1.2 * Number.parseFloat(getComputedStyle(frame).fontSize);
    page.next = whole ? 0 : Math.max(firstBelow(bottom - line), 0);
    const end = page.next || items.length;
    for (const item of items.slice(end)) item.toggleAttribute("hidden", true);
    if (whole) frame.removeAttribute("data-range");
    else frame.setAttribute("data-range", `${page.start + 1}–${end} / ${items.length}`);
  });
}

setInterval(() => {
  for (const page of pages) page.start = page.next;
  fit();
}, PAGE_MS);
find("[data-live]", HTMLElement).addEventListener("refreshed", fit);
addEventListener("resize", fit);
addEventListener("load", fit);
fit();
