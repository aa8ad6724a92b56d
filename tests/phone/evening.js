// An evening at one table with two or three phones. The players make slips and mend them, and answer
// every question truly. In the end the league must have the true sheets.

import assert from "node:assert/strict";
import { scoreSheet } from "../../static/rules/sheet.js";
import { Chance } from "./chance.js";
import { FAULTS, Phone } from "./phone.js";
import { bestSheet, inWords, nearness, same } from "./truth.js";

const NAMES = ["Ada", "Bob", "Cy", "Di", "Ed", "Flo"];
const SKEWS = [0, 0, 120, -120, 3600, -3600, -400 * 86400];

/**
 * True if a line on the final sheet is as right as the players made it. A deal that was entered as
 * penalties alone cannot be told from a slip that cost the same, and may take that slip's points.
 */
const isRight = (got, line) =>
  same(got, line) ||
  (line.byPenalties && same({ ...got, points: null }, line)) ||
  (!line.entered && same({ ...got, ...(line.typo?.byPenalties && { points: null }) }, line.typo));

export class Evening {
  /** The true lines of each match. */
  truth = [[]];
  /** Which of those matches an id means, whether a phone or the server chose it. */
  numbers = new Map();
  /** The ids of the lines that were never played, each with whether someone has undone it. */
  phantoms = new Map();
  questions = [];

  constructor(server, seed, log) {
    const chance = new Chance(seed);
    Object.assign(this, { server, chance, log });
    this.players = NAMES.slice(0, chance.pick([2, 2, 3, 4, 4, 4, 5, 6]));
    this.teams = [4, 6].includes(this.players.length) && chance.happens(0.75);
    this.sides = this.teams ? 2 : this.players.length;
    this.target = chance.pick(this.sides > 2 ? [12, 16] : [6, 8, 12]);
    this.roughness = chance.pick([0.1, 0.3, 0.6]);
  }

  /** For each side of a match with these seats, its place among the true sides. */
  orderOf = (players) =>
    players.slice(0, this.sides).map((name) => NAMES.indexOf(name) % this.sides);

  /** A line of a match, with the sides in their true order. */
  read({ players, state }, line) {
    const { points, penalties } = scoreSheet([line.entry], state.table, state.rules).lines[0];
    const order = this.orderOf(players);
    const moved = (values) => order.map((_own, side) => values[order.indexOf(side)]);
    const { kind } = line.entry;
    return {
      id: line.id,
      fine: kind === "fine",
      penalties: moved(penalties),
      points: kind === "deal" ? moved(points) : null,
    };
  }
  sheetOf = (phone, match = phone.match) =>
    phone.app.lines(match.state).map((line) => this.read(match, line));
  numberOf = (match) => this.numbers.get(match.id) ?? this.numbers.get(match.server_id);

  /** A true line as this phone has to enter it. */
  forSeats(phone, { cards, points, penalties }) {
    const moved = (values) =>
      values && this.orderOf(phone.match.players).map((side) => values[side]);
    return { cards: moved(cards), points: moved(points), penalties: moved(penalties) };
  }

  async addPhone(name) {
    const phone = new Phone(this.server, name);
    phone.skew = this.chance.pick(SKEWS);
    phone.onHandover = ({ matches }, reply, fault) =>
      JSON.parse(reply.text).matches.forEach(({ id, outcome, match, clash, error }, at) => {
        const sheet = match && inWords(this.sheetOf(phone, phone.app.fromServer(match)));
        const sent = matches[at].lines.length;
        this.log(
          `    ${name} sends ${sent} of match ${this.numbers.get(id)}: ${clash?.reason ?? error?.code ?? outcome} ${sheet} ${fault || ""}`,
        );
        if (outcome !== "stored") return;
        const number = this.numbers.get(id);
        assert.equal(this.numbers.get(match.id) ?? number, number, "Two matches became one");
        this.numbers.set(match.id, number);
      });
    return phone.open();
  }

  async send(phone) {
    this.server.now += 4000;
    const { chance } = this;
    await phone.sync(chance.happens(this.roughness) ? chance.pick(FAULTS) : undefined);
  }

  /** Opens the first match if another phone has sent it, and otherwise starts it. */
  async sitDown(phone) {
    const { chance, teams, target } = this;
    const [known] = await this.server.control("every_match");
    if (known && phone.online) phone.app.sitAt(known.id);
    else {
      const first = chance.happens(0.5) ? chance.below(this.players.length) : 0;
      const players = [...this.players.slice(first), ...this.players.slice(0, first)];
      phone.setUp("new", { players, teams, target });
      this.numbers.set(phone.match.id, 0);
    }
    this.log(`${phone.name} sits down${phone.online ? "" : ", offline"}, ${phone.skew} s ahead`);
    await phone.sync();
  }

