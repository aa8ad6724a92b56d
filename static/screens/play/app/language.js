// The page is the same for everyone, so the phone chooses its language.

import { asset } from "../../../lib/dom.js";
import { readStored } from "../../../sync/storage.js";
import { page } from "./app.js";

export const language = () => document.documentElement.lang.replace("-", "_");

/** The page's language as the phone's region writes it, for dates: "9 May" in Britain. */
export function locale() {
  const { lang } = document.documentElement;
  return navigator.languages.find((tag) => tag.startsWith(`${lang}-`)) ?? lang;
}

/** @param {string} code */
async function load(code) {
  const name = page.site ? "site-words" : "words";
  if (page.translated.includes(code)) await import(asset(`${name}-${code}.js`));
  document.documentElement.lang = code.replace("_", "-");
}

/** Loads the words of the language that was chosen, or else that the browser asks for. */
export async function loadLanguage() {
  const chosen = page.site
    ? readStored("language")
    : /kozel_language=(\w+)/.exec(document.cookie)?.[1];
  const asked = navigator.languages.flatMap((tag) => [tag.replace("-", "_"), tag.split("-")[0]]);
  const code = [chosen, ...asked].find((each) => each in page.languages);
  // Words that were never fetched cannot be now, without the server. English is in the scripts.
  if (code) await load(code).catch(() => {});
}
