// The match form: seats that appear as needed, regulars one tap away, and who partners whom.

import { draw, h, onTap, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";

const REGULARS_SHOWN = 12;

const form = document.getElementById("match-form");
const boxes = [...form.querySelectorAll(".seat > input")];
const regulars = [...form.querySelectorAll("#known option")].map((option) => option.value);
const [partners, takeover] = ["partners", "takeover"].map((id) => document.getElementById(id));
const hints = { partners: partners.textContent, takeover: takeover?.textContent };
let sidesChosen = "sidesChosen" in form.dataset;
let shown = REGULARS_SHOWN;

const fold = (name) => name.trim().toLowerCase().replaceAll("ё", "е").replace(/\s+/g, " ");
const boxOf = (name) => boxes.find((box) => fold(box.value) === fold(name));

function update() {
  const names = boxes.map((box) => box.value.trim()).filter(Boolean);
  const canTeam = [4, 6, 8].includes(names.length);
  if (!sidesChosen) form.sides.value = canTeam || names.length < 2 ? "teams" : "alone";
  const teams = form.sides.value === "teams";
  const lastTaken = boxes.findLastIndex((box) => box.value);
  boxes.forEach((box, seat) => {
    box.parentNode.hidden = seat > Math.max(3, lastTaken + 1);
  });
  form.classList.toggle("in-teams", teams);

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
            old: box.dataset.was,
          }),
        )
        .join(" ") || hints.takeover;
  }

  draw(
    document.getElementById("regulars"),
    regulars
      .slice(0, shown)
      .map((name) => tap("", ["seat", name], { "aria-pressed": !!boxOf(name) }, name)),
    regulars.length > shown && tap("", ["more"], { "aria-label": _("More players") }, "…"),
  );
  bringForward(teams ? 2 : names.length);
}

// Rules that only matter at bigger tables come out of the fold when they do.
const forward = document.getElementById("brought-forward");
const advice = h("div.row");
forward.append(advice);
const movable = Object.entries({ safe_points: 5, target: 5, free: 3 }).map(([name, from]) => {
  const field = form.querySelector(`[data-field=${name}]`);
  const home = document.createComment(name);
  field.before(home);
  return { field, from, home };
});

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

form.addEventListener("click", (event) => (sidesChosen ||= event.target.name === "sides"));
form.addEventListener("input", (event) => {
  sidesChosen ||= event.target.name === "sides";
  update();
});
form.addEventListener("keydown", (event) => {
  // Enter goes on to the next name, and starts the match only from an empty box.
  const next = boxes[boxes.indexOf(event.target) + 1];
  if (event.key === "Enter" && boxes.includes(event.target) && event.target.value && next) {
    event.preventDefault();
    next.focus();
  }
});
document.getElementById("more-seats").open = true;
update();