  /** Answers one question that the phone has, if it has any. */
  answer(phone) {
    const here = phone.app.param("m");
    const match = phone.app.allMatches().find(phone.app.needsChoice);
    if (!match) return false;
    const { clash, refusal } = match;
    const number = this.numberOf(match);
    this.questions.push(clash?.reason ?? refusal.code);
    phone.app.sitAt(match.id);
    if (refusal) {
      assert.equal(refusal.code, "unknown_match", refusal.message);
      this.log(`${phone.name} sends match ${number} again`);
      phone.tap("resend");
    } else if (phone.app.mayBeDouble(match)) {
      const choice = this.numbers.get(clash.match.id) === number ? "same" : "apart";
      this.log(`${phone.name} is asked about match ${number} (${clash.reason}): ${choice}`);
      phone.tap("choose", choice);
    } else this.chooseSheet(phone, this.truth[number]);
    this.numbers.set(phone.match.id, number);
    if (here !== match.id) phone.app.sitAt(here);
    return true;
  }

  chooseSheet(phone, truth) {
    const { match } = phone;
    const other = phone.app.fromServer(match.clash.match);
    const sheets = { theirs: this.sheetOf(phone, other), ours: this.sheetOf(phone) };
    const best = nearness(bestSheet(sheets.ours, sheets.theirs, truth), truth);
    const whole = Object.keys(sheets).find((name) => nearness(sheets[name], truth) === best);
    this.log(
      `${phone.name} is asked (${match.clash.reason}): ours ${inWords(sheets.ours)}, theirs ${inWords(sheets.theirs)}: ${whole ?? "by rows"}`,
    );
    if (whole) return phone.tap("choose", whole);
    phone.tap("rows");
    assert.equal(phone.screen.look, "rows");
    const all = phone.app.app.memo.rows;
    const rowsOf = (ours) =>
      all
        .filter(({ whose }) => (whose === "ours") === ours)
        .map((row) => ({ ...this.read(other, row.line), row }));
    const wanted = bestSheet(rowsOf(true), rowsOf(false), truth).map(({ row }) => row);
    for (const [at, row] of all.entries())
      if (row.kept !== wanted.includes(row)) phone.type(`${at}`, "");
    // A row that is not wanted stays below the last of theirs that is, since theirs cannot move.
    let above = -1;
    const places = new Map(
      all.map((row) => {
        if (wanted.includes(row) && row.whose !== "ours") above = wanted.indexOf(row);
        return [row, wanted.includes(row) ? wanted.indexOf(row) : above + 0.5];
      }),
    );
    for (let at = 1; at < all.length; at++) {
      if (places.get(all[at - 1]) <= places.get(all[at])) continue;
      phone.tap("swap", at);
      at = 0;
    }
    phone.tap("keep");
    this.questions.push("by rows");
    this.log(`  keeps ${inWords(this.sheetOf(phone))}`);
  }

  /** Enters a line as the one at that place on the sheet. `meanwhile` comes before the last tap. */
  async enter(phone, line, meanwhile) {
    const { chance } = this;
    const [own, at] = [this.forSeats(phone, line), phone.lines.length];
    this.log(`${phone.name} enters ${inWords([line])} below ${inWords(this.sheetOf(phone))}`);
    if (line.fine) {
      phone.fine(own.penalties.findIndex(Boolean), Math.max(...own.penalties));
      line.entered = true;
      return;
    }
    if (!phone.match.state.in_play.trump && line.trump && chance.happens(0.3))
      phone.tap("trump", line.trump);
    const seats = `${phone.match.players}`;
    const way = chance.way(line);
    const save = phone.count(way, own);
    line.byPenalties ||= way === "penalty";
    await meanwhile?.();
    // The count is given up if more has changed meanwhile than the deal in hand.
    const gained = phone.lines.length - at;
    if (
      phone.screen.look !== "count" ||
      `${phone.match.players}` !== seats ||
      gained < 0 ||
      gained > 1 ||
      (gained && !phone.lines.at(-1).dealt)
    ) {
      if (phone.screen.look === "count") phone.screen.actions.drop();
      return phone.app.backToTable();
    }
    save();
    if (phone.screen.title === "The same deal?") {
      const right = same(this.sheetOf(phone).at(-1), line) || !phone.buttons("ours").length;
      phone.tap(gained ? (right ? "theirs" : "ours") : "next");
    }
    line.entered = true;
  }

  undo(phone) {
    const { id } = phone.lines.at(-1);
    this.log(`${phone.name} undoes the last of ${inWords(this.sheetOf(phone))}`);
    if (this.phantoms.has(id)) this.phantoms.set(id, true);
    if (phone.buttons("undo").length) return phone.tap("undo");
    phone.go({ screen: "line", line: id });
    phone.tap("remove");
  }

