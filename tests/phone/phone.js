// A phone on a bad network, which runs the real modules and is used through its buttons.

import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { newStorage, openPage, shown } from "./page.js";

/**
 * What can happen to a request. It is "dropped" on its way, or arrives "late", after the phone has
 * given up. Its answer is "lost", or is "slow" and comes at the phone's next `sync`.
 */
export const FAULTS = ["dropped", "late", "lost", "slow"];

export class Phone {
  online = true;
  /** How many seconds its clock is ahead. */
  skew = 0;
  storage = newStorage();
  /** The requests that will arrive late. */
  late = [];
  /** Is told of each hand-over that the server has answered. */
  onHandover = () => {};
  #fault;
  #held = [];
  #underWay = new Set();

  constructor(server, name) {
    Object.assign(this, { server, name });
    this.location = { hash: `#league=${server.league}`, protocol: "http:", host: "laptop:8120" };
  }

  /** Opens the page, or reloads it. What the old page was waiting for never comes. */
  async open() {
    [this.#held, this.exchanging] = [[], undefined];
    this.app = openPage(this.server, {
      localStorage: this.storage,
      location: this.location,
      fetch: (address, options) => this.#fetch(address, options),
      now: () => this.server.now + 1000 * this.skew,
    });
    this.app.app.league = this.server.league;
    this.app.releaseSendLock();
    if (!this.app.currentLeague()) await this.app.refreshLeague(this.server.league);
    return this;
  }

  async #fetch(address, options) {
    const hold = () => new Promise((resolve) => this.#held.push(resolve));
    // A request that waits for a change is answered at the next `sync`.
    if (options.headers.Prefer) await hold();
    if (!this.online || this.cut || options.signal.aborted) throw new Error("No connection");
    const fault = address.endsWith(this.#fault?.[1]) && this.#fault[0];
    if (fault) [this.#fault, this.cut] = [undefined, fault !== "slow"];
    const send = async () => {
      const reply = await this.server.ask(address, options);
      if (options.method === "POST") this.onHandover(JSON.parse(options.body), reply, fault);
      return reply;
    };
    if (fault === "late") this.late.push(send);
    if (fault === "late" || fault === "dropped") throw new Error(fault);
    const sending = send().catch((error) => (this.failure = error));
    this.#underWay.add(sending);
    const reply = await sending;
    this.#underWay.delete(sending);
    if (fault === "lost") throw new Error(fault);
    if (fault === "slow") await hold();
    return { ...reply, text: async () => reply.text };
  }

  async #settle() {
    do await Promise.all(this.#underWay).then(() => setImmediate());
    while (this.#underWay.size);
    if (this.failure) throw this.failure;
  }

  /** One round of the page's poll. `fault` befalls the first request whose address ends so. */
  async sync(fault, ending = "/handover") {
    [this.#fault, this.cut] = [fault && [fault, ending], false];
    for (const release of this.#held.splice(0)) release();
    await this.#settle();
    this.exchanging ??= this.#exchange()
      .catch((error) => (this.failure = error))
      .finally(() => (this.exchanging = undefined));
    await this.#settle();
    this.#fault = undefined;
    // Drawing a screen can change it, as when another phone has saved the deal being counted.
    this.screen;
  }

  async #exchange() {
    const { app, server } = this;
    const id = app.param("m");
    if (id && !app.findMatch(id)) await app.refreshMatch(id, server.league, { atTable: true });
    await app.exchange(() => false);
  }

  async deliverLate() {
    for (const send of this.late.splice(0)) await send();
  }

  get screen() {
    return this.app.chooseScreen();
  }
  get match() {
    return this.app.currentMatch();
  }
  get lines() {
    return this.app.lines(this.match.state);
  }
  get totals() {
    return [...this.app.sheet(this.match.state).outcome.totals];
  }
  get status() {
    return this.app.status(this.match.state);
  }
  get text() {
    const { screen } = this;
    const parts = [this.app.header(screen), screen.body].flat(99).filter((part) => shown(part)[0]);
    const words = (part) => (part.children ? shown(part)[0] && part.children.map(words) : part);
    return parts.map(words).flat(99).filter(Boolean).join(" ").replace(/\s+/g, " ");
  }

  /** The buttons on the screen that can be tapped, and do this. */
  buttons(action, screen = this.screen) {
    const usable = ({ attributes }) =>
      attributes["data-do"] === action && !("disabled" in attributes);
    return shown([screen.top, screen.body]).filter(usable);
  }

  /** Taps the button with this value, or with this text. */
  tap(action, value) {
    const { screen } = this;
    const fits = ({ attributes, textContent }) =>
      value instanceof RegExp
        ? value.test(textContent.replace(/\s+/g, " "))
        : `${value ?? ""}` === (attributes.value ?? "");
    const button = this.buttons(action, screen).find(fits);
    if (!button) assert.fail(`${this.name} has no button for ${action} ${value} in: ${this.text}`);
    screen.actions[action](button.attributes.value ?? "");
  }

  type(field, value) {
    this.screen.typed(field, { value: `${value}` });
  }

  go(place) {
    this.app.openPlace(this.app.address(place));
  }

  /** Fills in the form of a new match, or of its seats and rules, and saves it. */
  setUp(screen, { players, teams, dealer, ...rules }) {
    this.go({ screen });
    for (let seat = 0; players && seat < 9; seat++) this.type(`name ${seat}`, players[seat] ?? "");
    if (teams !== undefined) this.tap("sides", teams ? "teams" : "alone");
    if (dealer !== undefined) this.type("dealer", dealer);
    for (const [name, value] of Object.entries(rules)) this.type(name, value);
    this.tap("save");
  }

  /** Opens a count, and enters a deal by "cards", "points" or "penalty". Returns the last tap. */
  count(way, deal) {
    this.go({ screen: "count" });
    return this.fill(way, deal);
  }

  /** `deal` has what each side took: its `cards`, its `points` and its `penalties`. */
  fill(way, deal) {
    this.tap("mode", way);
    const { named, piles } = this.app.app.memo.draft;
    if (way === "penalty") return this.#fillPenalties(deal.penalties);
    for (const at of named ? piles.keys() : [0]) {
      if (named) this.tap("pile", at);
      this.screen.actions.clear();
      const cards = way === "cards" ? (deal.cards[at] ?? []) : [];
      this.tap("mode", cards.length ? "cards" : "points");
      for (const card of cards) this.screen.actions.card(card);
      for (const digit of cards.length ? "" : `${deal.points[at] ?? 0}`) this.tap("key", digit);
    }
    return () => this.tap("save", named ? "" : 0);
  }

  #fillPenalties(penalties) {
    const payer = penalties.findIndex(Boolean);
    if (this.buttons("pay").length)
      return () => (payer < 0 ? this.tap("tie") : this.tap("pay", `${payer} ${penalties[payer]}`));
    for (const [side, due] of penalties.entries()) this.type(`${side}`, due);
    return () => this.tap("save");
  }

  fine(side, amount) {
    this.go({ screen: "fine" });
    this.type("side", side);
    this.type("amount", amount);
    this.tap("save");
  }
}
