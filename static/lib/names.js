// Players' names: compared as the league compares them, and shortened so that they still differ.

const SHORT_ENOUGH = 11;
const NARROW = 8;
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

/** @typedef {(words: string[]) => string} Form */

/** @type {(word: string, letters: number) => string} */
const start = (word, letters) => [...word].slice(0, letters).join("");
/** @param {string} word */
const clipped = (word) => ([...word].length > NARROW ? `${start(word, 5)}.` : word);

/** @type {Form[]} */
const FORMS = [
  ([first, second = ""]) => (/^\p{L}/u.test(second) ? `${first} ${start(second, 1)}.` : first),
  ([first, second = ""]) => (/^\p{L}{3}/u.test(second) ? `${first} ${second.slice(0, 3)}.` : first),
  (words) => (words.length > 1 ? `${words[0]} ${words.at(-1)}` : words[0]),
];

/**
 * Returns the name in the first form that no other of the names shares, if there is one.
 * @type {(name: string, names: string[], forms: Form[]) => string | undefined}
 */
function distinct(name, names, forms) {
  const [words, others] = [name.split(" "), names.filter((other) => other !== name)];
  const form = forms.find((each) =>
    others.every((other) => each(other.split(" ")) !== each(words)),
  );
  return form?.(words);
}

/**
 * Each name in the shortest form that no other of them shares, as "Александр П.".
 * @param {string[]} names
 */
export const shortNames = (names) =>
  names.map((name) => {
    // A name breaks across lines only where it cannot be helped.
    const short = distinct(name, names, FORMS)?.replace(" ", "\u00a0") ?? name;
    return name.length > SHORT_ENOUGH && short.length < name.length ? short : name;
  });

/**
 * The names for a third of a phone's width, as "Алекс. П.". Any that would be alike get numbers.
 * @param {string[]} names
 */
export function narrowNames(names) {
  const forms = FORMS.map((form) => (/** @type {string[]} */ words) => form(words.map(clipped)));
  return names.map((name, at) => {
    if (name.length <= NARROW) return name;
    return distinct(name, names, forms) ?? `${at + 1}. ${clipped(name.split(" ")[0])}`;
  });
}

/**
 * The names in so many letters, as "Bo" or "АП". If any two would be alike, all are numbers.
 * @type {(names: string[], letters: number) => string[]}
 */
export function initials(names, letters) {
  /** @type {Form[]} */
  const forms = [
    ([first]) => start(first, letters),
    (words) => start(words[0], 1) + start(words[1] ?? "", letters - 1),
    (words) => start(words[0], 1) + start(words.at(-1) ?? "", letters - 1),
  ];
  const marks = names.map((name) => distinct(name, names, forms) ?? "");
  const differ = new Set([...marks, ""]).size > names.length;
  return differ ? marks : names.map((_name, at) => `${at + 1}`);
}

/**
 * Returns the sides with their names shortened, by `shorten` if that is given.
 * @param {string[][]} sides
 */
export function shortSides(sides, shorten = shortNames) {
  const [names, short] = [sides.flat(), shorten(sides.flat())];
  return sides.map((side) => side.map((name) => short[names.indexOf(name)]));
}

/**
 * Each side as one label.
 * @param {string[][]} sides
 */
export const sideLabels = (sides, shorten = shortNames) =>
  shortSides(sides, shorten).map((side) => side.join("\u00a0+ "));

/**
 * The class for labels that need smaller type to stay within two lines.
 * @param {string[]} labels
 */
export const sizeFor = (labels) => (labels.some((label) => label.length > 18) ? "long" : "");