  correct(phone, at, line) {
    this.log(
      `${phone.name} corrects line ${at + 1} of ${inWords(this.sheetOf(phone))} to ${inWords([line])}`,
    );
    phone.go({ screen: "line", line: phone.lines[at].id });
    phone.tap("correct");
    phone.fill(this.chance.pick(["cards", "points"]), this.forSeats(phone, line))();
    line.entered = true;
  }

  /** Makes the phone's sheet the first `length` true lines. A `lazy` table leaves typos for later. */
  async catchUp(phone, length, { exactly = false, lazy = false } = {}) {
    const truth = this.truth[this.numberOf(phone.match)];
    for (let taps = 0; ; taps++) {
      assert.ok(taps < 200, "The sheet never came right");
      if (!this.answer(phone)) {
        const sheet = this.sheetOf(phone);
        const spared = lazy && phone.status === "playing";
        const wrong = sheet.findIndex(
          (line, at) => !same(line, truth[at]) && !(spared && same(line, truth[at]?.typo)),
        );
        const last = wrong === sheet.length - 1;
        const correctable = truth[wrong] && !truth[wrong].fine && !sheet[wrong].fine;
        if (exactly && sheet.length > length) this.undo(phone);
        else if (correctable && !(last && this.chance.happens(0.6)))
          this.correct(phone, wrong, truth[wrong]);
        else if (wrong >= 0) {
          length = Math.max(length, Math.min(sheet.length, exactly ? length : truth.length));
          this.undo(phone);
        } else if (sheet.length < length) await this.enter(phone, truth[sheet.length]);
        else return;
      }
      if (this.chance.happens(0.6)) await this.send(phone);
    }
  }

  /** Takes the phone to the match in play, and returns whether its buttons could. */
  async reachTable(phone) {
    while (this.numberOf(phone.match) < this.truth.length - 1) {
      const number = this.numberOf(phone.match);
      if (!phone.app.rematchOf(phone.match)) await this.catchUp(phone, this.truth[number].length);
      while (this.answer(phone));
      const [before, next] = [phone.match.id, phone.app.rematchOf(phone.match)];
      if (!next && phone.status !== "finished") continue;
      this.log(`${phone.name} ${next ? "goes to the next match" : "taps Rematch"}`);
      if (next) phone.app.sitAt(next);
      else phone.tap("rematch");
      if (!next) this.numbers.set(phone.match.id, number + 1);
      await this.send(phone);
      if (phone.match) continue;
      phone.app.sitAt(before);
      return false;
    }
    return true;
  }

  get isOver() {
    const total = (side) => this.truth.at(-1).reduce((sum, line) => sum + line.penalties[side], 0);
    return this.players.slice(0, this.sides).some((_name, side) => total(side) >= this.target);
  }

  /** A deal or a foul happens. One phone enters it, perhaps wrongly, and perhaps a second does too. */
  async play(phone, second) {
    const { chance, sides } = this;
    if (this.isOver) this.truth.push([]);
    const truth = this.truth.at(-1);
    const length = truth.length;
    this.server.now += 150_000;
    for (const each of this.phones) if (chance.happens(0.7)) await each.sync();
    const twice = second !== phone && chance.happens(0.35) && (await this.reachTable(second));
    if (twice) await this.catchUp(second, length, { exactly: true });
    if (!(await this.reachTable(phone))) return;
    await this.catchUp(phone, length, { exactly: true, lazy: chance.happens(0.5) });
    const fined = chance.happens(0.12) && chance.below(sides) + 1;
    const line = fined
      ? {
          fine: true,
          penalties: Array.from({ length: sides }, (_none, side) => Number(side === fined - 1)),
        }
      : { ...chance.deal(sides), trump: chance.pick([..."SHCD"]) };
    if (!fined && chance.happens(0.25)) line.typo = chance.deal(sides);
    truth.push(line);
    const first = async () => {
      await this.enter(phone, line.typo ?? line);
      await this.send(phone);
    };
    if (!twice) return first();
    if (fined || chance.happens(0.5)) {
      await first();
      await this.enter(second, line);
    } else await this.enter(second, line, () => first().then(() => second.sync()));
    await this.send(second);
  }

