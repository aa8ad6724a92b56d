// Keeps the preset and the house rules that it sets in agreement.

const shown = /** @type {HTMLInputElement} */ (document.querySelector("[data-presets]"));
const form = /** @type {HTMLFormElement} */ (shown.form);
/** @type {Record<string, Record<string, string>>} */
const presets = JSON.parse(shown.dataset.presets ?? "{}");

form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "preset") {
    for (const [rule, value] of Object.entries(presets[target.value])) form[rule].value = value;
  }
  /** @param {Record<string, string>} rules */
  const holds = (rules) =>
    Object.entries(rules).every(([rule, value]) => form[rule].value === value);
  shown.value = Object.keys(presets).find((name) => holds(presets[name])) ?? "";
  for (const radio of form.preset) radio.checked = radio.value === shown.value;
});
