// Says that an import is under way, and refuses a file that is too large before it is sent.

const working = document.getElementById("working");
/** @type {HTMLInputElement | null} */
const file = document.querySelector("input[type=file]");

file?.addEventListener("change", () => {
  const tooLarge = (file.files?.[0]?.size ?? 0) > Number(file.dataset.limit);
  file.setCustomValidity(tooLarge ? (file.dataset.tooLarge ?? "") : "");
  file.reportValidity();
});
working?.closest("form")?.addEventListener("submit", () => (working.hidden = false));
addEventListener("pageshow", () => {
  if (working) working.hidden = true;
});
