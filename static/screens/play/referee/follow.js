// The controls of a refereed deal. The server draws the trick above them, and judges each play.

import { keepAwake } from "../../../lib/awake.js";
import { suitButtons } from "../../../lib/cards.js";
import { draw, find, h, holdTaps, onTap, pageData, tap } from "../../../lib/dom.js";
import { refresh } from "../../../lib/live.js";
import { _ } from "../../../lib/words.js";
import { api } from "../../../sync/server.js";
import { pack, reveal } from "./pack.js";

/** @import { Card, Suit } from "../../../rules/pack.js" */
/** @import { Play } from "../../../rules/trick.js" */
/**
 * What the server says of the deal. It has the fields of Following only while it is `on`.
 * @typedef {object} State
 * @property {string} match
 * @property {string | null} after
 * @property {string[]} names
 * @property {boolean} playing
 * @property {Suit | null} trump
 * @property {boolean} on
 */
/** @typedef {{number: number, turn: number | null, due: number, over: boolean, seen: Card[]}} Following */

const { scorer } = /** @type {{scorer: boolean}} */ (pageData());
const part = find("[data-live]", HTMLElement);
const controls = find("#controls", HTMLElement);
/** @type {State & Partial<Following>} */
let deal;
/** @type {Card[]} */
let picked = [];
/** @type {number | null | undefined} */
let seat;
/** @type {string | null} */
let problem = null;
let busy = false;

function read() {
  /** @type {typeof deal} */
  const next = JSON.parse(find("#state", HTMLElement).dataset.state ?? "");
  if (next.number !== deal?.number || next.after !== deal?.after)
    [picked, seat, problem] = [[], next.turn, null];
  deal = next;
  keepAwake(deal.playing);
  render();
}

/** @type {(method: string, path: string, body?: object) => Promise<boolean>} */
async function send(method, path, body) {
  if (busy) return false;
  busy = true;
  holdTaps("stepping", 450);
  render();
  const reply = await api(
    method,
    `/matches/${deal.match}${path}`,
    body && { ...body, after: deal.after },
  );
  problem =
    reply.status === 200
      ? null
      : (reply.error?.message ?? _("The server is out of reach. Your entry is kept: try again."));
  // The buttons stay off until the trick is redrawn, so that no tap is meant for the last player.
  await refresh();
  busy = false;
  render();
  return reply.status === 200;
}

/** @param {Play} what */
const play = (what) => send("PUT", `/plays/${deal.number}`, { seat, ...what });

function playing() {
  const { names, due = 0, number, seen = [] } = deal;
  const who = [
    seat == null && h("option", { value: "" }, _("Who leads?")),
    names.map((name, value) => h("option", { value }, name)),
  ];
  const ready = !busy && seat != null;
  return [
    h(
      "div.row",
      null,
      h("select", { "aria-label": _("Who plays") }, who),
      tap(".link", ["undo"], { hidden: !number, disabled: busy }, _("Undo")),
      tap(".link.quiet", ["stop"], { disabled: busy }, _("Just count")),
    ),
    pack(picked, seen),
    h(
      "div.row",
      null,
      tap(
        `.button.${picked.length ? "" : "main"}`,
        ["discard"],
        { hidden: !due, disabled: !ready },
        _("Discard %(count)s", { count: due }),
      ),
      tap(
        ".button.main",
        ["play"],
        { disabled: !ready || !picked.length },
        due ? _("Beat") : _("Lead"),
      ),
    ),
  ];
}

function buttons() {
  if (!scorer || !deal.playing) return null;
  if (!deal.trump) return suitButtons(null);
  if (!deal.on) return tap(".button.main", ["start"], { disabled: busy }, _("Follow this deal"));
  if (!deal.over) return playing();
  return [
    h(
      "div.row",
      null,
      tap(".button", ["undo"], { disabled: busy }, _("Undo")),
      tap(".button", ["stop"], { disabled: busy }, _("Just count")),
    ),
    h("a.button.main", { href: `/play#m=${deal.match}&screen=count` }, _("Count the deal")),
  ];
}

function render() {
  draw(controls, h("p.notice.bad", { role: "alert", hidden: !problem }, problem), buttons());
  const select = controls.querySelector("select");
  if (select) select.value = String(seat ?? "");
  reveal(part);
}

onTap(controls, () => ({
  card(card) {
    picked = picked.includes(card) ? picked.filter((each) => each !== card) : [...picked, card];
    problem = null;
    render();
  },
  play: () => play({ cards: picked }),
  discard: () => play({ down: deal.due }),
  undo: () => send("DELETE", `/plays/${(deal.number ?? 0) - 1}?after=${deal.after ?? ""}`),
  trump: (trump) => send("PUT", "/trump", { trump, was: null }),
  start: () => send("PUT", "/refereeing", { on: true }),
  stop: async () =>
    (await send("PUT", "/refereeing", { on: false })) && location.assign(`/m/${deal.match}`),
}));
controls.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement)) return;
  seat = target.value === "" ? null : Number(target.value);
  render();
});
part.addEventListener("refreshed", read);
read();
