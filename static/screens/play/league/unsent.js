// What has not reached the league, and taking it there by link or by file.

import { h, holdTaps, tap } from "../../../lib/dom.js";
import { download } from "../../../lib/download.js";
import { _ } from "../../../lib/words.js";
import { connection } from "../../../sync/leagues.js";
import {
  damagedIds,
  dropMatch,
  isLost,
  isPastLimit,
  isStranded,
  unsentIn,
} from "../../../sync/matches.js";
import { matchesIn, summaryOf } from "../../../sync/results.js";
import { clearRefusal } from "../../../sync/sending.js";
import { transferFile, transferJson } from "../../../sync/transfers.js";
import { address, app } from "../app/app.js";
import { back, backBar, input, problemNotice } from "../app/parts.js";
import { matchCard } from "./cards.js";
import { damagedNotices } from "./damaged.js";
import { forget, leagueMenu } from "./leagues.js";
import { nameChoice } from "./new-names.js";
import { inLink, invitationIn, needsFile, notALink } from "./transfer.js";

/** @import { League } from "../../../sync/leagues.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { Screen } from "../app/app.js" */

const LISTED = 30;

/**
 * Opens the league's scoring link with the matches, or else returns why not.
 * @type {(pasted: string, matches: Match[]) => Promise<string | undefined>}
 */
async function openLink(pasted, matches) {
  const [invitation, typed] = [invitationIn(pasted), /[\w.-]+:\d+(?=\/?\s*$)/.exec(pasted)?.[0]];
  // The same laptop at a new address needs no link, once the phone has scanned its code there.
  const link = invitation
    ? `${invitation}#`
    : typed && `http://${typed}/play#league=${matches[0].league}&`;
  if (!link) return notALink();
  const carried = await inLink(matches);
  if (!carried) return needsFile();
  app.memo.link = "";
  location.assign(link + carried);
  return undefined;
}

/**
 * Says why the matches are not in the league.
 * @type {(league: League, waiting: Match[]) => string}
 */
function reason({ id, deleted }, waiting) {
  const link = connection.leagues[id];
  if (deleted) return deleted.message ?? _("This league has been deleted.");
  if (link === "no_key") return _("This phone's key no longer works. Scan a new invitation.");
  if (link === "ok" && waiting.some(isPastLimit))
    return _("These are safe on this phone, and are sent as soon as the league can take them.");
  if (link === "ok") return waiting.length ? "" : _("The league has everything.");
  if (isStranded(id))
    return _(
      "The laptop has not answered for a while. If its address has changed, scan its new code with this phone. Then come back to this page, and type the new address below.",
    );
  return waiting.length
    ? _(
        "The server is out of reach. These are safe on this phone, and are sent as soon as it answers.",
      )
    : _("The server is out of reach. You can keep scoring.");
}

/** @type {(league: League) => Screen} */
export function unsent(league) {
  const { memo } = app;
  const waiting = unsentIn(league.id);
  const refused = waiting.filter((match) => match.refusal && !league.deleted);
  const noKey = connection.leagues[league.id] === "no_key";
  // A league that was erased while this phone was away looks like one whose key was replaced.
  const shutOut = Boolean(league.deleted) || noKey;
  const matches = shutOut ? matchesIn(league).filter(({ state }) => !state.voided) : waiting;
  const listed = league.deleted ? matches : waiting;
  const [why, stranded] = [reason(league, waiting), isStranded(league.id)];
  const lostNames = [...new Set(waiting.flatMap((match) => match.refusal?.names ?? []))];
  memo.same_as ??= {};
  /** @param {Match} match */
  const card = (match) => {
    const problem = isLost(match)
      ? _("The league no longer has this match.")
      : (match.clash ?? match.refusal)?.message;
    return [
      matchCard(summaryOf(match), address({ m: match.id }), problem && h("b.goat", null, problem)),
      match.refusal &&
        tap(
          ".link.quiet",
          ["drop", match.id],
          null,
          memo.dropping === match.id
            ? _("Tap again to delete it for good")
            : _("Remove it from this phone"),
        ),
    ];
  };
  const title = _("On this phone");
  const cards = h("div.stack", null, listed.slice(-LISTED).reverse().map(card));
  return {
    title,
    top: backBar(title),
    body: [
      h("h2", null, league.name),
      damagedNotices(),
      h("p.notice", { hidden: !why, role: "status" }, why),
      h(
        "a.button.main",
        { href: "/join", hidden: !noKey || Boolean(league.deleted) },
        _("How to get in"),
      ),
      h(
        "a.button",
        { href: `/l/${league.id}/`, hidden: !league.deleted?.message || league.role !== "admin" },
        _("Bring it back"),
      ),
      lostNames.length > 0 &&
        h(
          "section.panel.stack",
          null,
          h("h2", null, _("Who is this?")),
          h("small", null, _("The league was restored, and may know them by an earlier name.")),
          lostNames.map((name) => nameChoice(league, name, memo.same_as[name] ?? "")),
        ),
      tap(".button.main", ["resend"], { hidden: !refused.length }, _("Send again")),
      !league.deleted && cards,
      h(
        "section.panel.stack",
        { hidden: !matches.length },
        h("h2", null, _("Send matches by link or file")),
        h(
          "small",
          { hidden: !shutOut },
          _("If the league is gone for good, another can take in all that this phone has of it."),
        ),
        problemNotice(memo.problem),
        h(
          "label.field",
          null,
          h(
            "span",
            null,
            stranded
              ? _("The laptop's new address, or the scoring link")
              : _("The league's scoring link"),
          ),
          input("link", {
            value: memo.link ?? "",
            inputmode: "url",
            placeholder: stranded ? location.host : "http://…/join/…",
          }),
        ),
        h(
          "div.row",
          null,
          tap(".button", ["file"], null, _("Save a file")),
          tap(".button.main", ["link"], null, _("Open the link")),
        ),
      ),
      shutOut && [
        leagueMenu(league.id),
        tap(
          ".button.danger",
          ["forget"],
          null,
          memo.forgetting
            ? _("Tap again to delete its matches from this phone")
            : _("Forget this league"),
        ),
      ],
      league.deleted && cards,
    ],
    typed(field, { value }) {
      if (field === "link") memo.link = value;
      else memo.same_as[field.slice(5)] = value;
    },
    actions: {
      back,
      resend() {
        // A name that is mapped to itself is a new player.
        const same_as = Object.fromEntries(
          lostNames.map((name) => [name, memo.same_as[name] || name]),
        );
        for (const match of refused)
          clearRefusal({ ...match, same_as: { ...match.same_as, ...same_as } });
      },
      async file() {
        const file = transferFile(transferJson(matches, damagedIds()));
        memo.problem = (await download(file)).problem;
        app.render();
      },
      async link() {
        memo.problem = await openLink(memo.link ?? "", matches);
        app.render();
      },
      forget() {
        if (memo.forgetting || !matches.length) forget(league);
        memo.forgetting = true;
        holdTaps("settling");
      },
      drop(id) {
        if (memo.dropping === id) waiting.filter((match) => match.id === id).forEach(dropMatch);
        memo.dropping = id;
      },
    },
  };
}
