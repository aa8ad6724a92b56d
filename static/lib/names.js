// Players' names: compared as the league compares them, and shortened so that they still differ.

const SHORT_ENOUGH = 11;
// These two are explained in referee/league/club/names.py.
const UNFIT = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;
const INVISIBLE = /\ufe0e|\ufe0f|[\u00ad\u115f\u1160\u200b-\u200f\u2060-\u2064\u2800\ufeff]/gu;

/** @param {string} name */
export const tidy = (name) => name.normalize("NFC").trim().replace(/\s+/g, " ");
/**
 * The name without its case, spacing or ё/е. It must agree with the server's `name_key`.
 * @param {string} name
 */
export const nameKey = (name) =>
  // Scripts have no case folding. Upper case spells out "ß", and a letter at a time has no final "ς".
  [...name.replace(UNFIT, " ").normalize("NFKC")]
    .map((letter) => (letter === "ı" ? letter : letter.toLowerCase().toUpperCase().toLowerCase()))
    .join("")
    .replaceAll("ё", "е")
    .replace(INVISIBLE, "")
    .trim()
    .replace(/\s+/g, " ");

/**
 * True if the server would store the name: it shows something, and holds no control character.
 * @param {string} name
 */
export const isFitName = (name) =>
  name.search(UNFIT) < 0 && /[^\p{Z}\p{M}\p{Cf}]/u.test(nameKey(name));
/**
 * The note without the characters that the server refuses.
 * @param {string} note
 */
export const tidyNote = (note) => note.replace(UNFIT, " ").trim();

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
