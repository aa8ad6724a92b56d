// JSON values in localStorage, which every tab shares. If storage is blocked or full, a value is
// held in memory instead, and is lost when the page closes.

/**
 * The writes that localStorage refused, as JSON text by name. Null stands for a deletion.
 * @type {Map<string, string | null>}
 */
const unsaved = new Map();
/**
 * Each name's last text and its parsed value, so that unchanged text is parsed only once.
 * @type {Map<string, [string, unknown]>}
 */
const parseCache = new Map();

/**
 * The default house rules, which the app fills in as it starts. A match that was stored before a
 * rule existed is read with that rule's default.
 */
export const defaultRules = {};
/** @type {(name: string, value: any) => unknown} */
const withDefaultRules = (name, value) =>
  name === "rules" ? { ...defaultRules, ...value } : value;

/** True if some value could not be stored, and would be lost with this page. */
export const storageFailed = () => [...unsaved.values()].some(Boolean);

/**
 * Returns the JSON text stored under a name, or null.
 * @param {string} name
 */
export function storedText(name) {
  try {
    return unsaved.has(name) ? (unsaved.get(name) ?? null) : localStorage.getItem(`kozel.${name}`);
  } catch {
    return null;
  }
}

/**
 * Returns the value stored under a name, or null if there is none or it is not JSON. Callers share
 * the object, so never mutate it.
 * @type {(name: string) => any}
 */
export function readStored(name) {
  const text = storedText(name);
  if (!text) return null;
  try {
    if (parseCache.get(name)?.[0] !== text)
      parseCache.set(name, [text, JSON.parse(text, withDefaultRules)]);
    return parseCache.get(name)?.[1];
  } catch {
    return null;
  }
}

/**
 * Stores a value under a name, or deletes the name if the value is null. Never throws.
 * @type {(name: string, value: unknown) => void}
 */
export const writeStored = (name, value) =>
  writeText(name, value == null ? null : JSON.stringify(value));

/** @type {(name: string, text: string | null) => void} */
export function writeText(name, text) {
  try {
    if (text) localStorage.setItem(`kozel.${name}`, text);
    else localStorage.removeItem(`kozel.${name}`);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}

/** Tries again to store what was refused, as it is worth doing once room has been made. */
export function storeUnsaved() {
  for (const [name, text] of [...unsaved]) writeText(name, text);
}

/**
 * Returns the stored names that start with a prefix, without the prefix. For example, "match."
 * gives the id of every stored match.
 * @param {string} prefix
 */
export function storedNames(prefix) {
  const [start, names] = [`kozel.${prefix}`, new Set()];
  try {
    for (const name of Object.keys(localStorage))
      if (name.startsWith(start)) names.add(name.slice(start.length));
  } catch {}
  for (const [name, text] of unsaved)
    if (name.startsWith(prefix)) names[text ? "add" : "delete"](name.slice(prefix.length));
  return /** @type {string[]} */ ([...names]);
}

/** Returns a random id. It avoids crypto.randomUUID, which is missing on plain HTTP. */
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
