// Seeded evenings. KOZEL_TEST_EVENINGS=1-5000 names other seeds than the usual few.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { playAlone } from "./alone.js";
import { Evening } from "./evening.js";
import { Server } from "./league.js";

const [first, last = first] = (process.env.KOZEL_TEST_EVENINGS ?? "1-12").split("-").map(Number);
const server = await new Server().start();
after(() => server.stop());

test(`evenings ${first} to ${last}`, async (context) => {
  const [failures, questions] = [[], {}];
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
      failures.push(`${seed}: ${error.message.split("\n")[0].slice(0, 100)}`);
      if (failures.length === 1) console.log(`Seed ${seed}\n${story.join("\n")}\n${error.stack}`);
    }
  }
  context.diagnostic(`Questions: ${JSON.stringify(questions)}`);
  assert.deepEqual(failures, []);
});
