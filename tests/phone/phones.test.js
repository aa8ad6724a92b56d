// Two phones at one table, on a bad network and across a restore.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  asks,
  enter,
  pass,
  phonesInNewLeague,
  server,
  sheets,
  sync,
  TWO,
  table,
} from "./scenes.js";

const BORIS_PAYS = [0, 2];
const WHOLE = [120, 120];
const standings = ({ app }) =>
  app.standingsOf(app.currentLeague()).rows.map(({ player, matches }) => `${player} ${matches}`);

async function restore(...phones) {
  await server.control("restore");
  await sync(...phones, ...phones);
}

for (const atOnce of [true, false])
  test(`both undo a deal, and its like is entered ${atOnce ? "before" : "after"} sending`, async () => {
    const [a, b] = await table(2);
    enter(a, BORIS_PAYS);
    await sync(a, b);
    for (const phone of [a, b]) phone.tap("undo");
    if (!atOnce) await sync(a);
    enter(a, BORIS_PAYS, 20);
    await sync(a, b);
    assert.deepEqual([await sheets(), asks(b)], [[[BORIS_PAYS, 20]], 0]);
  });

test("a deal that is put back late goes below the one entered meanwhile", async () => {
  const [a, b] = await table(2);
  enter(a, 53, 46);
  await sync(a);
  a.tap("undo");
  await sync(a, b);
  a.tap("putBack");
  await a.sync("late");
  b.tap("undo");
  enter(b, 67);
  await sync(b);
  await a.deliverLate();
  assert.deepEqual(await sheets(), [[67, 46]]);
});

for (const skews of [
  [0, 120],
  [-3600, 0],
  [3600, -3600],
])
  test(`clocks that are ${skews} s ahead still ask about the same deal`, async () => {
    const [a, b] = await table(2);
    [a.skew, b.skew] = skews;
    await sync(a, b);
    pass(11);
    a.count("points", { points: [73] })();
    await sync(a, b);
    b.count("points", { points: [73] })();
    assert.equal(b.screen.title, "The same deal?");
    b.tap("theirs");
    enter(b, 73);
    await sync(b);
    assert.deepEqual(await sheets(), [[73, 73]]);
  });

test("three rematches on two phones are three matches, with a slow clock too", async () => {
  const [a, b] = await table(2);
  a.skew = -3600;
  await sync(a);
  for (const last of [false, false, true]) {
    for (const points of WHOLE) {
      enter(a, points);
      b.count("points", { points: [points] })();
    }
    if (!last) for (const phone of [a, b]) phone.tap("rematch");
    await sync(a);
  }
  await sync(b);
  assert.deepEqual([await sheets(), asks(b)], [[WHOLE, WHOLE, WHOLE], 0]);
});

test("a rematch waits for the answer about the match before it", async () => {
  const [a, b] = await table(2);
  for (const phone of [a, b]) {
    enter(phone, ...WHOLE);
    for (const points of [0, 120]) {
      phone.tap("rematch");
      enter(phone, points, points);
    }
    await sync(phone);
  }
  for (const _match of [2, 3]) {
    b.app.sitAt(b.app.allMatches().find(b.app.needsChoice).id);
    b.tap("choose", "same");
    await sync(b);
  }
  assert.deepEqual([await sheets(), asks(b)], [[WHOLE, [0, 0], WHOLE], 0]);
});

test("one evening begun on two phones, from different seats, needs no question", async () => {
  const [a, b] = await phonesInNewLeague(2);
  a.setUp("new", { players: TWO });
  b.setUp("new", { players: ["Boris", "Anna"] });
  for (const points of [120, 0]) {
    for (const _deal of WHOLE) {
      enter(a, points);
      b.count("points", { points: [120 - points] })();
    }
    if (points) for (const phone of [a, b]) phone.tap("rematch");
  }
  await sync(a, b);
  assert.deepEqual([await sheets(), asks(b)], [[WHOLE, [0, 0]], 0]);
  assert.deepEqual(standings(b), ["Anna 2", "Boris 2"]);
});

test("a match that may be a double is not counted twice meanwhile", async () => {
  const [a, b] = await phonesInNewLeague(2);
  for (const phone of [a, b]) phone.setUp("new", { players: TWO });
  enter(a, ...WHOLE);
  enter(b, 100, ...WHOLE);
  await sync(a, b);
  assert.deepEqual([b.match.clash.reason, standings(b)], ["double", ["Anna 1", "Boris 1"]]);
});

for (const [name, ours, theirs, taps, truth] of [
  ["each has one deal", [53], [46], [["swap", 1]], [53, 46]],
  [
    "one has a typo, and the other lacks deals",
    [53, 64, 20],
    [53, 46],
    [["tick", 2]],
    [53, 46, 20],
  ],
])
  test(`the table chooses row by row when ${name}`, async () => {
    const [a, b] = await table(2);
    enter(a, ...theirs);
    enter(b, ...ours);
    await sync(a, b);
    b.tap("rows");
    for (const [action, row] of taps) action === "tick" ? b.type(`${row}`, "") : b.tap(action, row);
    b.tap("keep");
    await sync(b);
    assert.deepEqual([await sheets(), asks(b)], [[truth], 0]);
  });

