"""Random runs of everything that can happen in a match, mistakes included."""

from dataclasses import replace

from referee.rules import (
    PACK,
    Concession,
    Deal,
    End,
    Fine,
    Foul,
    Miscount,
    Mismatch,
    PenaltyDeal,
    Pile,
    Play,
    Substitute,
    Suit,
    card_points,
)
from referee.rules.actions import (
    AddLine,
    AddPlay,
    ChangeSetup,
    CorrectLine,
    DealAgain,
    InsertLine,
    NotAllowed,
    NoteSeating,
    NoteTrump,
    PutBack,
    RemoveLine,
    SetAbandoned,
    SetRefereeing,
    SetVoided,
    UndoPlay,
    apply,
    check_ending,
)
from referee.rules.match import Dealt, MatchState, Seating
from tests.rules.chance import random_deal, random_rules, tables
from tests.rules.dealer import Dealer

REFUSALS = (NotAllowed, Miscount, Mismatch, Foul)


def spoil(chance, deal):
    """The deal with one or two things wrong with it, most likely."""
    piles, left_over = list(deal.piles), deal.left_over
    if chance.random() < 0.3:
        left_over = Pile(points=chance.choice([7, 45]))
        return Deal((Pile(rest=True), *[Pile(points=0)] * (len(piles) - 1)), left_over)
    for _fault in range(chance.choice([1, 2])):
        wrong = chance.choice(
            [Pile(rest=True), Pile(points=1), Pile(points=45), Pile(cards=(PACK[0], PACK[0]))]
        )
        place = chance.randrange(len(piles) + 2)
        if place > len(piles):
            left_over = wrong
        else:
            piles[place : place + 1] = [wrong]
    return Deal(tuple(piles), left_over)


def random_entry(chance, table):
    side = chance.randrange(table.sides + 1)
    deal = random_deal(chance, table)
    others = [Fine(side, chance.randint(1, 5), "note"), Concession(side), spoil(chance, deal)]
    sides = chance.choice([table.sides] * 5 + [3])
    others.append(PenaltyDeal((2, *chance.choices([0, 2, 4], k=sides - 1))))
    others += [End(), Substitute(chance.randrange(table.players + 1), "Zoya")]
    return chance.choices([deal, *others], [10, 2, 1, 5, 4, 0.5, 1])[0]


def refereed_deal(chance, state, line_id):
    """A deal followed part of the way or to its end, with some fouls, and then counted."""
    trump, table = chance.choice(list(Suit)), state.table
    leader = state.first_leader(state.in_play.dealer)
    dealt = Dealer(chance, table, state.rules, trump, leader)
    yield from (NoteTrump(trump), SetRefereeing(True))
    whole = chance.random() < 0.4
    for move in dealt.moves if whole else dealt.moves[:3]:
        if chance.random() < 0.1:
            cards = tuple(chance.sample(PACK, chance.choice([len(move.play), 5])))
            yield AddPlay(chance.choice([move.seat, 8]), chance.choice([Play(cards), Play(down=5)]))
        if not move.to_beat and chance.random() < 0.3:
            bad_leads = [Play((PACK[0], PACK[-1])), Play(PACK[:5]), Play(down=1)]
            yield AddPlay(move.seat, chance.choice(bad_leads))
        yield AddPlay(move.seat, move.play)
    if whole:
        yield AddPlay(0, Play(down=1))
        left_over = Pile(cards=tuple(dealt.stock)) if dealt.stock else None
        by_points = [Pile(points=card_points(pile)) for pile in dealt.piles]
        by_cards = [Pile(cards=tuple(pile)) for pile in dealt.piles]
        seen = {card for move in dealt.moves for card in move.play.cards}
        greedy = [Pile(cards=tuple(card for card in PACK if card not in {*seen, *dealt.stock}))]
        greedy += [Pile(rest=True), *[Pile(points=0)] * (table.sides - 2)]
        for piles in (chance.choice([by_points[::-1], by_cards[::-1], greedy]), by_points):
            yield AddLine(f"{line_id}-{piles is by_points}", Deal(tuple(piles), left_over))


def random_actions(chance, state, line_id):
    ids = ["unknown", *(line.id for line in state.all_lines)]
    some, last = chance.choice(ids), ["unknown", *(line.id for line in state.lines)][-1]
    trump, entry = chance.choice([None, *Suit]), random_entry(chance, state.table)
    table = chance.choice([state.table, chance.choice(tables())])
    rules = replace(random_rules(chance), tie=state.rules.tie)
    if chance.random() < 0.05:
        return [RemoveLine(last), ChangeSetup(chance.choice(tables()), rules), PutBack(last)]
    weights = {
        AddLine(line_id, entry, trump): 10,
        InsertLine(line_id, entry, trump, chance.choice([None, 1]), chance.choice([None, some])): 2,
        NoteTrump(trump): 4,
        CorrectLine(chance.choice([some, last]), entry, trump, chance.choice([None, None, 1])): 3,
        RemoveLine(last, undo=True): 3,
        RemoveLine(chance.choice([some, last])): 2,
        PutBack(chance.choice([some, ids[-1]])): 4,
        ChangeSetup(table, rules, chance.choice([None, 1])): 2,
        NoteSeating(some, Seating(("Anna", "Boris"), 1, (1, 0))): 1,
        SetAbandoned(chance.random() < 0.2): 1,
        SetVoided(chance.random() < 0.1): 1,
        SetRefereeing(chance.random() < 0.6): 2,
        UndoPlay(): 1,
        DealAgain(chance.random() < 0.6): 2,
        None: 2,
    }
    (action,) = chance.choices(list(weights), list(weights.values()))
    return [action] if action else list(refereed_deal(chance, state, line_id))


def history(chance, table, length=25):
    """Each step of a match: the state, an action, and the next state or what refused it."""
    state = MatchState(table, random_rules(chance), Dealt(chance.randrange(table.players)))
    for number in range(length):
        for action in random_actions(chance, state, f"l{number}"):
            try:
                after = apply(state, action)
                check_ending(state, after)
            except REFUSALS as refusal:
                yield state, action, refusal
            else:
                yield state, action, after
                state = after
