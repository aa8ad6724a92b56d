// Matches that have come by link or by file: what they would add, and adding them at a tap.

import { h, tap } from "../../../lib/dom.js";
import { _, ngettext } from "../../../lib/words.js";
import { leagueApi, refreshLeague } from "../../../sync/leagues.js";
import { dropMatch, findMatch, fromServer, isUnsent, saveMatch } from "../../../sync/matches.js";
import { summaryOf } from "../../../sync/results.js";
import { BATCH_LENGTH, BATCH_MATCHES } from "../../../sync/sending.js";
import { app, go, isScorer, param, remark } from "../app/app.js";
import { back, backBar, problemNotice } from "../app/parts.js";
import { matchCard } from "./cards.js";
import { nameChoice } from "./new-names.js";
import { damagedInFile, fileField, readMatch, readTransfer } from "./transfer.js";

/** @import { HandedMatch, HandoverResult } from "../../../sync/handover.js" */
/** @import { League } from "../../../sync/leagues.js" */
/** @import { Screen } from "../app/app.js" */
/**
 * @typedef {object} Transfer
 * @property {HandedMatch[]} matches
 * @property {number} damaged How many more the sender could not read.
 * @property {HandoverResult[]} outcomes What would become of each.
 * @property {Record<string, string>} same_as For each new name, the known player, or "".
 */

const LISTED = 50;

/**
 * Hands the matches over, a batch at a time. Throws with the reason if the league does not answer.
 * @type {(league: League, transfer: Transfer, dry_run: boolean) => Promise<HandoverResult[]>}
 */
async function handOver(league, transfer, dry_run) {
  const outcomes = [];
  const same_as = Object.fromEntries(Object.entries(transfer.same_as).filter(([, known]) => known));
  while (outcomes.length < transfer.matches.length) {
    const matches = transfer.matches.slice(outcomes.length, outcomes.length + BATCH_MATCHES);
    while (matches.length > 1 && JSON.stringify(matches).length > BATCH_LENGTH) matches.pop();
    const body = { format: 1, matches, same_as, dry_run };
    const { data, error } = await leagueApi(
      league.id,
      "POST",
      `/leagues/${league.id}/handover`,
      body,
    );
    if (!data)
      throw new Error(
        error?.message ?? _("The server is out of reach. Your entry is kept: try again."),
      );
    outcomes.push(...data.matches);
    for (const name of data.new_names ?? []) transfer.same_as[name] ??= "";
  }
  return outcomes;
}

/**
 * Runs a step that takes time, and shows why if it fails.
 * @param {() => Promise<unknown>} step
 */
async function work(step) {
  const { memo } = app;
  if (memo.busy) return;
  Object.assign(memo, { busy: true, problem: "" });
  await step().catch((error) => (memo.problem = error.message));
  memo.busy = false;
  app.render();
}

/** @type {(league: League, source: File | string) => Promise<void>} */
const look = (league, source) =>
  work(async () => {
    const { memo } = app;
    [memo.transfer, memo.source] = [null, null];
    /** @type {Transfer} */
    const transfer = {
      ...(await readTransfer(source)),
      outcomes: [],
      same_as: Object.create(null),
    };
    memo.source = source;
    transfer.outcomes = await handOver(league, transfer, true);
    memo.transfer = transfer;
  });

/**
 * Says who a new name is. That may settle a clash, so the league is then asked again.
 * @type {(league: League, transfer: Transfer, name: string, known: string) => void}
 */
function matchName(league, transfer, name, known) {
  transfer.same_as[name] = known;
  if (transfer.outcomes.every(({ outcome }) => outcome === "stored")) return;
  work(async () => {
    // Another name may be chosen while the league answers.
    for (let asked = ""; asked !== JSON.stringify(transfer.same_as); ) {
      asked = JSON.stringify(transfer.same_as);
      transfer.outcomes = await handOver(league, transfer, true);
    }
  });
}

