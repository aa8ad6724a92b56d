"""static/rules gives what referee/rules gives, on cases that Python generates."""

import random
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import get_args

from referee import rules
from referee.rules import (
    PACK,
    Card,
    Pile,
    Play,
    Suit,
    judge,
    suggest_discard,
    suggest_lead,
    ways_to_beat,
)
from referee.rules.actions import NotAllowedReason
from referee.rules.advice import cannot_be_beaten
from referee.rules.counting import MiscountReason
from referee.rules.match import MatchState
from referee.rules.reconciling import MismatchReason
from referee.rules.sheet import EndedBy
from referee.rules.trick import Reason, may_lead_out_of_turn
from referee.settings import ASSETS
from referee.text.verdicts import explain
from tests.lengths import short_and_long
from tests.rules.chance import random_rules, tables
from tests.rules.histories import history

PLAY = """async (folder, cases) => {
  const { apply, checkEnding, followed } = await import(`${folder}rules/actions.js`);
  const { sheet, status } = await import(`${folder}rules/match.js`);
  const { hand, turn } = await import(`${folder}rules/following.js`);
  return cases.map(([state, actions]) => actions.map((action) => {
    try {
      const next = apply(state, action);
      checkEnding(state, next);
      state = next;
    } catch (error) {
      if (!error.reason) throw error;
      return { ...error };
    }
    const deal = followed(state);
    return [state, sheet(state), status(state), deal && [turn(deal), hand(deal)]];
  }));
}"""
JUDGE = """async (folder, cases) => {
  const { judge, mayLeadOutOfTurn } = await import(`${folder}rules/trick.js`);
  const { cannotBeBeaten, suggestDiscard, suggestLead, waysToBeat } =
    await import(`${folder}rules/advice.js`);
  return cases.map(([plays, hand, trump, rules, flag]) => [
    judge(plays, trump, rules, { fromLead: flag }),
    waysToBeat(hand, plays[0].cards ?? [], trump, rules),
    suggestDiscard(hand, 2, trump, rules, flag),
    suggestLead(hand, trump, rules),
    cannotBeBeaten(hand, trump, rules),
    mayLeadOutOfTurn(hand, trump, rules),
  ]);
}"""
WORD = """async (folder, cases) => {
  const { explainVerdict } = await import(`${folder}screens/play/referee/verdicts.js`);
  // A card's name is made from its face, which has a line break.
  globalThis.document = { createElement: () => ({ append() {} }) };
  return cases.map((asked) => explainVerdict(...asked));
}"""


def plain(value):
    """A value of the rules as the scripts hold it."""
    if isinstance(value, Card | Suit):
        return str(value)
    if isinstance(value, Pile | Play):
        return value.as_dict()
    if hasattr(value, "kind"):
        return {"kind": value.kind, **value.as_dict()}
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    return list(map(plain, value)) if isinstance(value, tuple | list) else value


def answer(result):
    if isinstance(result, MatchState):
        deal = result.followed
        return plain([result, result.sheet, result.status, deal and [deal.turn, deal.hand]])
    facts = {name: plain(value) for name, value in vars(result).items()}
    if "face_down" in facts:
        return {"reason": result.reason, "side": result.side}
    return {"reason": str(result), **facts}


def test_every_module_has_its_twin():
    python = {path.stem for path in Path(rules.__file__).parent.glob("[a-z]*.py")}
    # The browser is given the house rules complete, so it needs no declaration of them.
    assert {path.stem for path in (ASSETS / "static/rules").glob("*.js")} == python - {"house"}


@short_and_long("rounds", 2, 8)
def test_whole_matches_agree_step_by_step(run, rounds):
    chance = random.Random(1)
    matches = [list(history(chance, table)) for table in tables() * rounds]
    asked = [
        [plain(steps[0][0]), [{"type": type(act).__name__, **plain(act)} for _, act, _ in steps]]
        for steps in matches
    ]
    expected = [[answer(result) for _state, _action, result in steps] for steps in matches]
    for (_start, actions), found, wanted in zip(asked, run(PLAY, asked), expected, strict=True):
        for action, own, right in zip(actions, found, wanted, strict=True):
            assert own == right, action

    answers = [each for steps in expected for each in steps]
    kinds = (NotAllowedReason, MiscountReason, MismatchReason, Reason)
    met = {each["reason"] for each in answers if isinstance(each, dict)}
    assert all(met & set(get_args(kind)) for kind in kinds)
    if rounds < 8:
        return
    # Only the long run meets the rarest cases.
    assert met == {reason for kind in kinds for reason in get_args(kind)}
    sheets = [each[1] for each in answers if isinstance(each, list)]
    assert any(sheet["next_doubled"] for sheet in sheets)
    assert {sheet["outcome"]["ended_by"] for sheet in sheets} == {None, *get_args(EndedBy)}


def test_verdicts_and_advice_agree(run):
    chance = random.Random(2)
    asked, expected = [], []
    for _case in range(1500):
        size, trump, house = chance.randint(1, 4), chance.choice(list(Suit)), random_rules(chance)
        pack = chance.sample(PACK, len(PACK))
        if chance.random() < 0.2:
            # High cards last, so that hands are often combinations.
            pack.sort(key=lambda card: card.points + 12 * chance.random())
        plays = [Play(tuple(pack[at * 4 : at * 4 + size])) for at in range(chance.randint(1, 3))]
        plays.insert(chance.randrange(30), Play(down=size))
        hand, flag = pack[-4:], chance.random() < 0.3
        asked.append(plain([plays, hand, trump, house, flag]))
        lead = plays[0].cards
        expected.append(
            [
                plain(judge(plays, trump, house, from_lead=flag)),
                plain(ways_to_beat(hand, lead, trump, house)) if lead else [[]],
                plain(suggest_discard(hand, 2, trump, house, to_partner=flag)),
                plain(suggest_lead(hand, trump, house)),
                cannot_be_beaten(hand, trump, house),
                may_lead_out_of_turn(hand, trump, house),
            ]
        )
    assert run(JUDGE, asked) == expected


def test_a_verdict_has_the_same_words_on_the_phone(run):
    chance = random.Random(3)
    asked, expected = [], []
    for _case in range(500):
        trump, house = chance.choice(list(Suit)), random_rules(chance)
        plays = [Play(tuple(chance.sample(PACK, chance.choice([1, 1, 2])))) for _ in range(2)]
        verdict = judge(plays, trump, house)
        shown = chance.choice([trump, None])
        asked.append(plain([verdict, "Anna", shown, house]))
        ruling = explain(verdict, ["Anna"] * 2, shown, house)
        expected.append([ruling.headline, *ruling.reasons])
    assert run(WORD, asked) == expected
