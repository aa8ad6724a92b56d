// localStorage where it works. Where it is blocked or full, values last as long as the page.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @type {(name: string) => unknown} */
export function recall(name) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(`kozel.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function keep(name, value) {
  try {
    if (value == null) localStorage.removeItem(`kozel.${name}`);
    else localStorage.setItem(`kozel.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value ?? null));
  }
}

/** @param {string} prefix */
export function namesUnder(prefix) {
  try {
    return Object.keys(localStorage).flatMap((name) => name.split(`kozel.${prefix}`).slice(1));
  } catch {
    return [];
  }
}

// crypto.randomUUID is absent on plain HTTP.
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
