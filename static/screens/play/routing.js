// What the server's Play tab and the static site share: a table's screens, and how they are loaded.

import { h } from "../../lib/dom.js";
import { status } from "../../rules/match.js";
import { allMatches, findMatch, isUnsent, rematchOf } from "../../sync/matches.js";
import { isTonight } from "../../sync/results.js";
import { serverNow } from "../../sync/server.js";
import { storageFailed } from "../../sync/storage.js";
import { install } from "../install.js";
import { go, isScorer, param } from "./app/app.js";
import { whenPlayed } from "./app/dates.js";
import { language } from "./app/language.js";
import { correct, count } from "./count/counting.js";
import { loadGuide } from "./league/guide.js";
import { setup } from "./setup/setup.js";
import { fine } from "./table/fine.js";
import { finishing } from "./table/finishing.js";
import { line } from "./table/line.js";
import { table } from "./table/table.js";
import { tableActions } from "./table/taps.js";

/** @import { AtTable, Screen } from "./app/app.js" */
/** @typedef {Record<string, (at: AtTable) => Screen | null>} Screens */

// For this long, a finished table still waits for its rematch.
const SAME_SITTING_MS = 12 * 3600 * 1000;

/** @type {Screens} */
const FOR_SCORERS = {
  count,
  correct,
  fine,
  finish: finishing,
  setup: ({ league, match }) => setup(league, match),
};

/**
 * Returns the match's screen that the address names, of the usual ones or of `others`. If there is
 * none, the address is made the table's own.
 * @type {(at: AtTable, others: Screens) => Screen | null}
 */
export function namedScreen(at, others) {
  const name = param("screen") ?? "";
  /** @type {Screens} */
  const screens = { line, ...(isScorer() && FOR_SCORERS), ...others };
  const named = Object.hasOwn(screens, name) ? screens[name](at) : null;
  if (name && !named) go({}, true);
  return named;
}

/**
 * Returns the table, or the `ending` of a match that is over.
 * @type {(at: AtTable, ending: (at: AtTable) => Screen) => Screen}
 */
export function tableScreen(at, ending) {
  const { league, match } = at;
  const shown = status(match.state) === "playing" ? table(at) : ending(at);
  const sub = isTonight(league, match) ? shown.sub : whenPlayed(match);
  return { ...shown, sub, actions: { ...tableActions(at), ...shown.actions } };
}

/**
 * Returns the id of the last match in this one's run of rematches, unless that ended long ago.
 * @param {string | undefined} id
 */
export function latestAfter(id) {
  const passed = new Set();
  for (let match = findMatch(id ?? ""); match && !passed.has(id); match = findMatch(id ?? "")) {
    if (status(match.state) === "playing") break;
    passed.add(id);
    const recent = serverNow() - Date.parse(match.started_at) < SAME_SITTING_MS;
    id = rematchOf(match) ?? (recent ? id : undefined);
  }
  return id;
}

/**
 * Fetches all else that the phone needs to work alone. `root` is where the worker is.
 * @param {string} root
 */
export async function loadTheRest(root) {
  const link = h("link", { rel: "stylesheet", href: new URL("./screens.css", import.meta.url) });
  document.head.append(link);
  const styles = new Promise((resolve) =>
    ["load", "error"].map((type) => link.addEventListener(type, resolve)),
  );
  await Promise.all([styles, loadGuide()]);
  if (isSecureContext) install(root, language());
  addEventListener("beforeunload", (event) => {
    if (!storageFailed() || !allMatches().some(isUnsent)) return;
    event.preventDefault();
    event.returnValue = true;
  });
}
