// What a phone says at an event.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Phone } from "./phone.js";
import { enter, server, sync } from "./scenes.js";

const NAMES = ["Ada", "Bob", "Cy", "Di", "Ed"];

/** Makes an event in a new league. Returns a function that starts a round, and gives its tables. */
async function event(format, count) {
  await server.newLeague();
  server.key = await server.control("admin_key");
  const post = async (path, body) => {
    const headers = { "Content-Type": "application/json" };
    const sent = { method: "POST", body: JSON.stringify(body), headers };
    return JSON.parse((await server.ask(`/api/v1${path}`, sent)).text);
  };
  const entrants = NAMES.slice(0, count).map((name) => [name]);
  const { id } = await post(`/leagues/${server.league}/events`, { name: "Cup", format, entrants });
  return async (number) => (await post(`/events/${id}/rounds`, { number })).rounds.at(-1).tables;
}

function phoneOf(owner) {
  const own = Object.create(server);
  own.ask = (path, options) =>
    server.ask(path, { ...options, headers: { ...options.headers, Cookie: `kozel_who=${owner}` } });
  return new Phone(own, owner).open();
}

async function playAt({ match }, ...deals) {
  const phone = await phoneOf("");
  phone.app.sitAt(match);
  await sync(phone);
  enter(phone, ...deals);
  await sync(phone, phone);
  return phone;
}

const FIRST_WINS = [
  [0, 6],
  [0, 6],
];

test("a phone whose owner has a bye says so, and takes no table", async () => {
  const [table] = await (await event("swiss", 3))(1);
  const [resting, playing] = [await phoneOf("Cy"), await phoneOf("Ada")];
  await sync(resting, playing, resting, playing);
  assert.equal(resting.screen.title, "Choose a table");
  assert.match(resting.app.yourTable(resting.app.currentLeague()).textContent, /You have a bye/);
  assert.equal(playing.match.server_id, table.match);
});

test("a level knock-out match says that it must be replayed", async () => {
  const [table] = await (await event("knockout", 2))(1);
  const phone = await playAt(table, 60);
  phone.app.go({ screen: "finish" });
  phone.tap("end");
  assert.match(phone.text, /must be replayed/);
  assert.doesNotMatch(phone.text, /Champion/);
});

test("a semi-final is reopened only after a question, and the final names its champion", async () => {
  const start = await event("knockout", 3);
  const semi = await playAt((await start(1))[0], ...FIRST_WINS);
  const [table] = await start(2);
  semi.tap("undo");
  await sync(semi);
  assert.match(semi.text, /Semi-final · table 1 would lose the winner.*Save anyway/);
  assert.equal((await server.control("every_match"))[0].status, "finished");
  semi.tap("putBack");
  await sync(semi);
  assert.doesNotMatch(semi.text, /Not sent/);
  assert.match((await playAt(table, ...FIRST_WINS)).text, /Final · table 1.*Champion ★ Ada/);
});

test("the last table of a round robin names the champion", async () => {
  const [table] = await (await event("round_robin", 2))(1);
  assert.match((await playAt(table, ...FIRST_WINS)).text, /Champion ★ Ada/);
});
