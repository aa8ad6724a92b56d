// Changing seats and rules, and slips, on one phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { asks, enter, server, sheets, sync, table } from "./scenes.js";

const SIX = ["Ada", "Bob", "Cy", "Di", "Ed", "Flo"];
const FOUR = SIX.slice(0, 4);

/** A phone at a match in which the first side has paid 10. */
async function tenDown(players, rules) {
  const [a] = await table(1, { players, ...rules });
  enter(a, 0, [4, 0]);
  await sync(a);
  return a;
}

async function stored(phone) {
  await sync(phone);
  assert.equal(asks(phone), 0);
  const { sides, totals } = (await server.control("every_match")).at(-1);
  return sides.map((names, side) => `${names.join("+")} ${totals[side]}`);
}

for (const [before, after, expected] of [
  [SIX, SIX.slice(1, 5), ["Bob+Di 0", "Cy+Ed 10"]],
  [FOUR, ["Flo", ...SIX.slice(0, 5)], ["Flo+Bob+Di 0", "Ada+Cy+Ed 10"]],
  [FOUR, ["Bob", "Cy"], ["Bob 0", "Cy 10"]],
])
  test(`scores follow people from ${before} to ${after}`, async () => {
    const a = await tenDown(before, { next_dealer: "winner" });
    a.setUp("setup", { players: after, teams: after.length > 2 });
    // Only someone who joins gets a total that they did not have.
    assert.equal(a.buttons("answer").length, Number(after.length > before.length));
    if (after.length > before.length) a.tap("answer", /Flo.+Di 0.*Ada.+Ed 10/);
    assert.deepEqual(await stored(a), expected);
  });

test("new partners are asked who gets which total", async () => {
  const a = await tenDown(SIX);
  a.setUp("setup", { players: ["Ada", "Cy", "Bob", "Di"] });
  assert.match(a.text, /Who gets which total/);
  a.tap("answer", /Bob 0.*Di 10/);
  assert.deepEqual(await stored(a), ["Ada+Bob 0", "Cy+Di 10"]);
  a.go({ screen: "line", line: a.lines[0].id });
  assert.match(a.text, /Bob \+ Di \+ Flo 120.*Ada \+ Cy \+ Ed 0/);
});

test("partners who change seats keep their scores when the winner deals", async () => {
  const a = await tenDown(FOUR, { next_dealer: "winner" });
  const dealer = () => a.match.players[a.match.state.in_play.dealer];
  const before = dealer();
  a.setUp("setup", { players: ["Bob", "Ada", "Di", "Cy"] });
  a.tap("answer", /keep their own/);
  assert.deepEqual([await stored(a), dealer()], [["Bob+Di 0", "Ada+Cy 10"], before]);
  const history = await server.ask(`/m/${a.match.server_id}/history`, {
    headers: { Cookie: `kozel_key_${server.league}=${server.key}` },
  });
  assert.deepEqual([/Seats/.test(history.text), /orrected/.test(history.text)], [true, false]);
});

test("someone who was replaced cannot be the right name of another seat", async () => {
  const a = await tenDown(FOUR);
  a.setUp("setup", { players: ["Sam", "Bob", "Cy", "Di"] });
  a.tap("answer", /A substitute/);
  a.setUp("setup", { players: ["Sam", "Ada", "Cy", "Di"] });
  a.tap("answer", /name was wrong/);
  assert.match(a.text, /Ada began this match in another seat/);
  assert.deepEqual(await stored(a), ["Ada+Cy 10", "Bob+Di 0"]);
});

test("a lower target and a new scale say what they will do", async () => {
  const a = await tenDown(FOUR);
  a.setUp("setup", { target: 10 });
  assert.match(a.text, /The match is then over. 🐐 Ada/);
  assert.equal(a.status, "playing");
  a.app.backToTable();
  a.setUp("setup", { "scale 2": 7 });
  assert.match(a.text, /penalties alone stay as they are.*Cy 11/);
});

test("a deal's page names who played it", async () => {
  const a = await tenDown(SIX);
  a.setUp("setup", { players: SIX.slice(1, 5) });
  a.setUp("setup", { players: ["Sam", "Cy", "Di", "Ed"] });
  a.tap("answer", /A substitute/);
  enter(a, 70);
  await sync(a);
  const pages = [a.lines[0], a.lines.at(-1)].map(({ id }) => {
    a.go({ screen: "line", line: id });
    return a.text;
  });
  assert.match(pages[0], /Ada deals Bob \+ Di \+ Flo 120.*Ada \+ Cy \+ Ed 0/);
  assert.match(pages[1], /Sam \+ Di 70/);
});

test("undo is off below the end of a match", async () => {
  const [a] = await table(1);
  enter(a, 0, 50, 50);
  a.go({ screen: "line", line: a.lines[1].id });
  a.tap("correct");
  a.fill("points", { points: [0, 120] })();
  assert.deepEqual([a.status, a.buttons("undo")], ["finished", []]);
});

test("a match cannot be left ended with nothing scored", async () => {
  const [a] = await table(1);
  enter(a, 50);
  a.go({ screen: "finish" });
  a.tap("end");
  a.go({ screen: "line", line: a.lines[0].id });
  a.tap("remove");
  assert.match(a.text, /no deal cannot end/);
  assert.equal(a.lines.length, 2);
});

test("a match offers a rematch again once that is abandoned", async () => {
  const [a, b] = await table(2);
  enter(a, 0, 0);
  a.tap("rematch");
  await sync(a, b);
  assert.equal(b.buttons("rematch").length, 0);
  a.go({ screen: "finish" });
  a.tap("abandon");
  await sync(a, b);
  b.tap("rematch");
  enter(b, 70);
  await sync(b);
  assert.deepEqual([await sheets(), asks(b)], [[[0, 0], [], [70]], 0]);
});
