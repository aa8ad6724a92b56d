// The tournament's form: names go into the list with a tap, and it says how long each format takes.

import { find, within } from "../../lib/dom.js";
import { nameKey } from "../../lib/names.js";
import { request } from "../../sync/server.js";

const TYPING_MS = 250;
const form = find("#plan", HTMLFormElement);
const list = find("[name=entrants]", HTMLTextAreaElement);
const chips = find(".chips", HTMLElement);
/** @param {string} name */
const chosen = (name) => new FormData(form).get(name);
let timer = 0;

const listed = () =>
  list.value.split("\n").map((line) =>
    line
      .split("+")
      .map((name) => name.trim())
      .filter(Boolean),
  );

async function askLengths() {
  const asked = timer;
  const options = { method: "POST", body: new FormData(form) };
  const { status, text } = await request(form.dataset.lengths ?? "", options);
  if (asked !== timer) return;
  const said = status === 200 && list.value.trim() ? JSON.parse(text) : {};
  for (const place of form.querySelectorAll("[data-length]"))
    place.textContent = said[place.getAttribute("data-length") ?? ""] ?? "";
}

function show() {
  const names = listed().flat().map(nameKey);
  for (const chip of chips.querySelectorAll("button"))
    chip.setAttribute("aria-pressed", `${names.includes(nameKey(chip.value))}`);
  const format = `${chosen("format")}`;
  const hidden = {
    drawn: chosen("size") === "1",
    swiss_rounds: !["", "swiss"].includes(format),
    playoff: format === "knockout",
  };
  for (const [name, hide] of Object.entries(hidden))
    find(`[data-field=${name}]`, HTMLElement).hidden = hide;
  list.rows = Math.min(Math.max(listed().length + 1, 4), 17);
  clearTimeout(timer);
  timer = setTimeout(askLengths, TYPING_MS);
}

chips.addEventListener("click", (event) => {
  const chip = within(event, "button");
  if (!(chip instanceof HTMLButtonElement)) return;
  const isChip = (/** @type {string} */ name) => nameKey(name) === nameKey(chip.value);
  const lines = listed().map((names) => names.filter((name) => !isChip(name)));
  if (!listed().flat().some(isChip)) {
    const size = chosen("drawn") ? 1 : Number(chosen("size"));
    // A pasted line may join its partners in another way.
    const short = lines.find((names) => names.length < size && /^[^,&/;\t]+$/.test(names.join("")));
    if (short) short.push(chip.value);
    else lines.push([chip.value]);
  }
  list.value = lines
    .filter((names) => names.length)
    .map((names) => names.join(" + "))
    .join("\n");
  show();
});
form.addEventListener("input", show);
// Back then finds the event that this form made.
form.addEventListener("submit", () =>
  history.replaceState(null, "", `?sent=${chosen("request_id")}`),
);
show();
