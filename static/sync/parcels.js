// Matches that travel by link or by file, where a request cannot go.

import { checkEntry } from "../rules/actions.js";
import { sheet } from "../rules/match.js";
import { stateOf } from "./documents.js";
import { handoverOf } from "./handover.js";

/** @import { HouseRules } from "../rules/table.js" */
/** @import { HandedMatch } from "./handover.js" */
/** @import { Match } from "./matches.js" */

// Safari takes addresses of about 80,000 characters.
export const LINK_LENGTH = 60_000;
export const FILE_BYTES = 20 * 2 ** 20;

/** @param {Match[]} matches */
export const parcelOf = (matches) =>
  JSON.stringify({ format: 1, matches: matches.map(handoverOf) });

/** @param {string} text */
export async function packed(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Throws if the text is not whole, or unpacks to more than a file may hold.
 * @param {string} text
 */
export function unpacked(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (sign) => sign.charCodeAt(0));
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > FILE_BYTES) throw new RangeError("too large");
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream.pipeThrough(bounded)).text();
}

/**
 * Throws at a value that would be scored without complaint, and break a screen once it is kept.
 * @type {(name: string, value: unknown) => unknown}
 */
function checked(name, value) {
  if (
    (/^(id|name|note)$/.test(name) && typeof value !== "string") ||
    (/^(side|seat|target|safe_points)$/.test(name) && !Number.isInteger(value)) ||
    (/^(lines|undone|removed|put_back)$/.test(name) && !Array.isArray(value))
  )
    throw new TypeError(name);
  return value;
}

/**
 * The matches in a parcel. Throws unless it is one, of a format that this release knows.
 * @type {(text: string) => HandedMatch[]}
 */
export function matchesInParcel(text) {
  const { format, matches } = JSON.parse(text, checked);
  const whole = (/** @type {HandedMatch} */ match) =>
    match.id && match.lines.every((line) => line.id);
  if (format !== 1 || !matches[0] || !matches.every(whole)) throw new TypeError("not a parcel");
  return matches;
}

/**
 * A match from a parcel, as this phone would keep it. Null if its sheet cannot be scored.
 * @type {(sent: HandedMatch, league: string, defaults: HouseRules) => Match | null}
 */
export function keptFrom(sent, league, defaults) {
  const { id, players, seen, was, epoch, setup, undone, removed, put_back, separate } = sent;
  try {
    const rules = { ...defaults, ...sent.rules };
    const in_play = sent.in_play ?? { dealer: 0, trump: null };
    const facts = { ...sent, teams: Boolean(sent.teams), abandoned: Boolean(sent.abandoned) };
    const state = stateOf({ ...facts, rules, in_play }, sent.lines);
    for (const { entry } of state.all_lines)
      if (entry.kind !== "deal") checkEntry(entry, state.table);
    const named = players.length > 1 && players.every((name) => typeof name === "string");
    if (!named || !players[in_play.dealer] || !sheet(state).outcome.totals.every(Number.isInteger))
      return null;
    return {
      ...{ format: 1, id, league, players, state, changes: 1, undone, removed, put_back, separate },
      hide_trump: Boolean(sent.hide_trump),
      started_at: new Date(sent.started_at ?? Date.now()).toISOString(),
      rematch_of: sent.rematch_of ?? null,
      times: Object.fromEntries(
        sent.lines.flatMap((line) => (line.at ? [[line.id, line.at]] : [])),
      ),
      seen: seen && { lines: seen, was, epoch, setup },
    };
  } catch {
    return null;
  }
}
