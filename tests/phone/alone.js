// An evening on one phone, whose owner taps anything. It must never clash with itself, have a change
// refused, or show anything else once the server has answered.

import assert from "node:assert/strict";
import { Chance } from "./chance.js";
import { FAULTS, Phone } from "./phone.js";

const NAMES = [
  "Ada",
  "Bob",
  "Cy",
  "Di",
  "Ed",
  "Flo",
  "Weiß",
  "WEISS",
  "A\u200bda",
  "\u200b",
  "Bo\u0007",
];
const RULES = {
  target: [4, 8, 12, 20],
  next_dealer: ["winner", "clockwise"],
  tie: ["double", "nobody_pays", "both_pay"],
  "scale 0": [1, 2, 3],
};

/**
 * All that the table can see of the phone's matches. A deal that had no trump `before` is given none:
 * the server may know the trump that was noted for it before an undo.
 */
const view = ({ app }, before) =>
  Object.fromEntries(
    app.allMatches().map(({ id, players, state }) => {
      const inPlay = app.status(state) === "playing" ? state.in_play : {};
      const trumps = [...app.lines(state).map((line) => line.dealt), inPlay].map((dealt, at) =>
        before?.[id].trumps[at] === null ? null : (dealt?.trump ?? null),
      );
      const { table, rules } = state;
      const seats = [players, app.playing(state, players), table, inPlay.dealer];
      return [id, { seats, rules, trumps, sheet: app.sheet(state), status: app.status(state) }];
    }),
  );

function tapsFor(phone, chance, log) {
  const tapAny = (...actions) => {
    const button = chance.pick(actions.flatMap((action) => phone.buttons(action)));
    if (!button) return false;
    log(`  ${button.attributes["data-do"]} ${button.attributes.value ?? ""}`);
    phone.tap(button.attributes["data-do"], button.attributes.value);
    return true;
  };
  const save = (fill) => {
    const deal = chance.deal(phone.totals.length);
    const way = chance.pick(["cards", "points", "penalty"]);
    log(`  ${way} ${deal.points}`);
    fill(way, deal);
    tapAny("save", "pay", "tie");
  };
  const setup = (screen, changes) => {
    log(`  ${JSON.stringify(changes)}`);
    phone.setUp(screen, changes);
    while (tapAny("answer"));
  };
  const seated = () => phone.app.playing(phone.match.state, phone.match.players);
  const playing = (step) => () => phone.status === "playing" && step();
  const deal = playing(() => save((...given) => phone.count(...given)));
  const reseat = () => {
    let players = chance.happens(0.6) ? chance.shuffled(seated()) : [...seated()];
    if (chance.happens(0.5)) players[chance.below(players.length)] = chance.pick(NAMES);
    if (chance.happens(0.3))
      players = [...players, ...chance.shuffled(NAMES)].slice(0, chance.pick([2, 4, 6]));
    const teams = players.length > 2 && (phone.match.state.table.teams || chance.happens(0.3));
    setup("setup", { players, teams, dealer: chance.happens(0.2) ? chance.below(2) : undefined });
  };
  return {
    ...{ deal, "another deal": deal, "a third deal": deal, reseat },
    table: () => tapAny("undo", "putBack", "trump", "resume", "rematch", "swap"),
    undo: () => tapAny("undo", "putBack"),
    fine: playing(() => {
      phone.go({ screen: "fine" });
      phone.type("side", chance.below(phone.totals.length));
      phone.type("note", chance.pick(["", "a misdeal", "tab\tbell\u0007"]));
      tapAny("save");
    }),
    line() {
      if (!phone.lines.length) return;
      phone.go({ screen: "line", line: chance.pick(phone.lines).id });
      tapAny("remove", "swap", "correct");
      if (phone.screen.look === "count") save((...given) => phone.fill(...given));
    },
    finish() {
      phone.go({ screen: "finish" });
      tapAny("end", "abandon", "concede");
    },
    rules() {
      const name = chance.pick(Object.keys(RULES));
      setup("setup", { [name]: chance.pick(RULES[name]) });
    },
    "another match": () =>
      chance.happens(0.3)
        ? setup("new", {})
        : phone.app.sitAt(chance.pick(phone.app.allMatches()).id),
  };
}

export async function playAlone(server, seed, log) {
  const chance = new Chance(seed);
  await server.newLeague();
  const phone = await new Phone(server, "A").open();
  phone.skew = chance.pick([0, 0, 3600, -3600]);
  const players = NAMES.slice(0, 2 + chance.below(5));
  const teams = [4, 6].includes(players.length) && chance.happens(0.7);
  log(`${players}, teams: ${teams}`);
  phone.setUp("new", { players, teams, next_dealer: chance.pick(RULES.next_dealer) });
  const taps = Object.entries(tapsFor(phone, chance, log));
  async function sync(fault) {
    const before = view(phone);
    log(`sync ${phone.online ? (fault ?? "") : "offline"}`);
    await phone.sync(fault);
    const problems = phone.app
      .allMatches()
      .flatMap(({ clash, refusal }) => clash?.reason ?? refusal ?? []);
    assert.deepEqual([...problems], []);
    assert.deepEqual(view(phone, before), before);
  }
  for (let step = 0; step < 24; step++) {
    server.now += 20_000;
    const [name, tap] = chance.pick(taps);
    log(name);
    tap();
    phone.app.backToTable();
    if (chance.happens(0.15)) phone.online = !phone.online;
    if (chance.happens(0.05)) await phone.open();
    if (chance.happens(0.1)) await phone.deliverLate();
    if (chance.happens(0.6)) await sync(chance.happens(0.4) ? chance.pick(FAULTS) : undefined);
  }
  phone.online = true;
  await sync();
  await phone.deliverLate();
  await sync();
  const kept = phone.app.allMatches().map((match) => [match.server_id, match.changes]);
  const stored = (await server.control("every_match")).map(({ id }) => [id, 0]);
  assert.deepEqual([...kept].sort(), stored.sort());
  return [];
}
