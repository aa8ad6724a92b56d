// The table page: what each tap does, and the deal being counted on this phone.

import { keepAwake } from "../awake.js";
import { mountCounter, showCounter } from "../count/counter.js";
import { followTricks, isBlank, newEntry } from "../count/entry.js";
import { draw, h, onTap, pageData, tap } from "../dom.js";
import { isNewRelease, useToken } from "../server.js";
import { keep, newId, recall } from "../storage.js";
import { _, ngettext } from "../words.js";
import { CHOICES, clashPanel } from "./clash.js";
import { lastId, rivalOf } from "./outbox.js";
import { count } from "./scoring.js";
import { Sync } from "./sync.js";
import * as view from "./view.js";

const SETTLE_MS = 350;
const PEEK_MS = 2500;
const REMARK_MS = 8000;

const { scorer, token, ...page } = pageData();
const root = document.getElementById("table");
const draftName = `draft.${page.match.id}`;
const sync = new Sync(page.match, heard);
// The draft remembers the match as it was when counting began: that is what it is a deal of.
let draft = scorer ? recall(draftName) : null;
const screen = { scorer, token, choosing: false, peeking: false, undone: null, remark: null };
const timers = {};

function briefly(name, value, milliseconds) {
  screen[name] = value;
  clearTimeout(timers[name]);
  timers[name] = setTimeout(() => {
    screen[name] = null;
    render();
  }, milliseconds);
}

const remark = (text) => briefly("remark", text, REMARK_MS);

function heard(outcome, reply) {
  if (outcome === "same_deal") remark(_("Another phone saved the same deal, so it counts once."));
  if (outcome === "late_trump") remark(`${_("Your trump was not noted.")} ${reply.error.message}`);
  const idle = !draft?.shown && !sync.outbox.changes.length;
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

function dock(match) {
  if (sync.clash) return clashPanel(sync.clash, sync.stored);
  const undone = screen.undone?.after === lastId(match) && screen.undone;
  const begun = draft && !isBlank(draft);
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

function counterState(match) {
  const current = draft.after === lastId(match) && draft.match.setup === match.setup;
  if (current) {
    draft.trump = match.trump;
    followTricks(draft, match);
  }
  const rival = !current && rivalOf({ after: draft.after, setup: draft.match.setup }, match);
  const text = rival
    ? _("Another phone has saved this deal as %(points)s.", { points: rival.points.join(" : ") })
    : _("The match has changed since you began this count.");
  const notice =
    !current &&
    h(
      "div.notice.row",
      { role: "status" },
      h("span.grow", null, text),
      tap(".link", ["discard"], null, _("Drop mine")),
    );
  const before = draft.match.lines;
  return {
    entry: draft,
    match: draft.match,
    before,
    number: view.dealsIn(before).length + 1,
    notice,
  };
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
  showCounter(draft?.shown && counterState(match));
}

function setDraft(value) {
  draft = value;
  keep(draftName, draft);
  render();
}

function settle() {
  document.body.classList.add("settling");
  clearTimeout(timers.settle);
  timers.settle = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
  document.querySelector("[data-flash]")?.remove();
}

function leaveCounter(kept) {
  setDraft(kept && !isBlank(kept) ? { ...kept, shown: false } : null);
  if (history.state?.counting) history.back();
  settle();
  root.querySelector(".sheet").focus({ preventScroll: true });
}

function save(deal) {
  const { seats, sides, setup } = draft.match;
  const { points } = count(deal, seats.length, sides.length);
  sync.make({
    kind: "deal",
    id: newId(),
    deal,
    trump: draft.trump,
    after: draft.after,
    setup,
    points,
    names: view.sideNames(draft.match),
  });
  screen.undone = null;
  leaveCounter(null);
}

const actions = {
  count(mode) {
    const { match } = sync;
    const entry = mode
      ? { ...newEntry(match, mode), match, after: lastId(match), trump: match.trump }
      : draft;
    // So that the phone's own Back closes the counter.
    history.pushState({ counting: true }, "");
    setDraft({ ...entry, shown: true });
  },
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
    sync.make({ kind: "undo", id: line.id, revision: line.revision });
    screen.undone = { id: line.id, line, setup, after: lastId(sync.match) };
  },
  putBack() {
    sync.make({ kind: "putBack", ...screen.undone });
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
  if (!event.target.closest("[data-do]")) return;
  settle();
  render();
});
mountCounter({
  entry: () => draft,
  match: () => draft.match,
  changed: () => setDraft(draft),
  save,
  actions: { close: () => leaveCounter(draft), discard: () => leaveCounter(null) },
});
addEventListener("popstate", () => draft?.shown && !history.state?.counting && leaveCounter(draft));
// Any other page would be the browser's error page, and this one could not be opened again.
for (const type of ["click", "submit"]) {
  document.addEventListener(type, (event) => {
    if (sync.link !== "unreachable" || !(type === "submit" || event.target.closest("a"))) return;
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
  if (sync.match.status === "playing") actions.count(draft && !isBlank(draft) ? "" : "cards");
}
render();
