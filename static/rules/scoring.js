// The browser's one copy of the rules: enough scoring to preview a deal and to play offline.
// A test holds it equal to referee/rules.

export const PACK_POINTS = 120;
export const POINTS = { A: 11, 10: 10, K: 4, Q: 3, J: 2 };

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const cardPoints = (cards) => sum(cards.map((card) => POINTS[card.slice(0, -1)] ?? 0));
export const leftOverCards = (players) => 36 % players;

// Gives `byPile`, and then either `miscount` or each side's `points` and `tookTrick`.
export function count(deal, players, sides) {
  const entries = deal.left_over ? [...deal.piles, deal.left_over] : deal.piles;
  const entered = entries.map((pile) => (pile.cards ? cardPoints(pile.cards) : (pile.points ?? 0)));
  const total = sum(entered);
  const rests = entries.filter((pile) => pile.rest).length;
  const byPile = entries.map((pile, index) =>
    pile.rest ? Math.max(PACK_POINTS - total, 0) : entered[index],
  );
  const refuse = (miscount, number) => ({ byPile, miscount, number });
  const most = POINTS.A * leftOverCards(players);
  if (![sides, players].includes(deal.piles.length)) return refuse("wrong_piles");
  if (deal.left_over && !most) return refuse("nothing_left_over");
  if (total > PACK_POINTS || (total < PACK_POINTS && !rests)) return refuse("wrong_sum", total);
  if (rests > 1) return refuse("two_rests", total);
  if (byPile.includes(1)) return refuse("pile_of_one");
  if (deal.left_over && byPile.at(-1) > most) return refuse("too_much_left_over", most);
  const points = Array(sides).fill(0);
  const tookTrick = Array(sides).fill(false);
  deal.piles.forEach((pile, seat) => {
    points[seat % sides] += byPile[seat];
    tookTrick[seat % sides] ||= Boolean(pile.took_trick || pile.cards?.length || byPile[seat]);
  });
  return { byPile, points, tookTrick };
}

function scoreDeal({ points, tookTrick }, rules) {
  const enough = rules.free === "top" ? Math.max(...points) : 60;
  const tie = points.filter((own) => own >= enough).length > 1;
  const penalties = points.map((own, side) => {
    if (own >= enough) return tie && rules.tie === "both_pay" ? 2 : 0;
    if (own >= rules.safe_points) return 2;
    return own || (rules.six_for === "no_tricks" && tookTrick[side]) ? 4 : 6;
  });
  return { penalties, tie };
}

// The match's derived fields, as the server would give them for these lines.
export function scoreSheet({ seats, sides, rules }, entries) {
  let totals = sides.map(() => 0);
  let doubled = false;
  const lines = entries.map((entry) => {
    const line = { ...entry, counted: Math.max(...totals) < rules.target };
    if (line.kind === "deal") {
      const counted = count(line, seats.length, sides.length);
      const { penalties, tie } = scoreDeal(counted, rules);
      Object.assign(line, {
        points: counted.points,
        penalties: penalties.map((due) => (doubled ? 2 * due : due)),
        doubled,
      });
      doubled = tie && rules.tie === "double";
    }
    if (line.counted) totals = totals.map((total, side) => total + line.penalties[side]);
    return line;
  });
  const sidesWith = (test) => totals.flatMap((total, side) => (test(total) ? [side] : []));
  const goats = sidesWith((total) => total >= rules.target);
  const winners = sidesWith(
    (total) => goats.length && total < rules.target && total === Math.min(...totals),
  );
  return { lines, totals, goats, winners, doubled: doubled && !goats.length };
}
