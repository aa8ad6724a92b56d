// Reading a file or a link on the site, and matching its names to this phone's players.

import { nameKey, tidy } from "../../../lib/names.js";
import { findMatch } from "../../../sync/matches.js";
import { everyName, namesIn, withNames } from "../../../sync/site/editing.js";
import { notes } from "../../../sync/site/notes.js";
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

/**
 * Returns, for each name in the file, the name that its seat or its substitution has in this phone's
 * copy of a match. A name that the file also has is left out: that is another player, not a rename.
 * @type {(matches: Match[]) => Map<string, string>}
 */
function namesHere(matches) {
  const inFile = new Set(matches.flatMap(namesIn));
  /** @type {(match: Match) => Map<string | number, string>} */
  function places({ players, state }) {
    /** @type {Map<string | number, string>} */
    const names = new Map(players.entries());
    for (const { id, entry } of state.all_lines)
      if (entry.kind === "substitute") names.set(id, entry.name);
    return names;
  }
  const found = new Map();
  for (const theirs of matches) {
    const ours = findMatch(theirs.id);
    if (ours?.players.length !== theirs.players.length) continue;
    const here = places(ours);
    for (const [place, name] of places(theirs)) {
      const own = here.get(place);
      if (own && !inFile.has(own)) found.set(name, own);
    }
  }
  return found;
}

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
  const [here, seated] = [new Set(known), namesHere(matches)];
  const stillHere = notes().renamed.filter(([, to]) => here.has(to));
  const renamed = new Map(stillHere.map(([from, to]) => [nameKey(from), to]));
  const fresh = matches.flatMap(namesIn).filter((name) => !here.has(name));
  const sameAs = new Map(
    [...new Set(fresh)].map((name) => [name, renamed.get(nameKey(name)) ?? seated.get(name) ?? ""]),
  );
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
