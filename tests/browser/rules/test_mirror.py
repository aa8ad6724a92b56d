"""The browser's copy of the scoring gives what Python gives."""

import random

from referee.rules import Deal, Miscount, count, score_sheet
from referee.web.support.assets import asset
from tests.rules.chance import random_deal, random_rules, tables

SCORE = """async ([address, matches]) => {
  const { scoreSheet } = await import(address);
  return matches.map((match) => scoreSheet(match, match.lines));
}"""
COUNT = """async ([address, deals]) => {
  const { count } = await import(address);
  return deals.map((each) => count(...each)).map((found) => found.miscount ?? found.points);
}"""


def test_sheets_agree(sit, match):
    chance = random.Random(1)
    asked, expected = [], []
    for table in tables() * 25:
        rules = random_rules(chance)
        deals = [random_deal(chance, table) for _ in range(6)]
        sheet = score_sheet(deals, table, rules)
        lines = [{"kind": "deal", **deal.as_dict()} for deal in deals]
        seats, sides = [0] * table.players, [0] * table.sides
        asked.append({"seats": seats, "sides": sides, "rules": rules.as_dict(), "lines": lines})
        scored = [
            line
            | {"points": [*own.points], "penalties": [*own.penalties]}
            | {"doubled": own.doubled, "counted": own.counted}
            for line, own in zip(lines, sheet.lines, strict=True)
        ]
        end = {name: [*getattr(sheet.outcome, name)] for name in ("totals", "goats", "winners")}
        expected.append({"lines": scored, "doubled": sheet.next_doubled, **end})
    assert sit(match).evaluate(SCORE, [asset("rules/scoring.js"), asked]) == expected


def test_miscounts_agree(sit, match):
    chance = random.Random(2)
    asked, expected = [], []
    for table in tables() * 40:
        content = random_deal(chance, table).as_dict()
        spoilt = chance.choice([*content["piles"], content.get("left_over", {})])
        if "points" in spoilt:
            spoilt["points"] = chance.choice([1, 12, 45, spoilt["points"] + 1])
        asked.append([content, table.players, table.sides])
        try:
            expected.append([*count(Deal.from_dict(content), table).points])
        except Miscount as miscount:
            expected.append(miscount.reason)
    assert {"wrong_sum", "pile_of_one"} <= {each for each in expected if isinstance(each, str)}
    assert sit(match).evaluate(COUNT, [asset("rules/scoring.js"), asked]) == expected
