// localStorage, shared by every tab. Where it is blocked or full, values last as long as the page.

/** @type {Map<string, string | null>} */
const unsaved = new Map();
/** @type {Map<string, [string, unknown]>} */
const parsed = new Map();

/** The default house rules. A match that was kept before a rule existed was played by its default. */
export const defaultRules = {};
/** @type {(name: string, value: any) => unknown} */
const completed = (name, value) => (name === "rules" ? { ...defaultRules, ...value } : value);

/** Whether something that was to be kept exists only in this page. */
export const storageFailed = () => [...unsaved.values()].some(Boolean);

/**
 * The value kept under a name. It is shared, so never change it in place.
 * @type {(name: string) => any}
 */
export function recall(name) {
  try {
    const text = unsaved.has(name) ? unsaved.get(name) : localStorage.getItem(`kozel.${name}`);
    if (!text) return null;
    if (parsed.get(name)?.[0] !== text) parsed.set(name, [text, JSON.parse(text, completed)]);
    return parsed.get(name)?.[1];
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function keep(name, value) {
  const text = value == null ? null : JSON.stringify(value);
  try {
    if (text) localStorage.setItem(`kozel.${name}`, text);
    else localStorage.removeItem(`kozel.${name}`);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}

/**
 * What follows the prefix in each name that has it.
 * @param {string} prefix
 */
export function namesUnder(prefix) {
  const names = new Set(unsaved.keys());
  try {
    for (const name of Object.keys(localStorage)) names.add(name.split("kozel.")[1] ?? "");
  } catch {}
  const found = [...names].filter((name) => name.startsWith(prefix) && recall(name));
  return found.map((name) => name.slice(prefix.length));
}

// crypto.randomUUID is absent on plain HTTP.
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
