// The controls of a refereed deal. The server draws the trick above them, and judges each play.

import { keepAwake } from "../../../lib/awake.js";
import { suitButtons } from "../../../lib/cards.js";
import { draw, h, holdTaps, onTap, pageData, tap } from "../../../lib/dom.js";
import { refresh } from "../../../lib/live.js";
import { _ } from "../../../lib/words.js";
import { api, useToken } from "../../../sync/server.js";
import { pack, reveal } from "./pack.js";

const { scorer, token } = pageData();
const part = document.querySelector("[data-live]");
const controls = document.getElementById("controls");
let deal, picked, seat, problem, busy;

function read() {
  const next = JSON.parse(document.getElementById("state").dataset.state);
  if (next.number !== deal?.number || next.after !== deal?.after)
    [picked, seat, problem] = [[], next.turn, null];
  deal = next;
  keepAwake(deal.playing);
  render();
}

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
      : (reply.data?.error.message ??
        _("The server is out of reach. Your entry is kept: try again."));
  // The buttons stay off until the trick is redrawn, so that no tap is meant for the last player.
  await refresh();
  busy = false;
  render();
  return reply.status === 200;
}

const play = (what) => send("PUT", `/plays/${deal.number}`, { seat, ...what });

function playing() {
  const { names, due, number, seen } = deal;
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
    h("a.button.main", { href: `/m/${deal.match}#count` }, _("Count the deal")),
  ];
}

function render() {
  draw(controls, h("p.notice.bad", { role: "alert", hidden: !problem }, problem), buttons());
  const select = controls.querySelector("select");
  if (select) select.value = seat ?? "";
  reveal(part);
}

useToken(token);
onTap(controls, {
  card(card) {
    picked = picked.includes(card) ? picked.filter((each) => each !== card) : [...picked, card];
    problem = null;
    render();
  },
  play: () => play({ cards: picked }),
  discard: () => play({ down: deal.due }),
  undo: () => send("DELETE", `/plays/${deal.number - 1}?after=${deal.after ?? ""}`),
  trump: (trump) => send("PUT", "/trump", { trump, was: null }),
  start: () => send("PUT", "/refereeing", { on: true }),
  stop: async () =>
    (await send("PUT", "/refereeing", { on: false })) && location.assign(`/m/${deal.match}`),
});
controls.addEventListener("change", ({ target }) => {
  seat = target.value === "" ? null : Number(target.value);
  render();
});
part.addEventListener("refreshed", read);
read();
