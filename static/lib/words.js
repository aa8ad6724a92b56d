// Translations come from words-ru.js, which the server makes from the catalogue.

const language = document.documentElement.lang;
const plurals = new Intl.PluralRules(language);
const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (mark, name) => values[name]);

export const _ = (message, values) => fill(self.kozelWords?.[message] ?? message, values);

export function ngettext(one, many, num, values) {
  const forms = self.kozelWords?.[one] ?? [one, many];
  const form = { one: 0, few: 1 }[plurals.select(num)] ?? forms.length - 1;
  return fill(forms[form], { num, ...values });
}
