// The match form: seats that appear as needed, regulars one tap away, and who partners whom.

import { draw, find, h, onTap, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";

const REGULARS_SHOWN = 12;

const form = find("#match-form", HTMLFormElement);
const boxes = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(".seat > input")]);
const regulars = [...find("#known", HTMLElement, form).querySelectorAll("option")].map(
  (option) => option.value,
);
const partners = find("#partners", HTMLElement);
const takeover = document.getElementById("takeover");
const hints = { partners: partners.textContent, takeover: takeover?.textContent ?? "" };
let sidesChosen = "sidesChosen" in form.dataset;
let shown = REGULARS_SHOWN;

/** @param {string} name */
const fold = (name) => name.trim().toLowerCase().replaceAll("ё", "е").replace(/\s+/g, " ");
/** @param {string} name */
const boxOf = (name) => boxes.find((box) => fold(box.value) === fold(name));

function update() {
  const names = boxes.map((box) => box.value.trim()).filter(Boolean);
  const canTeam = [4, 6, 8].includes(names.length);
  if (!sidesChosen) form.sides.value = canTeam || names.length < 2 ? "teams" : "alone";
  const teams = form.sides.value === "teams";
  const lastTaken = boxes.findLastIndex((box) => box.value);
  boxes.forEach((box, seat) => {
    if (box.parentElement) box.parentElement.hidden = seat > Math.max(3, lastTaken + 1);
  });
  form.classList.toggle("in-teams", teams);

  /** @param {number} side */
  const team = (side) => names.filter((_name, seat) => seat % 2 === side).join(" + ");
  partners.hidden = !teams;
  partners.textContent = canTeam
    ? _("%(one)s against %(other)s", { one: team(0), other: team(1) })
    : hints.partners;

  if (takeover) {
    const moved = boxes.filter(
      ({ value, dataset }) => dataset.was && fold(value) && fold(value) !== fold(dataset.was),
    );
    takeover.textContent =
      moved
        .map((box) =>
          _("%(new)s takes over from %(old)s, and gets the result.", {
            new: box.value,
            old: box.dataset.was ?? "",
          }),
        )
        .join(" ") || hints.takeover;
  }

  draw(
    find("#regulars", HTMLElement),
    regulars
      .slice(0, shown)
      .map((name) => tap("", ["seat", name], { "aria-pressed": !!boxOf(name) }, name)),
    regulars.length > shown && tap("", ["more"], { "aria-label": _("More players") }, "…"),
  );
  bringForward(teams ? 2 : names.length);
}

// Rules that only matter at bigger tables come out of the fold when they do.
const forward = find("#brought-forward", HTMLElement);
const advice = h("div.row");
forward.append(advice);
const movable = Object.entries({ safe_points: 5, target: 5, free: 3 }).map(([name, from]) => {
  const field = find(`[data-field=${name}]`, HTMLElement, form);
  const home = document.createComment(name);
  field.before(home);
  return { field, from, home };
});

/** @param {number} sides */
function bringForward(sides) {
  for (const { field, from, home } of movable) {
    if (sides < from) forward.contains(field) && home.after(field);
    else if (!forward.contains(field)) forward[from < 5 ? "prepend" : "append"](field);
  }
  forward.hidden = sides < 3;
  advice.hidden = sides < 5;
  draw(
    advice,
    h(
      "small.grow",
      null,
      _(
        "With five or more sides, a match to 12 can end in two deals. Try a safe 21, or a higher target.",
      ),
    ),
    form.safe_points.value !== "21" && tap(".button.small", ["safe"], null, _("Use 21")),
  );
}

onTap(form, {
  seat(name) {
    const taken = boxOf(name);
    const box = taken ?? boxes.find((each) => !each.value.trim());
    if (box) box.value = taken ? "" : name;
    update();
  },
  more() {
    shown += 2 * REGULARS_SHOWN;
    update();
  },
  safe() {
    form.safe_points.value = 21;
    update();
  },
});

/** @param {Event} event */
const choosesSides = ({ target }) => target instanceof HTMLInputElement && target.name === "sides";

form.addEventListener("click", (event) => (sidesChosen ||= choosesSides(event)));
form.addEventListener("input", (event) => {
  sidesChosen ||= choosesSides(event);
  update();
});
form.addEventListener("keydown", (event) => {
  // Enter goes on to the next name, and starts the match only from an empty box.
  const seat = boxes.indexOf(/** @type {HTMLInputElement} */ (event.target));
  const next = boxes[seat + 1];
  if (event.key === "Enter" && boxes[seat]?.value && next) {
    event.preventDefault();
    next.focus();
  }
});
find("#more-seats", HTMLDetailsElement).open = true;
update();
