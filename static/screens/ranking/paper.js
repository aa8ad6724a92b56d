// The paper form: known players go into the sides with a tap, and it says where the match counts.

import { find, within } from "../../lib/dom.js";
import { request } from "../../sync/server.js";

const form = find("#paper", HTMLFormElement);
const chips = find(".chips", HTMLElement);
const joins = find("[data-joins]", HTMLElement);
const offline = find("[data-offline]", HTMLElement);
const boxes = [...form.querySelectorAll("input")].filter(({ name }) => name.startsWith("sides-"));
/** @type {HTMLInputElement | undefined} */
let chosen;

/** @param {HTMLInputElement} box */
const namesIn = (box) =>
  box.value
    .split(" + ")
    .map((name) => name.trim())
    .filter(Boolean);

const partners = () =>
  Number(find("[data-partners][aria-pressed=true]", HTMLElement).dataset.partners);

/** The side that was last touched, or else the first that is not full. */
const nextBox = () => chosen ?? boxes.find((box) => namesIn(box).length < partners());

function show() {
  const seated = boxes.flatMap(namesIn);
  for (const chip of chips.querySelectorAll("button"))
    chip.setAttribute("aria-pressed", `${seated.includes(chip.value)}`);
  for (const box of boxes) box.classList.toggle("next", box === nextBox());
}

chips.addEventListener("click", (event) => {
  const chip = within(event, "button");
  if (!(chip instanceof HTMLButtonElement)) return;
  const holder = boxes.find((box) => namesIn(box).includes(chip.value));
  const box = holder ?? nextBox();
  if (!box) return;
  const others = namesIn(box).filter((name) => name !== chip.value);
  box.value = (holder ? others : [...others, chip.value]).join(" + ");
  if (namesIn(box).length >= partners()) chosen = undefined;
  box.closest("details")?.toggleAttribute("open", true);
  show();
});
form.addEventListener("click", (event) => {
  const tapped = within(event, "[data-partners]");
  for (const choice of tapped?.parentElement?.children ?? [])
    choice.setAttribute("aria-pressed", `${choice === tapped}`);
  show();
});
form.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement) chosen = boxes.find((box) => box === target);
  show();
});
form.addEventListener("input", show);
form.addEventListener("change", async ({ target }) => {
  if (target !== form.day && target !== form.time) return;
  const season = form.season?.value ?? "";
  const asked = () =>
    `${new URLSearchParams({ day: form.day.value, time: form.time.value, season })}`;
  const query = asked();
  const { status, text } = await request(`${joins.dataset.joins}?${query}`);
  if (query === asked()) joins.innerHTML = status === 200 ? text : "";
});
// Without the server, the browser would put its error page in the place of what was typed.
document.addEventListener("submit", async (event) => {
  const sent = event.target;
  if (event.defaultPrevented || !(sent instanceof HTMLFormElement)) return;
  event.preventDefault();
  const { status } = await request("/health");
  offline.hidden = status === 200;
  if (offline.hidden) sent.submit();
});
show();
