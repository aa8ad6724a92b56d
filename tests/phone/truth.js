// What was really played, and how a sheet compares with it.
//
// A line is `{penalties, points, fine}` with the sides in the order in which the table sat down, so
// it reads the same whatever a phone's seats are. A true line may have a `typo`, as someone entered it.

/** True if a line on a sheet could be this one. One entered as penalties alone has no points. */
export const same = (line, other) =>
  Boolean(line && other) &&
  !line.fine === !other.fine &&
  `${line.penalties}` === `${other.penalties}` &&
  (!line.points || !other.points || `${line.points}` === `${other.points}`);

export const inWords = (lines) =>
  `[${lines.map(({ fine, points, penalties }) => (fine ? "fine " : "") + (points?.join(":") ?? `+${penalties.join("+")}`)).join(", ")}]`;

/** 2 for the true line, 1 for its typo, and 0 for anything else. */
const worth = (line, truth) => (same(line, truth) ? 2 : Number(same(line, truth?.typo)));

/** How near a sheet is to the truth: more for each line, and nothing if one was never played. */
export function nearness(lines, truth) {
  const each = lines.map((line, at) => worth(line, truth[at]));
  return each.includes(0) ? -1 : each.reduce((sum, own) => sum + 100 + own, 0);
}

/** The sheet nearest to the truth that takes its lines from these two, in their orders. */
export function bestSheet(ours, theirs, truth) {
  const known = new Map();
  function from(at, nextOurs, nextTheirs) {
    const key = `${at} ${nextOurs} ${nextTheirs}`;
    if (known.has(key)) return known.get(key);
    const ways = [[]];
    for (const [lines, next, skip] of [
      [theirs, nextTheirs, (to) => from(to, nextOurs, nextTheirs + 1)],
      [ours, nextOurs, (to) => from(to, nextOurs + 1, nextTheirs)],
    ]) {
      if (next >= lines.length) continue;
      if (worth(lines[next], truth[at])) ways.push([lines[next], ...skip(at + 1)]);
      ways.push(skip(at));
    }
    const rest = truth.slice(at);
    known.set(
      key,
      ways.reduce((best, way) => (nearness(way, rest) > nearness(best, rest) ? way : best)),
    );
    return known.get(key);
  }
  return from(0, 0, 0);
}
