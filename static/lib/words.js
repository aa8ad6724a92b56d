// Translation. The server makes the catalogue's script, which English pages do without.

/** @typedef {Record<string, string | number>} Values */
/** @typedef {{words: Record<string, string | string[]>, forms: string}} Catalogue */

const page = /** @type {{kozelCatalogue?: Catalogue}} */ (globalThis);

/** @type {(text: string, values?: Values) => string} */
const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_mark, name) => `${values?.[name]}`);

/** @type {(message: string, values?: Values) => string} */
export const _ = (message, values) =>
  fill(`${page.kozelCatalogue?.words[message] || message}`, values);

/**
 * @param {string} one
 * @param {string} many
 * @param {number} num
 * @param {Values} [values]
 */
export function ngettext(one, many, num, values) {
  // Past 100, plural forms repeat with every hundred.
  const form = Number(page.kozelCatalogue?.forms[num < 100 ? num : 100 + (num % 100)]);
  return fill(page.kozelCatalogue?.words[one]?.[form] || (num === 1 ? one : many), {
    num,
    ...values,
  });
}
