// Shorthand for scenes at a table, each in a new league on one server.

import { after } from "node:test";
import { Server } from "./league.js";
import { Phone } from "./phone.js";

export const server = await new Server().start();
after(() => server.stop());

export const TWO = ["Anna", "Boris"];

export async function phonesInNewLeague(count) {
  await server.newLeague();
  const phones = [];
  for (const name of "ABC".slice(0, count)) phones.push(await new Phone(server, name).open());
  return phones;
}

/** Phones at one match, which the first of them has started. */
export async function table(count, setup = { players: TWO }) {
  const [first, ...others] = await phonesInNewLeague(count);
  first.setUp("new", setup);
  await first.sync();
  for (const phone of others) phone.app.sitAt(first.match.server_id);
  await sync(...others);
  return [first, ...others];
}

export async function sync(...phones) {
  for (const phone of phones) await phone.sync();
}

export const pass = (seconds) => (server.now += 1000 * seconds);

/** Enters deals, each as the first side's points or as every side's penalties, minutes apart. */
export function enter(phone, ...deals) {
  for (const deal of deals) {
    pass(180);
    if (Array.isArray(deal)) phone.count("penalty", { penalties: deal })();
    else phone.count("points", { points: [deal, 120 - deal] })();
  }
}

/** Each of the league's sheets, in the shorthand of `enter`. */
export const sheets = async () =>
  (await server.control("every_match")).map(({ lines }) =>
    lines.map(({ kind, points, penalties }) => (kind === "deal" ? points[0] : penalties)),
  );

export const asks = (phone) => phone.app.allMatches().filter(phone.app.needsChoice).length;
