// A link marked data-stay leads to the same page in another state: another language, or a draw
// with two names swapped. What was typed, and how far the page was scrolled, go with it.

const KEY = "kozel.staying";

const fields = () =>
  /** @type {HTMLInputElement[]} */ ([
    ...document.querySelectorAll("form :is(input, textarea):not([type=hidden], [type=file])"),
  ]);
/** @param {HTMLInputElement} field */
const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
/** @param {HTMLInputElement} field */
const nameOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);

function leave() {
  // What was not touched is left to the next page, which may know better. A form that was sent
  // back has been typed in all over.
  const touched = fields().filter(
    (field) =>
      "posted" in document.body.dataset ||
      (isTicked(field)
        ? field.checked !== field.defaultChecked
        : field.value !== field.defaultValue),
  );
  const typed = touched.map((field) => [
    nameOf(field),
    field[isTicked(field) ? "checked" : "value"],
  ]);
  sessionStorage.setItem(KEY, JSON.stringify({ path: location.pathname, top: scrollY, typed }));
}

function arrive() {
  const left = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  sessionStorage.removeItem(KEY);
  if (left?.path !== location.pathname) return;
  const typed = new Map(left.typed);
  for (const field of fields().filter((each) => typed.has(nameOf(each))))
    Object.assign(field, { [isTicked(field) ? "checked" : "value"]: typed.get(nameOf(field)) });
  scrollTo(0, left.top);
}

/** @param {() => void} step */
function ifStorageAllows(step) {
  try {
    step();
  } catch {
    // The link still works, and the page starts afresh.
  }
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-stay]")) ifStorageAllows(leave);
});
ifStorageAllows(arrive);
