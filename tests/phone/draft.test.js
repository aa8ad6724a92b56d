// The count's draft: what taps on the keypad make of a pile.

import assert from "node:assert/strict";
import { test } from "node:test";
import { count } from "../../static/rules/counting.js";
import { dealOf, draftOf, newDraft, press } from "../../static/screens/play/count/draft.js";

const TWO = { players: 2, teams: false };

function typed(keys, draft = newDraft(TWO, "points")) {
  for (const key of keys) press(draft, key);
  try {
    return count(dealOf(draft), TWO).points;
  } catch (error) {
    return error.reason;
  }
}

test("a figure of two digits can be typed over any other", () => {
  for (let old = 10; old < 100; old++)
    for (const points of [10, 45, 99])
      assert.deepEqual(typed(`${old}${points}`), [points, 120 - points]);
});

test("what may be a slip cannot be saved", () => {
  for (const keys of ["130", "735", "545", "15454"]) assert.equal(typed(keys), "wrong_sum", keys);
});

test("a corrected pile leaves the rest to the other", () => {
  const tie = () => draftOf(TWO, { kind: "deal", piles: [{ points: 60 }, { points: 60 }] });
  assert.deepEqual(typed("", tie()), [60, 60]);
  assert.deepEqual(typed("70", tie()), [70, 50]);
});
