// Keeps the preset and the house rules that it sets in agreement.

const shown = document.querySelector("[data-presets]");
const { form } = shown;
const presets = JSON.parse(shown.dataset.presets);

form.addEventListener("change", ({ target }) => {
  if (target.name === "preset") {
    for (const [rule, value] of Object.entries(presets[target.value])) form[rule].value = value;
  }
  const holds = (rules) =>
    Object.entries(rules).every(([rule, value]) => form[rule].value === value);
  shown.value = Object.keys(presets).find((name) => holds(presets[name])) ?? "";
  for (const radio of form.preset) radio.checked = radio.value === shown.value;
});
