// Seeded evenings. KOZEL_TEST_EVENINGS=1-5000 names other seeds than the usual few.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playAlone } from "./alone.js";
import { Evening } from "./evening.js";
import { Server } from "./league.js";

const [first, last = first] = (process.env.KOZEL_TEST_EVENINGS ?? "1-12").split("-").map(Number);
const [failures, questions] = [[], {}];

// They are played before the test starts, since its tracking of promises would slow them down.
const server = await new Server().start();
for (let seed = first; seed <= last; seed++) {
  const story = [];
  const log = (line) => story.push(line);
  try {
    // Every third evening is played on one phone.
    const asked = await (seed % 3
      ? new Evening(server, seed, log).run()
      : playAlone(server, seed, log));
    for (const reason of asked) questions[reason] = (questions[reason] ?? 0) + 1;
  } catch (error) {
    if (!failures.length) console.log(`Seed ${seed}\n${story.join("\n")}\n${error.stack}`);
    failures.push(seed);
    console.log(`Seed ${seed} failed: ${error.message.split("\n")[0].slice(0, 100)}`);
  }
}
server.stop();

test(`evenings ${first} to ${last}`, (context) => {
  context.diagnostic(`Questions: ${JSON.stringify(questions)}`);
  assert.deepEqual(failures, []);
});
