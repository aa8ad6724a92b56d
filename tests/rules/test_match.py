import random
from dataclasses import replace
from functools import reduce

import pytest

from referee.rules import (
    CLUBS,
    HEARTS,
    SPADES,
    Concession,
    Deal,
    Fine,
    Pile,
    Play,
    Suit,
    Table,
    cards,
)
from referee.rules.actions import (
    AddLine,
    AddPlay,
    CorrectLine,
    NotAllowed,
    NoteTrump,
    PutBack,
    RemoveLine,
    SetAbandoned,
    SetRefereeing,
    apply,
)
from referee.rules.match import Dealt, MatchState
from referee.rules.refereeing import Tricks
from tests.rules.chance import tables
from tests.rules.histories import history

NEW = MatchState(Table(4, teams=True))


def deal(points):
    return Deal((Pile(points=points), Pile(rest=True)))


def after(*actions, state=NEW):
    return reduce(apply, actions, state)


@pytest.fixture(scope="module")
def states():
    chance = random.Random(0)
    steps = (step for table in tables() * 3 for step in history(chance, table))
    return [state for _before, _action, state in steps if isinstance(state, MatchState)]


def test_a_deal_takes_the_trump_and_moves_the_dealer_and_a_fine_does_neither():
    state = after(NoteTrump(HEARTS), AddLine("f", Fine(0, 3)))
    assert state.in_play == Dealt(0, HEARTS)
    state = after(AddLine("d", deal(70)), state=state)
    assert (state.lines[1].dealt, state.in_play) == (Dealt(0, HEARTS), Dealt(1))


@pytest.mark.parametrize("undo", [True, False])
def test_without_its_last_deal_a_match_is_back_at_it_even_while_the_next_is_refereed(undo):
    second = after(
        AddLine("d", deal(70), CLUBS),
        *(NoteTrump(HEARTS), SetRefereeing(True), AddPlay(1, Play(cards("KC 9C")))),
    )
    first = after(RemoveLine("d", undo), state=second)
    assert (first.lines, first.in_play, first.followed) == ((), Dealt(0, CLUBS), None)
    assert after(PutBack("d"), state=first) == second


def test_put_back_keeps_a_different_trump_noted_meanwhile():
    state = after(AddLine("d", deal(70), CLUBS), RemoveLine("d"), NoteTrump(SPADES), PutBack("d"))
    assert state.in_play == Dealt(1, SPADES)


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_two_undone_deals_are_put_back_in_either_order(order):
    third = after(AddLine("a", deal(70), CLUBS), AddLine("b", deal(20), HEARTS), NoteTrump(SPADES))
    undone = after(RemoveLine("b", undo=True), RemoveLine("a", undo=True), state=third)
    assert after(*map(PutBack, order), state=undone) == third


def test_the_outcome_says_why_the_match_ended():
    begun = after(AddLine("a", deal(120)))
    assert begun.sheet.outcome.ended_by is None
    assert after(AddLine("b", deal(120)), state=begun).sheet.outcome.ended_by == "target"
    conceded = after(AddLine("c", Concession(1)), CorrectLine("a", deal(70)), state=begun)
    assert (conceded.sheet.outcome.ended_by, conceded.sheet.outcome.totals) == (
        "concession",
        (0, 12),
    )


def test_an_abandoned_match_takes_no_line_until_a_correction_finishes_it():
    state = after(AddLine("a", deal(120)), AddLine("b", deal(70)), SetAbandoned(True))
    with pytest.raises(NotAllowed, match="match_over"):
        apply(state, AddLine("c", deal(70)))
    finished = apply(state, CorrectLine("b", deal(120)))
    assert (finished.status, finished.abandoned) == ("finished", False)


def test_put_back_reverses_any_undo(states):
    tried = [state for state in states if state.lines]
    assert len(tried) > 500
    for state in tried:
        last = state.lines[-1].id
        back = after(RemoveLine(last, undo=True), PutBack(last), state=state)
        assert replace(back, abandoned=state.abandoned) == state


def test_a_refereed_deal_always_agrees_with_its_match(states):
    refereed = [state for state in states if state.followed]
    assert len(refereed) > 200
    for state in refereed:
        deal, leader = state.followed, state.first_leader(state.in_play.dealer)
        assert (deal.trump, deal.rules, deal.first_leader) == (
            state.in_play.trump,
            state.rules,
            leader,
        )


def test_no_trump_is_refused_and_going_back_to_the_old_one_returns_every_play(states):
    dropped = 0
    for state in [state for state in states if state.followed][::5]:
        tricks = state.in_play.tricks
        for trump in Suit:
            there = after(NoteTrump(trump), SetRefereeing(True), state=state)
            kept = there.in_play.tricks
            assert Tricks.from_dict(kept.as_dict()) == kept
            back = after(NoteTrump(tricks.start.trump), SetRefereeing(True), state=there)
            assert back.in_play.tricks.plays[: len(tricks.plays)] == tricks.plays
            dropped += len(kept.plays) < len(tricks.plays)
    assert dropped > 20
