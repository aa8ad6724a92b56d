// A deal in which every play is entered. The server judges each, so that all phones agree.

import { suitButtons } from "../../../lib/cards.js";
import { h, holdTaps, icon, tap } from "../../../lib/dom.js";
import { shortNames } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { shown } from "../../../rules/following.js";
import { status } from "../../../rules/match.js";
import { cardPoints } from "../../../rules/pack.js";
import { sizeOf } from "../../../rules/trick.js";
import { connection } from "../../../sync/leagues.js";
import { asSeated, dealsIn } from "../../../sync/matches.js";
import { address, app, go, isScorer } from "../app/app.js";
import { askServer, noteTrump, outOfReach, referee } from "../app/asking.js";
import { back, backBar } from "../app/parts.js";
import { ruleLine } from "../app/rule-line.js";
import { board } from "../table/board.js";
import { sheetView } from "../table/sheet.js";
import { peek } from "./check.js";
import { unfold } from "./fitting.js";
import { backToPack, hand, pack, ruling, topBar } from "./parts.js";
import { inTab } from "./screen.js";
import { showing } from "./verdicts.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { RefereedDocument } from "../../../sync/documents.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { AtTable, Screen } from "../app/app.js" */

/** @param {RefereedDocument} deal */
const stockOf = ({ hand: cards, stock }) =>
  `${_("%(cards)s in hand", { cards })} · ${_("%(cards)s in the stock", { cards: stock })}`;

/** @type {(deal: RefereedDocument, names: string[]) => HTMLElement} */
function standing({ trick, turn, over, draws }, names) {
  const taken = trick?.plays.length === names.length;
  const next = turn === null ? _("Who leads?") : _("%(name)s is to play.", { name: names[turn] });
  const name = trick && { name: names[trick.taker] };
  const facts = [
    name && `${taken ? _("%(name)s takes the trick", name) : _("%(name)s holds the trick", name)}.`,
    trick && showing(cardPoints(shown([trick]))),
    name &&
      taken &&
      draws > 0 &&
      _("Draw %(cards)s each, one at a time, %(name)s first.", { ...name, cards: draws }),
  ];
  return ruling(
    "",
    over ? _("Every card has been played.") : next,
    facts.filter(Boolean).join(" "),
  );
}

/** @type {(deal: RefereedDocument, names: string[]) => HTMLElement} */
function plays({ trick, turn }, names) {
  const leader = trick?.leader ?? turn ?? 0;
  const play = (/** @type {string} */ _name, /** @type {number} */ at) => {
    const seat = (leader + at) % names.length;
    const label = `${seat === trick?.taker ? "★ " : ""}${names[seat]}`;
    const look = seat === turn ? "open" : "";
    return h(`div.play.${look}`, null, h("small", null, label), hand(trick?.plays[at] ?? {}));
  };
  return h("div.plays", { tabindex: 0 }, names.map(play));
}

/** @type {(deal: RefereedDocument, names: string[], due: number) => Child} */
function controls({ plays: made, over, seen, trick }, names, due) {
  const { picked, seat, busy } = app.memo;
  const disabled = busy || seat === null;
  const who = [_("Who leads?"), ...names].map((name, at) =>
    h("option", { value: at ? at - 1 : "", disabled: !at }, name),
  );
  const making = [
    due
      ? tap(".button", ["discard"], { disabled }, _("Discard %(count)s", { count: due }))
      : h("select", { "aria-label": _("Who plays"), "data-field": "seat" }, who),
    tap(
      ".button.main",
      ["play"],
      { disabled: disabled || !picked.length },
      due ? _("Beat") : _("Lead"),
    ),
  ];
  return [
    h(
      "div.row.steps",
      null,
      tap(
        ".button.undo",
        ["undo"],
        { "aria-label": _("Undo"), disabled: busy || !made },
        icon("undo"),
      ),
      tap(".button.undo", ["menu"], { "aria-label": _("More") }, icon("menu")),
      over
        ? h("a.button.main", { href: address({ screen: "count" }) }, _("Count the deal"))
        : making,
    ),
    !over && [pack(picked, [...seen.flat(), ...shown(trick ? [trick] : [])]), backToPack()],
  ];
}

/**
 * Between refereed deals: the score, with the last deal's result, and the way to begin.
 * @param {Match} match
 */
function between(match) {
  const starts = isScorer() && status(match.state) === "playing";
  return [
    board(match),
    sheetView(match),
    starts && [
      h(
        "small",
        null,
        _(
          "For a final, or for teaching: enter every play, and the referee checks it. You can stop at any point and just count.",
        ),
      ),
      match.heard?.thrown_in && tap(".button", ["redeal"], null, _("Put back the thrown-in plays")),
      match.state.in_play.trump && !app.memo.choosing
        ? tap(".button.main", ["start"], { disabled: app.memo.busy }, _("Follow this deal"))
        : suitButtons(null),
    ],
  ];
}

/**
 * Asks before any play is dropped.
 * @type {(message: string, agree: () => void, leave: () => void) => Screen}
 */
