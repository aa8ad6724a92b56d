// Saving a file. In an iPhone's home-screen app a download covers the page with no way back, so
// there it goes to the share sheet, which plain HTTP lacks.

import { h } from "./dom.js";
import { _ } from "./words.js";

/**
 * Gives the reason if the file was not saved.
 * @type {(file: File) => Promise<string | undefined>}
 */
export async function download(file) {
  if (!Reflect.get(navigator, "standalone")) {
    h("a", { href: URL.createObjectURL(file), download: file.name }).click();
    return;
  }
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    // The file came so late that the tap no longer counts.
    if (name === "NotAllowedError") return _("Tap again to save it.");
    if (name !== "AbortError") return _("This home-screen app cannot save files.");
  }
}
