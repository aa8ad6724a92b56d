// From a match as the server gives it to the match state of the rules.

export const lastId = (match) => match.lines.at(-1)?.id ?? null;

export const tableOf = (match) => ({ players: match.seats.length, teams: match.teams });

export function entryOf({ kind, piles, left_over, side, note, concede, penalties }) {
  if (kind === "deal") return { kind, piles, left_over };
  return { kind, side, note, ...(concede ? { concede } : { penalty: penalties[side] }) };
}

// The plays of a refereed deal stay on the server.
export const stateOf = (match) => ({
  table: tableOf(match),
  rules: match.rules,
  in_play: { dealer: match.dealer, trump: match.trump, tricks: null },
  all_lines: match.lines.map((line) => ({
    id: line.id,
    entry: entryOf(line),
    dealt: line.kind === "deal" ? { dealer: line.dealer, trump: line.trump, tricks: null } : null,
    removed: false,
    set_aside: null,
  })),
  abandoned: match.status === "abandoned",
  voided: match.status === "voided",
  paper_totals: match.paper ? match.totals : null,
});
