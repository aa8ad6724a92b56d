// The paper form: known players go into the sides with a tap, and it says where the match counts.

import { find, within } from "../../lib/dom.js";
import { request } from "../../sync/server.js";

const form = find("form[method]", HTMLFormElement);
const chips = find(".chips", HTMLElement);
const joins = find("[data-joins]", HTMLElement);
const boxes = [...form.querySelectorAll("input")].filter(({ name }) => name.startsWith("sides-"));
/** @type {HTMLInputElement | undefined} */
let chosen;

/** @param {HTMLInputElement} box */
const namesIn = (box) =>
  box.value
    .split(" + ")
    .map((name) => name.trim())
    .filter(Boolean);

/** The side that was last touched, or else the first that is not full. */
const nextBox = () =>
  chosen ?? boxes.find((box) => namesIn(box).length < Number(chips.dataset.partners));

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
  box.closest("details")?.toggleAttribute("open", true);
  show();
});
form.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement) chosen = boxes.find((box) => box === target);
  show();
});
form.addEventListener("input", show);
form.addEventListener("change", async () => {
  const asked = () => `${new URLSearchParams({ day: form.day.value, time: form.time.value })}`;
  const query = asked();
  const { status, text } = await request(`${joins.dataset.joins}?${query}`);
  if (query === asked()) joins.innerHTML = status === 200 ? text : "";
});
show();
