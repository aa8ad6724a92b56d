// Keeps one match in step with the server: sends what waits, then asks what is new.

import { api, poll } from "../server.js";
import { foresee } from "./foresee.js";
import { Outbox } from "./outbox.js";

export class Sync {
  // "ok", "unreachable" or "no_key".
  link = "ok";

  // `changed` is called with the outcome of each exchange.
  constructor(match, changed) {
    this.stored = match;
    this.outbox = new Outbox(match.id);
    this.changed = changed;
    this.now = poll(() => this.#step());
  }

  get match() {
    return foresee(this.stored, this.outbox.changes);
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
      const { outcome, match } = await this.outbox.sendHead();
      this.#learn(outcome, match);
      if (this.link !== "ok") return;
    }
    const { id, epoch, version } = this.stored;
    const reply = await api("GET", `/matches/${id}`, undefined, {
      "If-None-Match": `W/"${epoch}-${version}"`,
    });
    if (reply.status === 200) {
      // What stood in the way may be gone, so the refused change gets another try.
      if (this.clash) this.outbox.amendHead({});
      this.#learn("news", reply.data);
    } else if (reply.status === 304) this.#learn("quiet");
    else this.#learn([401, 404].includes(reply.status) ? "no_key" : "unreachable");
  }

  #learn(outcome, match) {
    this.link = ["unreachable", "no_key"].includes(outcome) ? outcome : "ok";
    if (match) this.stored = match;
    this.changed(outcome);
  }
}
