// Reading a file or a link on the site, and matching its names to this phone's players.

import { nameKey, tidy } from "../../../lib/names.js";
import { findMatch } from "../../../sync/matches.js";
import { renamedSince } from "../../../sync/site/comparing.js";
import { everyName, namesIn, withNames } from "../../../sync/site/editing.js";
import { app } from "../app/app.js";
import { readMatch, readTransfer } from "../league/transfer.js";
import { problemWith, problemWithName } from "../setup/line-up.js";

/** @import { League } from "../../../sync/leagues.js" */
/** @import { Match } from "../../../sync/matches.js" */
/**
 * @typedef {object} Received
 * @property {Match[]} matches With each name spelt as this phone has it.
 * @property {number} damaged How many more could not be read.
 * @property {string[]} known This phone's players.
 * @property {Map<string, string>} sameAs For each new name, the known player that it is, or "".
 */

/** @type {(league: League, source: File | string) => Promise<Received>} */
async function read(league, source) {
  const sent = await readTransfer(source);
  const unique = [...new Map(sent.matches.map((match) => [match.id, match])).values()];
  const fit = unique
    .flatMap((match) => readMatch(match, league) ?? [])
    .filter((match) => !problemWith(match.players, match.state.table.teams))
    .filter((match) => !namesIn(match).some(problemWithName));
  const known = everyName();
  // The first spelling of a name stands for the others, and this phone's come first.
  const names = [...new Set([...known, ...fit.flatMap(namesIn)])];
  const byKey = new Map([...names].reverse().map((name) => [nameKey(name), name]));
  const spelling = new Map(
    names.map((name, at) => [
      name,
      at < known.length ? name : tidy(byKey.get(nameKey(name)) ?? name),
    ]),
  );
  const matches = fit.map((match) => withNames(match, (name) => spelling.get(name) ?? name));
  const renamed = new Map(
    matches.flatMap((theirs) => {
      const ours = findMatch(theirs.id);
      return ours ? renamedSince(ours, theirs) : [];
    }),
  );
  const here = new Set(known);
  const fresh = matches.flatMap(namesIn).filter((name) => !here.has(name));
  const sameAs = new Map(fresh.map((name) => [name, renamed.get(name) ?? ""]));
  return { matches, known, sameAs, damaged: sent.damaged + unique.length - fit.length };
}

/**
 * Reads the file or link into the screen's `received`, or else says why not in its `problem`.
 * @type {(league: League, source: File | string) => Promise<void>}
 */
export async function receive(league, source) {
  const { memo } = app;
  Object.assign(memo, { received: undefined, problem: "", choices: new Map(), busy: true });
  try {
    memo.received = await read(league, source);
  } catch (error) {
    memo.problem = /** @type {Error} */ (error).message;
  }
  memo.busy = false;
  app.render();
}

/**
 * Returns the matches, with each new name that is a known player's replaced by that player.
 * @param {Received} received
 */
export const withKnownNames = ({ matches, sameAs }) =>
  matches.map((match) =>
    namesIn(match).some((name) => sameAs.get(name))
      ? withNames(match, (name) => sameAs.get(name) || name)
      : match,
  );
