// A transfer is a hand-over that travels in a link or a file, for a phone that cannot reach the
// league's server. See "By link or file" in docs/handover.md.

import { isWhole } from "./damage.js";
import { stateOf } from "./documents.js";
import { handoverOf } from "./handover.js";
import { storedText } from "./storage.js";

/** @import { HouseRules } from "../rules/table.js" */
/** @import { HandedMatch } from "./handover.js" */
/** @import { Match } from "./matches.js" */

// Safari accepts URLs of up to about 80,000 characters.
export const MAX_LINK_LENGTH = 60_000;
export const MAX_FILE_BYTES = 20 * 2 ** 20;

/**
 * Returns the JSON text of a transfer of these matches. The `damaged` ones, given by id, go in as
 * the text that was stored, so that a person can still read them.
 * @type {(matches: Match[], damaged?: string[]) => string}
 */
export const transferJson = (matches, damaged = []) =>
  JSON.stringify({
    format: 1,
    matches: matches.map(handoverOf),
    damaged: damaged.length ? damaged.map((id) => storedText(`match.${id}`)) : undefined,
  });

/**
 * Returns the transfer as a file. Chrome will share a file that ends in .txt, but not in .json.
 * The name has the time, so that a copy made after old matches were removed does not replace the one
 * that holds them.
 * @type {(text: string, ending?: "json" | "txt") => File}
 */
export function transferFile(text, ending = "json") {
  const now = new Date().toLocaleString("sv").replace(" ", "-").replaceAll(":", "");
  return new File([text], `kozel-matches-${now}.${ending}`, {
    type: ending === "txt" ? "text/plain" : "application/json",
  });
}

/**
 * Returns the text compressed with zlib and encoded as base64url, to go in a link.
 * @param {string} text
 */
export async function compressForLink(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Reverses `compressForLink`. Throws if the text was cut short, or expands past MAX_FILE_BYTES.
 * @param {string} text
 */
export function decompressFromLink(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_FILE_BYTES) throw new RangeError("too large");
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream.pipeThrough(bounded)).text();
}

/**
 * A reviver for JSON.parse that throws if one of these fields has the wrong type. Scoring would not
 * notice such a value, but a screen would break on it once the match was stored.
 * @type {(name: string, value: unknown) => unknown}
 */
function checkField(name, value) {
  if (
    (/^(id|name|note)$/.test(name) && typeof value !== "string") ||
    (/^(side|seat|target|safe_points)$/.test(name) && !Number.isInteger(value)) ||
    (/^(lines|players|undone|removed|put_back)$/.test(name) && !Array.isArray(value))
  )
    throw new TypeError(name);
  return value;
}

/** @param {HandedMatch} match */
function isWellFormed(match) {
  try {
    JSON.parse(JSON.stringify(match), checkField);
    return Boolean(match.id) && match.lines.every((line) => line.id);
  } catch {
    return false;
  }
}

/**
 * Returns the well-formed matches in a transfer's JSON text, and how many damaged ones came with
 * them. Throws if the text has no such match, or is in a format that this release does not know.
 * @type {(text: string) => {matches: HandedMatch[], damaged: number}}
 */
export function parseTransfer(text) {
  const { format, matches: all, damaged = [] } = JSON.parse(text);
  const matches = all.filter(isWellFormed);
  if (format !== 1 || !matches[0] || !Array.isArray(damaged)) throw new TypeError("not a transfer");
  return { matches, damaged: damaged.length + all.length - matches.length };
}

/**
 * Converts a match from a transfer to an unsent match that this phone can store. Returns null if
 * its sheet cannot be scored.
 * @type {(sent: HandedMatch, league: string, defaults: HouseRules) => Match | null}
 */
export function fromTransfer(sent, league, defaults) {
  const { id, players, seen, was, epoch, setup, undone, removed, put_back, separate } = sent;
  try {
    const rules = { ...defaults, ...sent.rules };
    const in_play = sent.in_play ?? { dealer: 0, trump: null };
    const facts = { ...sent, teams: Boolean(sent.teams), abandoned: Boolean(sent.abandoned) };
    const state = stateOf({ ...facts, rules, in_play }, sent.lines);
    state.voided = Boolean(sent.voided);
    state.paper_totals = sent.totals ?? null;
    /** @type {Match} */
    const match = {
      ...{ format: 1, id, league, players, state, changes: 1, undone, removed, put_back, separate },
      hide_trump: Boolean(sent.hide_trump),
      started_at: new Date(sent.started_at ?? Date.now()).toISOString(),
      rematch_of: sent.rematch_of ?? null,
      times: Object.fromEntries(
        sent.lines.flatMap((line) => (line.at ? [[line.id, line.at]] : [])),
      ),
      seen: seen && { lines: seen, was, epoch, setup, version: sent.version },
      untimed: sent.untimed === true || undefined,
      linked: sent.linked === true || undefined,
    };
    return isWhole(match) ? match : null;
  } catch {
    return null;
  }
}
