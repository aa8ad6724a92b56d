// Keeps one match in step with the server: sends what waits, then asks what is new.

import { Outbox } from "./outbox.js";
import { api } from "./server.js";
import { keep, recall } from "./storage.js";

export class Sync {
  // "ok", "unreachable" or "no_key".
  link = "ok";
  // The rules for showing waiting changes are fetched once the table is drawn.
  #withWaiting = null;

  // `changed` is called with the outcome of each exchange, and `poll` says when to have one.
  constructor(match, changed, poll) {
    // A page opened from the app's cache is older than what this phone has heard since.
    const heard = recall("match");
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
    return head?.clash ? head : null;
  }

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
      this.#learn("news", reply.data, reply);
    } else if (reply.status === 304) this.#learn("quiet", null, reply);
    else this.#learn([401, 404].includes(reply.status) ? "no_key" : "unreachable");
  }

  #learn(outcome, match, reply) {
    this.link = ["unreachable", "no_key"].includes(outcome) ? outcome : "ok";
    if (match) {
      this.stored = match;
      keep("match", match);
    }
    this.changed(outcome, reply);
  }
}