/** @type {(league: League, transfer: Transfer) => Promise<void>} */
async function add(league, transfer) {
  // The matches go in several requests, and a wrong match of names must stop them all.
  if (Object.values(transfer.same_as).some(Boolean)) await handOver(league, transfer, true);
  const outcomes = await handOver(league, transfer, false);
  for (const [at, { outcome, match, clash, error }] of outcomes.entries()) {
    const sent = transfer.matches[at];
    // If the match comes from another of this phone's leagues, that league keeps its own copy.
    const taken = (findMatch(sent.id)?.league ?? league.id) !== league.id;
    const id = taken ? `${sent.id}-${league.id}` : sent.id;
    const here = findMatch(id) ?? (match && findMatch(match.id));
    const kept = readMatch({ ...sent, id }, league);
    if (here && isUnsent(here)) continue;
    if (outcome === "stored" && match) saveMatch(fromServer(match, here));
    else if (kept) {
      // A match that needs a choice or a correction stays here, where the table can give it one.
      const players = kept.players.map((name) => transfer.same_as[name] || name);
      const problem = clash && match ? { clash: { ...clash, match } } : { refusal: error };
      if (here) dropMatch(here);
      saveMatch({ ...kept, players, ...problem });
    }
  }
  await refreshLeague(league.id);
  const stored = outcomes.filter(({ outcome }) => outcome === "stored").length;
  remark(ngettext("%(num)s match added.", "%(num)s matches added.", stored));
  go({ screen: stored < outcomes.length ? "unsent" : "standings" }, true);
}

/** @param {HandoverResult} taken */
function inWords({ outcome, clash, error, new: isNew, changes = 0 }) {
  if (outcome !== "stored") return h("b.goat", null, (clash ?? error)?.message);
  const changed = changes
    ? ngettext("%(num)s line will change", "%(num)s lines will change", changes)
    : _("Already in the league");
  return h(`small.${isNew || changes ? "won" : ""}`, null, isNew ? _("Will be added") : changed);
}

/** @type {(league: League) => Screen} */
export function receive(league) {
  const { memo } = app;
  const title = _("Matches from another phone");
  if (!isScorer())
    return {
      title,
      body: problemNotice(_("This link is for watching only. Ask for the scoring link.")),
    };
  const fragment = param("handover");
  if (fragment && !memo.opened) {
    memo.opened = true;
    look(league, fragment);
  }
  /** @type {Transfer | undefined} */
  const transfer = memo.transfer;
  const cards = transfer?.matches.slice(-LISTED).map((sent, at, shown) => {
    const kept = readMatch(sent, league);
    const note = inWords(transfer.outcomes[transfer.matches.length - shown.length + at]);
    return kept ? matchCard(summaryOf(kept), undefined, note) : h("p.panel", null, note);
  });
  const names = Object.entries((league.players.length && transfer?.same_as) || {}).map((pair) =>
    nameChoice(league, ...pair),
  );
  const count = ngettext("%(num)s match", "%(num)s matches", transfer?.matches.length ?? 0);
  return {
    title,
    top: backBar(title),
    body: [
      problemNotice(memo.problem),
      fileField(_("Choose a file of matches"), Boolean(fragment)),
      damagedInFile(transfer?.damaged ?? 0),
      h("progress", { hidden: !memo.busy, "aria-label": _("Loading") }),
      h(
        "section.panel.stack",
        { hidden: !names.length },
        h("h2", null, _("New names")),
        h("small", null, _("If one of them is a known player, say who. The league will remember.")),
        names,
      ),
      h("div.stack", null, cards),
      h(
        "div.pinned",
        null,
        transfer
          ? tap(
              ".button.main",
              ["add"],
              { disabled: memo.busy },
              _("Add to “%(league)s”", { league: league.name }),
              h("small", null, count),
            )
          : memo.problem && memo.source && tap(".button", ["again"], null, _("Try again")),
      ),
    ],
    typed(field, box) {
      const file = box instanceof HTMLInputElement && box.files?.[0];
      if (file) look(league, file);
      else if (transfer && field !== "file") matchName(league, transfer, field.slice(5), box.value);
    },
    actions: {
      back,
      again: () => look(league, memo.source),
      add: () => transfer && work(() => add(league, transfer)),
    },
  };
}