test("a phone follows a lost match that another has sent again", async () => {
  const [a, b] = await phonesInNewLeague(2);
  await server.control("backup");
  a.setUp("new", { players: TWO });
  enter(a, 53);
  await sync(a);
  b.app.sitAt(a.match.server_id);
  await sync(b);
  await restore(a, b);
  assert.match(b.text, /no longer has this match/);
  a.tap("resend");
  await sync(a);
  enter(a, 46);
  await sync(a, b, b);
  assert.deepEqual([b.totals, asks(b), await sheets()], [[4, 0], 0, [[53, 46]]]);
});

test("after a restore, one phone's choice settles the match for the other", async () => {
  const [a, b] = await table(2);
  enter(a, 53);
  await sync(a);
  await server.control("backup");
  a.setUp("setup", { players: ["Boris", "Anna"] });
  a.tap("answer", /keep their own/);
  enter(a, 46);
  await sync(a, b);
  await restore(a, b);
  assert.deepEqual([asks(a), asks(b)], [1, 1]);
  a.tap("choose", "ours");
  enter(a, 20);
  await sync(a, b, b);
  assert.deepEqual([asks(b), b.lines.length, await sheets()], [0, 3, [[67, 46, 20]]]);
});

/** A phone with a finished match, which a restore loses once `meanwhile` has happened. */
async function withLostMatch(meanwhile) {
  const [a] = await table(1, { players: ["Anna", "Vika"] });
  await server.control("backup");
  a.setUp("new", { players: TWO });
  enter(a, ...WHOLE);
  await sync(a);
  await meanwhile?.(a);
  await sync(a);
  await restore(a);
  return a;
}

test("a lost match is counted in the standings, which say so", async () => {
  const a = await withLostMatch();
  assert.deepEqual(standings(a), ["Anna 1", "Boris 1"]);
  a.go({ screen: "standings" });
  assert.match(a.text, /restored without 1 match.*1 result from this phone is added/);
});

test("Send it again is not lost to an answer that was under way", async () => {
  const a = await withLostMatch();
  await a.sync("slow", "at_table=1");
  a.tap("resend");
  await sync(a, a);
  assert.deepEqual(await sheets(), [[], WHOLE]);
});

test("a lost match that a delayed request has started again is not doubled", async () => {
  const [a] = await table(1, { players: ["Anna", "Vika"] });
  await server.control("backup");
  a.setUp("new", { players: TWO });
  await a.sync("late");
  enter(a, 53);
  await sync(a, a);
  await restore(a);
  await a.deliverLate();
  a.tap("resend");
  await sync(a, a);
  assert.deepEqual(await sheets(), [[], [53]]);
});

test("a trump that went with a concession holds once that is undone", async () => {
  const [a, b] = await table(2);
  a.tap("trump", "S");
  a.go({ screen: "finish" });
  a.tap("concede", 0);
  await a.sync("slow");
  a.tap("undo");
  await sync(a, a, b);
  assert.deepEqual([a.match.state.in_play.trump, b.match.state.in_play.trump], ["S", "S"]);
});

test("a void match that is sent again stays void", async () => {
  const a = await withLostMatch(({ match }) => server.control("void", match.server_id));
  a.tap("resend");
  await sync(a);
  assert.equal((await server.control("every_match"))[1].status, "voided");
});

for (const [answer, name] of [
  ["Anna", "Anna"],
  ["", "Anna K"],
])
  test(`a player who was renamed since the backup is asked about, and is ${name}`, async () => {
    const a = await withLostMatch(() => server.control("rename", "Anna", "Anna K"));
    a.tap("resend");
    await sync(a);
    assert.deepEqual([a.match.refusal.names, await sheets()], [["Anna K"], [[]]]);
    a.go({ screen: "unsent" });
    a.type("name Anna K", answer);
    a.tap("resend");
    await sync(a);
    assert.deepEqual((await server.control("every_match"))[1].sides, [[name], ["Boris"]]);
  });

test("after a while a phone says how to reach a laptop at a new address", async () => {
  const [a] = await table(1);
  a.online = false;
  enter(a, ...WHOLE);
  await sync(a);
  assert.doesNotMatch(a.text, /address/);
  pass(600);
  assert.match(a.text, /Has the laptop's address changed/);
  a.go({ screen: "unsent" });
  a.type("link", "192.168.1.7:8120");
  const opened = new Promise((resolve) => (a.location.assign = resolve));
  a.tap("link");
  assert.match(await opened, /^http:..192.168.1.7:8120.play#league=\w+&handover=./);
});