function dropQuestion(message, agree, leave) {
  const title = _("Drop these plays?");
  return {
    title,
    top: backBar(title),
    look: "lower",
    body: [
      h("p.notice", { role: "alert" }, message),
      h("p", null, _("They are kept, and return if you change back what you have corrected.")),
      tap(".button", ["back"], null, _("Keep the plays")),
      tap(".button.main", ["drop"], null, _("Drop them and play on")),
    ],
    actions: { back: leave, drop: agree },
  };
}

/** @type {(at: AtTable) => Screen} */
export function followScreen({ match }) {
  const { memo } = app;
  const { rules, in_play } = match.state;
  const [deal, names] = [match.heard?.refereed, shortNames(asSeated(match).players)];
  const number = dealsIn(match.state).length;
  const moment = JSON.stringify([number, deal?.plays, deal?.trick]);
  if (memo.moment !== moment) {
    const overtaken = memo.picked?.length && !memo.busy;
    const stopped =
      !deal && !memo.busy && memo.followed === number && status(match.state) === "playing";
    let problem = overtaken ? _("Another phone has changed the trick meanwhile.") : undefined;
    if (stopped) problem = _("Refereeing has stopped. The plays so far are kept.");
    memo.followed = deal?.plays ? number : undefined;
    // The tap that was coming was meant for the player before.
    if (memo.moment && !memo.busy) holdTaps("stepping", 700);
    Object.assign(memo, { moment, picked: [], seat: deal?.turn ?? null, problem });
  }
  const due =
    deal?.trick && deal.trick.plays.length < names.length ? sizeOf(deal.trick.plays[0]) : 0;
  /** @type {(request: () => ReturnType<typeof askServer>) => Promise<boolean>} */
  async function send(request) {
    if (memo.busy) return false;
    Object.assign(memo, { busy: true, menu: false, choosing: false, dropping: undefined });
    holdTaps("stepping", 450);
    const problem = (await request())?.message;
    // The new trick is taken in first, since that clears what was said of the old one.
    app.render();
    Object.assign(memo, { busy: false, problem });
    app.render();
    return !problem;
  }
  /** @type {(method: string, path: string, body?: object) => Promise<boolean>} */
  const ask = (method, path, body) => send(() => askServer(match, method, path, body));
  // The question closes with its deal.
  if (memo.dropping?.deals === number) {
    const { message, wanted, fromTable } = memo.dropping;
    const leave = fromTable ? back : () => (memo.dropping = undefined);
    return dropQuestion(message, () => send(() => referee(match, wanted)), leave);
  }
  const play = (/** @type {object} */ what) =>
    ask("PUT", `/plays/${deal?.plays}`, { seat: memo.seat, ...what });
  const menu = h(
    "div.row.steps",
    null,
    tap(".button", ["choose"], null, _("Change the trump")),
    tap(".button", ["redeal", "on"], null, _("Deal again")),
    tap(".button", ["stop"], null, _("Just count")),
  );
  const problem =
    memo.problem ?? (connection.leagues[match.league] === "unreachable" && outOfReach());
  const said = problem ? ruling("bad", "", problem) : deal && standing(deal, names);
  if (memo.problem) said?.toggleAttribute("data-final", true);
  const suits = suitButtons(match.hide_trump ? null : in_play.trump, "slim");
  const choose = () => Object.assign(memo, { choosing: !memo.choosing, menu: false });
  const screen = inTab(
    deal && !deal.over ? `${ruleLine(rules)} · ${stockOf(deal)}` : ruleLine(rules),
    {
      top: topBar("follow", true, in_play.trump, match.hide_trump && !memo.peeking),
      body: deal
        ? [
            memo.menu || memo.choosing ? ruling("asks", "", memo.menu ? menu : suits) : said,
            plays(deal, names),
            isScorer() && controls(deal, names, due),
          ]
        : [said, between(match)],
      actions: {
        mode: (mode) => mode === "follow" || go({ screen: "check", mode }, true),
        peek: () => (match.hide_trump ? peek(memo, app.render) : isScorer() && choose()),
        menu: () => Object.assign(memo, { menu: !memo.menu, choosing: false }),
        choose,
        unfold,
        card(card) {
          const others = memo.picked.filter((/** @type {string} */ each) => each !== card);
          memo.picked = others.length < memo.picked.length ? others : [...others, card];
          memo.problem = undefined;
        },
        play: () => play({ cards: memo.picked }),
        discard: () => play({ down: due }),
        undo: () => ask("DELETE", `/plays/${(deal?.plays ?? 0) - 1}`),
        trump: (trump) => send(() => noteTrump(match, trump)),
        start: () => send(() => referee(match)),
        redeal: (on) => ask("PUT", "/redeal", { on: Boolean(on) }),
        async stop() {
          if (await ask("PUT", "/refereeing", { on: false })) go({}, true);
          app.render();
        },
      },
    },
  );
  return {
    ...screen,
    typed: (_field, { value }) => (memo.seat = Number(value)),
    drawn() {
      screen.drawn?.();
      const select = document.querySelector("select");
      if (select && select.value !== `${memo.seat ?? ""}`) select.value = `${memo.seat ?? ""}`;
    },
  };
}
