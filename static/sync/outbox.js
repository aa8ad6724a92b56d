// Every change made at the table waits here until the server has it. Changes go in order, under
// ids and revisions that make a second sending harmless. One that is refused stays at the head,
// marked `clash`, until the table decides.

import { count } from "../rules/counting.js";
import { tableOf } from "./documents.js";
import { api } from "./server.js";
import { keep, newId, recall } from "./storage.js";

/** @import { Suit } from "../rules/pack.js" */
/** @import { DealDocument, LineDocument, MatchDocument, Piles, Problem } from "./documents.js" */
/**
 * @typedef {object} Fields
 * @property {string} uid
 * @property {Problem} clash
 * @property {string} id Of the line.
 * @property {number} revision
 * @property {string | null} after The last line that this phone had seen.
 * @property {number} setup
 * @property {Suit | null} trump
 * @property {Suit | null} was
 * @property {Piles} deal
 * @property {number[]} points
 * @property {string[]} names
 * @property {LineDocument} line
 * @property {boolean} anyway
 */
/**
 * @template {keyof Fields} Needed
 * @typedef {Partial<Fields> & Pick<Fields, Needed>} With
 */
/**
 * @typedef {{kind: "trump"} & With<"trump" | "was" | "after">
 *   | {kind: "deal"} & With<"id" | "deal" | "after" | "setup" | "points" | "names">
 *   | {kind: "correct"} & With<"id" | "deal" | "revision">
 *   | {kind: "undo"} & With<"id" | "revision">
 *   | {kind: "putBack"} & With<"id" | "line" | "setup">} Change
 */
/** @typedef {Change & {clash: Problem}} Clash */

/**
 * @type {Record<Change["kind"], (change: Change) => [method: string, path: string, body?: object]>}
 */
const REQUESTS = {
  trump: ({ trump, was, after }) => ["PUT", "/trump", { trump, was, after }],
  deal: ({ id, deal, trump, after, setup }) => [
    "POST",
    "/deals",
    { id, ...deal, trump, after, setup },
  ],
  correct: ({ id, deal, trump, revision }) => [
    "PUT",
    `/deals/${id}`,
    { left_over: null, ...deal, revision, ...(trump && { trump }) },
  ],
  undo: ({ id, revision, anyway }) => [
    "DELETE",
    `/lines/${id}?revision=${revision}&undo=${anyway ? 0 : 1}`,
  ],
  putBack: ({ id }) => ["POST", `/lines/${id}/put-back`],
};

/**
 * The deal that another phone saved where this one was meant to go.
 * @type {(change: Partial<Fields>, match: MatchDocument) => DealDocument | undefined}
 */
export function rivalOf({ after, setup }, match) {
  const place = match.lines.findIndex((line) => line.id === after);
  if (setup !== match.setup || (after && place < 0)) return undefined;
  return match.lines.slice(place + 1).find((line) => line.kind === "deal");
}

export class Outbox {
  /** @param {string} matchId */
  constructor(matchId) {
    this.matchId = matchId;
  }

  // Read afresh each time, since another tab may share it.
  get changes() {
    return /** @type {Change[] | null} */ (recall(`outbox.${this.matchId}`)) ?? [];
  }

  set changes(changes) {
    keep(`outbox.${this.matchId}`, changes.length ? changes : null);
  }

  /** @param {Change} change */
  add(change) {
    this.changes = [...this.changes, { ...change, uid: newId() }];
  }

  /** @param {Partial<Fields>} fields */
  amendHead(fields) {
    const [head, ...rest] = this.changes;
    this.changes = [{ ...head, clash: undefined, ...fields }, ...rest];
  }

  /**
   * Gives up the first change. What was entered after it now follows `successor`.
   * @param {string} [successor]
   */
  dropHead(successor) {
    const [head, ...rest] = this.changes;
    if (head.kind !== "deal") {
      this.changes = rest;
      return;
    }
    this.changes = rest
      .filter((change) => change.id !== head.id)
      .map((change) =>
        change.after === head.id ? { ...change, after: successor ?? head.after } : change,
      );
  }

  /**
   * Sends the first change. The outcome is "sent", "clash", "no_key", "unreachable", or the
   * reason why the change turned out to be needless: "same_deal", "late_trump" or "undone".
   * @returns {Promise<{outcome: string, match?: MatchDocument, error?: Problem}>}
   */
  async sendHead() {
    const [change] = this.changes;
    const [method, path, body] = REQUESTS[change.kind](change);
    const { status, data } = await api(method, `/matches/${this.matchId}${path}`, body);
    if (!data || status >= 500) return { outcome: "unreachable" };
    if (status === 401 || status === 403) return { outcome: "no_key" };
    const match = status < 300 && !data.error ? data : data.match;
    if (this.changes[0]?.uid !== change.uid) return { outcome: "sent", match };
    if (status < 300) {
      this.changes = this.changes.slice(1);
      return { outcome: "sent", match };
    }
    return { outcome: this.#handleRefusal(change, data.error, match), match, error: data.error };
  }

  /**
   * @param {Change} change
   * @param {Problem | undefined} error
   * @param {MatchDocument | undefined} match
   */
  #handleRefusal(change, error, match) {
    if (change.kind === "trump") {
      this.dropHead();
      return "late_trump";
    }
    if (change.kind === "deal") {
      if (this.changes.findLast(({ id }) => id === change.id)?.kind === "undo") {
        this.dropHead();
        return "undone";
      }
      const rival = match && rivalOf(change, match);
      /** @param {Piles} deal */
      const result = (deal) =>
        match && JSON.stringify(count({ kind: "deal", ...deal }, tableOf(match)));
      if (rival && result(rival) === result(change.deal)) {
        this.dropHead(rival.id);
        return "same_deal";
      }
    }
    this.amendHead({ clash: error });
    return "clash";
  }
}
