// Translation. The server makes the catalogue's script, which English pages do without.

/** @typedef {Record<string, string | number>} Values */
/** @typedef {{words: Record<string, string | string[]>, forms: string}} Catalogue */

const page = /** @type {{kozelCatalogue?: Catalogue}} */ (globalThis);

/** @type {(text: string, values?: Values) => string} */
const fill = (text, values) =>
  text.replace(/%\((\w+)\)s(\.?)/g, (_mark, name, stop) => {
    // A shortened name such as "Anna P." brings its own full stop.
    const value = `${values?.[name]}`;
    return value.endsWith(".") ? value : value + stop;
  });

/** @param {string} message The English string, or the singular of a plural. */
const translated = (message) => page.kozelCatalogue?.words[message];

/** @type {(message: string, values?: Values) => string} */
export const _ = (message, values) => fill(`${translated(message) || message}`, values);

/**
 * @param {string} one
 * @param {string} many
 * @param {number} num
 * @param {Values} [values]
 */
export function ngettext(one, many, num, values) {
  // Past 100, plural forms repeat with every hundred.
  const form = Number(page.kozelCatalogue?.forms[num < 100 ? num : 100 + (num % 100)]);
  return fill(translated(one)?.[form] || (num === 1 ? one : many), {
    num,
    ...values,
  });
}

/**
 * Joins names as a sentence does: "Anna, Boris and Vika".
 * @param {string[]} names
 */
export const listed = (names) =>
  names.length > 1
    ? _("%(first)s and %(last)s", { first: names.slice(0, -1).join(", "), last: `${names.at(-1)}` })
    : names.join();
