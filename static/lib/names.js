// Players' names: compared as the league compares them, and shortened so that they still differ.

const SHORT_ENOUGH = 11;

/** @param {string} name */
export const tidy = (name) => name.normalize("NFC").trim().replace(/\s+/g, " ");
/** @param {string} name */
export const nameKey = (name) => tidy(name.normalize("NFKC")).toLowerCase().replaceAll("ё", "е");

/** @type {((words: string[]) => string)[]} */
const FORMS = [
  ([first, second = ""]) => (/^\p{L}/u.test(second) ? `${first} ${[...second][0]}.` : first),
  ([first, second = ""]) => (/^\p{L}{3}/u.test(second) ? `${first} ${second.slice(0, 3)}.` : first),
  (words) => (words.length > 1 ? `${words[0]} ${words.at(-1)}` : words[0]),
];

/**
 * Each name in the shortest form that no other of them shares, as "Александр П.".
 * @param {string[]} names
 */
export const shortNames = (names) =>
  names.map((name) => {
    const shorten = (/** @type {string} */ each, form = FORMS[0]) => form(each.split(" "));
    const form = FORMS.find((each) =>
      names.every((other) => other === name || shorten(other, each) !== shorten(name, each)),
    );
    // A name breaks across lines only where it cannot be helped.
    const short = form ? shorten(name, form).replace(" ", "\u00a0") : name;
    return name.length > SHORT_ENOUGH && short.length < name.length ? short : name;
  });

/**
 * Each side as one label.
 * @param {string[][]} sides
 */
export function sideLabels(sides) {
  const [names, short] = [sides.flat(), shortNames(sides.flat())];
  return sides.map((side) => side.map((name) => short[names.indexOf(name)]).join("\u00a0+ "));
}

/**
 * The class for labels that need smaller type to stay within two lines.
 * @param {string[]} labels
 */
export const sizeFor = (labels) => (labels.some((label) => label.length > 18) ? "long" : "");