  steps = {
    /** A deal that was never played, as after a stray tap. */
    phantom: async (phone) => {
      if (this.isOver || !(await this.reachTable(phone))) return;
      await this.catchUp(phone, this.truth.at(-1).length);
      await this.enter(phone, this.chance.deal(this.sides));
      this.phantoms.set(phone.lines.at(-1).id, false);
      await this.send(phone);
    },
    mend: (phone) => this.catchUp(phone, 0),
    /** An undo by mistake, and then Put back or the deal entered again. */
    slip: async (phone) => {
      await this.catchUp(phone, 0);
      const { length } = phone.lines;
      if (!length || !phone.lines.at(-1).dealt) return;
      this.undo(phone);
      await this.send(phone);
      const canPutBack = phone.buttons("putBack").length && phone.lines.length === length - 1;
      if (canPutBack && this.chance.happens(0.6)) phone.tap("putBack");
      await this.catchUp(phone, length);
      await this.send(phone);
    },
    reseat: async (phone) => {
      if (phone.match.clash) return;
      const [first, ...others] = phone.match.players;
      phone.setUp("setup", {
        players: this.teams ? [...others, first] : this.chance.shuffled([first, ...others]),
      });
      if (phone.buttons("answer").length) phone.tap("answer", /keep their own/);
      await this.send(phone);
    },
    rules: async (phone) => {
      if (phone.match.clash) return;
      phone.setUp("setup", { next_dealer: this.chance.pick(["winner", "clockwise"]) });
      await this.send(phone);
    },
    offline: (phone) => (phone.online = false),
    online: (phone) => this.send(Object.assign(phone, { online: true })),
    reload: (phone) => phone.open(),
    late: (phone) => phone.deliverLate(),
    // A phone learns of its new clock from the server's next answer.
    clock: async (phone) => {
      if (!phone.online) return;
      phone.skew = this.chance.pick(SKEWS);
      await phone.sync();
      await phone.app.refreshLeague(this.server.league);
    },
    restore: async () => {
      this.restored = Boolean(this.backedUp);
      this.backedUp = true;
      await this.server.control(this.restored ? "restore" : "backup");
    },
  };

  async run() {
    const { chance, server } = this;
    await server.newLeague();
    this.log(`${this.players}${this.teams ? " in teams" : ""}, to ${this.target}`);
    this.phones = [];
    for (const name of chance.pick(["AB", "AB", "ABC"]))
      this.phones.push(await this.addPhone(name));
    for (const phone of this.phones) {
      phone.online = chance.happens(0.85);
      await this.sitDown(phone);
    }
    const steps = [...Object.keys(this.steps), "offline", "online", "phantom", "mend"];
    if (chance.happens(0.25)) steps.push("restore", "restore", "restore");
    for (let plays = 4 + chance.below(5); plays; ) {
      const phone = chance.pick(this.phones);
      if (chance.happens(0.4)) {
        plays--;
        await this.play(phone, chance.pick(this.phones));
        continue;
      }
      const step = chance.pick(steps);
      this.log(`-- ${phone.name}: ${step}`);
      await this.steps[step](phone);
    }
    await this.comeTogether();
    await this.judge();
    return this.questions;
  }

  async comeTogether() {
    this.log("-- all are online");
    for (const phone of this.phones) await Object.assign(phone, { online: true }).deliverLate();
    for (let turn = 0, quiet = 0; quiet < 2; turn++) {
      assert.ok(turn < 30, "Something is never sent");
      quiet++;
      for (const phone of this.phones) {
        this.server.now += 2000;
        await phone.sync();
        while (this.answer(phone));
        if (phone.app.allMatches().some(phone.app.isUnsent)) quiet = 0;
      }
    }
  }

  async judge() {
    const [{ app }] = this.phones;
    const stored = (await this.server.control("every_match")).map((match) => app.fromServer(match));
    const numbers = stored.map(this.numberOf);
    assert.equal(new Set(numbers).size, numbers.length, "A match is there twice");
    for (const [number, truth] of this.truth.entries()) {
      const match = stored[numbers.indexOf(number)];
      const sheet = match ? this.sheetOf(this.phones[0], match) : [];
      this.log(`true ${inWords(truth)}\ngot  ${inWords(sheet)}`);
      // A stray deal is no fault while nobody has undone it, or if a restore has brought it back.
      const stray = ({ id }) => this.phantoms.has(id) && (!this.phantoms.get(id) || this.restored);
      assert.ok(sheet.slice(truth.length).every(stray), "A deal is doubled, or is back");
      assert.ok(sheet.length >= truth.length, "A deal is lost");
      assert.ok(
        truth.every((line, at) => isRight(sheet[at], line)),
        "A deal is wrong, or out of its place",
      );
    }
    for (const phone of this.phones) {
      const match = stored.find(({ id }) => id === phone.match.server_id);
      assert.equal(
        inWords(this.sheetOf(phone)),
        inWords(this.sheetOf(phone, match)),
        "A phone differs",
      );
    }
  }
}
