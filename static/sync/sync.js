// Keeps one match in step with the server: sends what waits, then asks what is new.

import { Outbox } from "./outbox.js";
import { api } from "./server.js";
import { keep, recall } from "./storage.js";

/** @import { MatchDocument, Problem } from "./documents.js" */
/** @import { Change, Clash } from "./outbox.js" */
/** @typedef {{headers?: Headers, error?: Problem}} Heard */

export class Sync {
  // "ok", "unreachable" or "no_key".
  link = "ok";
  /**
   * The rules for showing waiting changes are fetched once the table is drawn.
   * @type {((stored: MatchDocument, changes: Change[]) => MatchDocument) | null}
   */
  #withWaiting = null;

  /**
   * `changed` is called with the outcome of each exchange, and `poll` says when to have one.
   * @param {MatchDocument} match
   * @param {(outcome: string, reply?: Heard) => void} changed
   * @param {(step: () => Promise<void>) => () => Promise<void>} poll
   */
  constructor(match, changed, poll) {
    // A page opened from the app's cache is older than what this phone has heard since.
    const heard = /** @type {MatchDocument | null} */ (recall("match"));
    const newer =
      heard?.id === match.id && heard.epoch === match.epoch && heard.version > match.version;
    this.stored = newer ? heard : match;
    this.outbox = new Outbox(match.id);
    if (this.clash) this.outbox.amendHead({});
    this.changed = changed;
    this.now = poll(() => this.#step());
  }

  async loadRules() {
    this.#withWaiting = (await import("./waiting.js")).withWaiting;
  }

  get match() {
    return this.#withWaiting?.(this.stored, this.outbox.changes) ?? this.stored;
  }

  get clash() {
    const [head] = this.outbox.changes;
    return head?.clash ? /** @type {Clash} */ (head) : null;
  }

  /** @param {Change} change */
  make(change) {
    this.outbox.add(change);
    this.now();
  }

  async #step() {
    while (this.outbox.changes.length && !this.clash) {
      const { outcome, match, error } = await this.outbox.sendHead();
      this.#learn(outcome, match, { error });
      if (this.link !== "ok") return;
    }
    const { id, epoch, version } = this.stored;
    const reply = await api("GET", `/matches/${id}`, undefined, {
      "If-None-Match": `W/"${epoch}-${version}"`,
    });
    if (reply.status === 200) {
      // What stood in the way may be gone, so the refused change gets another try.
      if (this.clash) this.outbox.amendHead({});
      this.#learn("news", /** @type {MatchDocument} */ (reply.data), reply);
    } else if (reply.status === 304) this.#learn("quiet", null, reply);
    else this.#learn([401, 404].includes(reply.status) ? "no_key" : "unreachable");
  }

  /**
   * @param {string} outcome
   * @param {MatchDocument | null} [match]
   * @param {Heard} [reply]
   */
  #learn(outcome, match, reply) {
    this.link = ["unreachable", "no_key"].includes(outcome) ? outcome : "ok";
    if (match) {
      this.stored = match;
      keep("match", match);
    }
    this.changed(outcome, reply);
  }
}
