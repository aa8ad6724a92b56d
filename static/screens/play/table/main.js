// The table page: what each tap does.

import { keepAwake } from "../../../lib/awake.js";
import { draw, find, h, holdTaps, onTap, pageData, within } from "../../../lib/dom.js";
import { isNewRelease, poll } from "../../../lib/polling.js";
import { _, ngettext } from "../../../lib/words.js";
import { lastId } from "../../../sync/documents.js";
import { useToken } from "../../../sync/server.js";
import { Sync } from "../../../sync/sync.js";
import { CHOICES, clashPanel } from "./clash.js";
import { countingAt } from "./counting.js";
import * as view from "./view.js";

/** @import { Actions } from "../../../lib/dom.js" */
/** @import { MatchDocument } from "../../../sync/documents.js" */
/** @import { Heard } from "../../../sync/sync.js" */
/** @import { Mode } from "../count/entry.js" */
/** @import { Screen } from "./view.js" */

const PEEK_MS = 2500;
const REMARK_MS = 8000;

const { scorer, token, ...page } =
  /** @type {{match: MatchDocument, scorer: boolean, token: string}} */ (pageData());
const root = find("#table", HTMLElement);
const sync = new Sync(page.match, heard, poll);
/** @type {Screen} */
const screen = { scorer, token, choosing: false, peeking: false, undone: null, remark: null };
/** @type {Record<string, number>} */
const timers = {};
const counting = countingAt(sync, scorer, {
  changed: render,
  saved: () => (screen.undone = null),
  closed() {
    holdButtons();
    find(".sheet", HTMLElement, root).focus({ preventScroll: true });
  },
});

/**
 * @template {"choosing" | "peeking" | "remark"} Name
 * @param {Name} name
 * @param {Screen[Name]} value
 * @param {number} milliseconds
 */
function briefly(name, value, milliseconds) {
  screen[name] = value;
  clearTimeout(timers[name]);
  timers[name] = setTimeout(() => {
    Object.assign(screen, { [name]: null });
    render();
  }, milliseconds);
}

/** @param {string} text */
const remark = (text) => briefly("remark", text, REMARK_MS);

/** @type {(outcome: string, reply?: Heard) => void} */
function heard(outcome, reply) {
  if (outcome === "same_deal") remark(_("Another phone saved the same deal, so it counts once."));
  if (outcome === "late_trump")
    remark(`${_("Your trump was not noted.")} ${reply?.error?.message}`);
  const idle = !counting.shown() && !sync.outbox.changes.length;
  if (idle && reply && isNewRelease(reply)) location.reload();
  render();
}

function linkNotice() {
  const waiting = sync.outbox.changes.filter((change) => change.kind !== "trump").length;
  if (sync.link === "ok" || screen.remark) return screen.remark;
  const reason =
    sync.link === "no_key"
      ? _("This phone's key no longer works. Scan a new invitation.")
      : _("The server is out of reach.");
  if (!waiting)
    return sync.link === "no_key" || !scorer ? reason : `${reason} ${_("You can keep scoring.")}`;
  return `${reason} ${ngettext("%(num)s change is waiting on this phone. Keep this page open.", "%(num)s changes are waiting on this phone. Keep this page open.", waiting)}`;
}

/** @param {MatchDocument} match */
function dock(match) {
  if (sync.clash) return clashPanel(sync.clash, sync.stored);
  const undone = screen.undone?.after === lastId(match) && screen.undone;
  const begun = counting.begun();
  const bar = scorer && view.undoBar(match, undone);
  if (match.status !== "playing")
    return [bar, view.ending(match, { ...screen, unsent: sync.outbox.changes.length > 0 })];
  return [
    bar,
    view.turn(match),
    view.trumpRow(match, screen),
    match.refereed && !begun
      ? view.refereeButton(match, scorer)
      : scorer && view.countButtons(begun),
  ];
}

function render() {
  const { match } = sync;
  const notice = linkNotice();
  draw(
    root,
    view.board(match),
    view.sheet(match),
    h("div.dock", null, h("p.notice", { role: "status", hidden: !notice }, notice), dock(match)),
  );
  keepAwake(match.status === "playing");
  counting.show(match);
}

function holdButtons() {
  holdTaps("settling");
  document.querySelector("[data-flash]")?.remove();
}

/** @type {Actions} */
const actions = {
  count: (mode) => counting.open(/** @type {Mode | ""} */ (mode)),
  trump(trump) {
    const { match } = sync;
    if (trump !== match.trump)
      sync.make({ kind: "trump", trump, was: match.trump, after: lastId(match) });
    screen.choosing = false;
  },
  choose: () => briefly("choosing", true, REMARK_MS),
  peek: () => briefly("peeking", true, PEEK_MS),
  undo() {
    const { lines, setup } = sync.match;
    const line = lines.at(-1);
    if (!line) return;
    sync.make({ kind: "undo", id: line.id, revision: line.revision });
    // Not from sync.match, which still has the line until the rules have loaded.
    screen.undone = { id: line.id, line, setup, after: lines.at(-2)?.id ?? null };
  },
  putBack() {
    if (screen.undone) sync.make({ kind: "putBack", ...screen.undone });
    screen.undone = null;
  },
};
for (const [name, choose] of Object.entries(CHOICES)) {
  actions[name] = () => {
    choose(sync.outbox, sync.stored);
    sync.now();
  };
}

useToken(token);
onTap(root, actions);
root.addEventListener("click", (event) => {
  if (!within(event, "[data-do]")) return;
  holdButtons();
  render();
});
// Any other page would be the browser's error page, and this one could not be opened again.
for (const type of ["click", "submit"]) {
  document.addEventListener(type, (event) => {
    if (sync.link !== "unreachable" || !(type === "submit" || within(event, "a"))) return;
    event.preventDefault();
    briefly(
      "remark",
      _("That needs the server, which is out of reach. You can keep scoring here."),
      PEEK_MS,
    );
    render();
  });
}
addEventListener("beforeunload", (event) => sync.outbox.changes.length && event.preventDefault());
root.replaceChildren();
// The referee's page sends the table here to count.
if (location.hash === "#count" && scorer) {
  history.replaceState(null, "", location.pathname);
  if (sync.match.status === "playing") counting.open(counting.begun() ? "" : "cards");
}
render();
performance.mark("drawn");
sync.loadRules().then(render);
