// How many sit at the table, and on which side.

/** @typedef {{players: number, teams: boolean}} Table */
/**
 * The house rules, always complete: the server gives every one of them.
 * They are declared once, in referee/rules/house.py, so no list of them is kept here.
 * @typedef {Record<string, any>} HouseRules
 */

export const MAX_PLAYERS = 9;
export const TEAM_TABLES = [4, 6, 8];
export const HAND = 4;

/** @param {Table} table */
export const sides = (table) => (table.teams ? 2 : table.players);
/** @param {Table} table */
export const cardsEach = (table) => Math.floor(36 / table.players);
/** @param {Table} table */
export const leftOver = (table) => 36 % table.players;
/** @type {(table: Table, seat: number) => number} */
export const sideOf = (table, seat) => seat % sides(table);
/** @type {(table: Table, seat: number, places?: number) => number} */
export const leftOf = (table, seat, places = 1) => (seat + places) % table.players;

/**
 * One value for each side.
 * @type {<T>(table: Table, value: (side: number) => T) => T[]}
 */
export const bySide = (table, value) =>
  Array.from({ length: sides(table) }, (_nothing, side) => value(side));

/**
 * Those of the things, given by seat, that belong to a side.
 * @type {<T>(table: Table, side: number, bySeat: T[]) => T[]}
 */
export const ofSide = (table, side, bySeat) =>
  bySeat.filter((_each, seat) => sideOf(table, seat) === side);

/**
 * The seat that leads a deal's first trick, or null where the dealer does not decide it.
 * @type {(table: Table, dealer: number, rules: HouseRules) => number | null}
 */
export function firstLeader(table, dealer, rules) {
  if (["agreed", "last_taker"].includes(rules.first_lead)) return null;
  return rules.first_lead === "dealer" ? dealer : leftOf(table, dealer);
}
