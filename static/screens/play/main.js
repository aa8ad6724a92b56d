// The Play tab: finds the table, draws the screen that the address names, and keeps in step.

import { keepAwake } from "../../lib/awake.js";
import { showClocks } from "../../lib/clock.js";
import { draw, find, h, holdTaps, onTap, within } from "../../lib/dom.js";
import { poll } from "../../lib/polling.js";
import { _ } from "../../lib/words.js";
import { status } from "../../rules/match.js";
import { refreshMatch } from "../../sync/following.js";
import { findLeague, refreshLeague, saveLeague } from "../../sync/leagues.js";
import { findMatch } from "../../sync/matches.js";
import { readStored, writeStored } from "../../sync/storage.js";
import {
  app,
  currentLeague,
  currentMatch,
  leagueId,
  openPlace,
  page,
  param,
  SITE_LEAGUE,
  tableId,
} from "./app/app.js";
import { header, tabs } from "./app/frame.js";
import { loadLanguage } from "./app/language.js";
import { yourTable } from "./table/event.js";
import { table } from "./table/table.js";

/** @import { Screen } from "./app/app.js" */

const PATIENCE_MS = 400;

const [main, nav] = ["main", "nav"].map((tag) => find(tag, HTMLElement));
/**
 * The other screens, which are fetched as soon as the table is drawn.
 * @type {typeof import("./screens.js") | typeof import("./site.js") | undefined}
 */
let rest;
/** @type {Screen} */
let screen = { title: "", body: null };
let drawnName = "";

/** The table, if that is what the address names. It is the one screen that needs no other file. */
function firstView() {
  const [league, match] = [currentLeague(), currentMatch()];
  const atTable = league && match && status(match.state) === "playing" && !match.clash;
  return atTable && !param("screen") && !param("handover") ? table({ league, match }) : undefined;
}

/** @returns {Screen} */
const chooseScreen = () =>
  rest?.chooseScreen() ??
  firstView() ?? {
    title: currentLeague()?.name ?? _("Kozel"),
    body: h("progress", { "aria-label": _("Loading") }),
  };

function drawScreen() {
  screen = chooseScreen();
  const [league, match] = [currentLeague(), currentMatch()];
  app.league = league?.id ?? app.league;
  document.title = `${screen.title} · ${_("Kozel")}`;
  document.body.dataset.look = screen.look ?? "";
  // The place is always there, so that what is below it is not drawn afresh when it fills.
  const yours = (screen.idle || (!match && screen.look === "form")) && yourTable(league, match);
  draw(main, header(screen), yours || h("section", { hidden: true }), screen.body);
  showClocks();
  nav.hidden = Boolean(screen.top && !screen.tab);
  document.body.classList.toggle("bare", nav.hidden);
  nav.ariaLabel = _("Sections");
  draw(nav, tabs(screen.tab ?? "play"));
  const name = `${param("screen")} ${screen.look}`;
  if (drawnName && drawnName !== name) {
    holdTaps("settling");
    main.querySelector("h1")?.focus({ preventScroll: true });
  }
  drawnName = name;
  keepAwake(Boolean(match && status(match.state) === "playing"));
  screen.drawn?.();
}

app.render = () => {
  drawScreen();
  // The app will next open at this league and table.
  const [league, table] = [currentLeague(), tableId()];
  if (league && table && league.table !== table) saveLeague(league.id, { table });
  if (league && readStored("at") !== league.id) writeStored("at", league.id);
};

/** Fetches the league and the match that the address names, if the phone does not have them. */
async function fetchMissing() {
  const id = param("m");
  if (id && !findMatch(id)) {
    const answer = await refreshMatch(id, leagueId() ?? "", { scorer: false, atTable: true });
    // The match is damaged, which its page on the server explains.
    if (answer === 409) location.replace(`/m/${id}/damage`);
  }
  const league = leagueId();
  if (league && !findLeague(league)) await refreshLeague(league);
}

// The static site has no plain page, and its notice for old browsers must not be drawn over.
if (!("structuredClone" in self && "findLast" in [])) await new Promise(() => {});
await loadLanguage();
if (page.site) {
  const standings = { season: null, ranking: "wins", min_matches: 1, rows: [] };
  const empty = { role: "score", players: [], playing: [], tonight: [], standings };
  saveLeague(SITE_LEAGUE, { id: SITE_LEAGUE, name: _("Kozel"), rules: page.defaults, ...empty });
} else await fetchMissing();
// A browser shows the last page until this one draws. Any other screen therefore waits a moment for
// its file, so that an empty frame does not flash between the two.
if (firstView()) app.render();
else setTimeout(() => rest || app.render(), PATIENCE_MS);
performance.mark("drawn");

const loading = (page.site ? import("./site.js") : import("./screens.js")).then(async (module) => {
  await module.start();
  rest = module;
  app.sync = poll(async () => {
    if (!page.site) await fetchMissing();
    await module.exchange(() => Boolean(screen.idle));
    app.render();
  });
  app.render();
});
loading.catch(() => {
  app.remark = _("The server went out of reach before the app had loaded. It will try again.");
  app.render();
  dispatchEvent(new Event("kozel-incomplete"));
});

document.addEventListener("click", (event) => {
  const href = within(event, "a[href^='#']")?.getAttribute("href");
  if (!href || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  within(event, ".drop")?.removeAttribute("open");
  openPlace(href);
  app.sync();
  app.render();
});
// A button that is tapped before the other screens have come waits for them.
main.addEventListener(
  "click",
  async (event) => {
    const button = within(event, "button");
    if (rest || !(button instanceof HTMLElement)) return;
    event.stopImmediatePropagation();
    await loading;
    button.click();
  },
  true,
);
onTap(
  main,
  () => screen.actions ?? {},
  () => {
    app.render();
    rest?.sendChanges();
  },
);
main.addEventListener("input", async ({ target }) => {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  await screen.typed?.(target.dataset.field ?? "", target);
  app.render();
});
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !screen.pressed) return;
  screen.pressed(event);
  app.render();
});
addEventListener("popstate", () => {
  app.memo = {};
  app.render();
  app.sync();
});
// This only draws: two tabs at different tables would answer each other's writes for ever.
// The other tab may write hundreds of matches at once, so a frame draws only once.
let frame = 0;
addEventListener("storage", () => {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(drawScreen);
});
