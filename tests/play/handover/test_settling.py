"""Phones that disagree at random, against the merge alone: every clash can be settled."""

from dataclasses import replace
from itertools import count
from random import Random

from referee.league.play.handover.merging import StoredMatch, merge
from referee.league.play.handover.sent import Clash, SentMatch, SheetLine
from referee.rules import Fine, HouseRules, PenaltyDeal, Table
from referee.rules.match import MatchState
from referee.rules.sheet import is_deal

DEALS = [PenaltyDeal((0, 2)), PenaltyDeal((2, 0))]
FINES = [Fine(0, 1), Fine(1, 1)]


def sheet_of(stored):
    return tuple(SheetLine(line.id, line.entry) for line in stored.state.lines)


def entries(sheet):
    """The deals in order, then the fines: one that both sides entered keeps the server's place."""
    return sorted((line.entry for line in sheet), key=lambda own: -1 if is_deal(own) else own.side)


def edited(sent, chance, new_id):
    """The match after one tap at the table."""
    lines, roll = list(sent.lines), chance.random()
    if roll < 0.55 or not lines:
        return replace(sent, lines=(*lines, SheetLine(new_id, chance.choice(DEALS * 3 + FINES))))
    at = -1 if roll < 0.75 else chance.randrange(len(lines))
    line = lines[at]
    if roll < 0.85:
        removed = (line.id,) if line is not lines[-1] else ()
        del lines[at]
        sent = replace(sent, undone=(*sent.undone, line.id), removed=sent.removed + removed)
    else:
        lines[at] = replace(line, entry=chance.choice(DEALS if is_deal(line.entry) else FINES))
    return replace(sent, lines=tuple(lines))


def play(seed):
    """Returns how many clashes were settled."""
    chance, numbers, clashes = Random(seed), count(1), 0
    stored = StoredMatch(MatchState(Table(2), HouseRules(target=60)), ("a", "b"))
    phones = [SentMatch("m", (), seen=(), phone=name) for name in "abc"]
    for _step in range(40):
        at = chance.randrange(len(phones))
        sent = phones[at] = edited(phones[at], chance, f"n{next(numbers)}")
        if chance.random() < 0.5:
            continue
        sent, theirs = replace(sent, serial=next(numbers)), sheet_of(stored)
        try:
            stored, _actions = merge(stored, sent)
            unrivalled = theirs == sent.seen
        except Clash:
            ours = tuple({line.id for line in sent.lines} - {line.id for line in theirs})
            sent = replace(sent, seen=theirs, put_back=ours, undone=(), removed=())
            stored, _actions = merge(stored, sent)
            unrivalled, clashes = True, clashes + 1
        if unrivalled:
            assert entries(sheet_of(stored)) == entries(sent.lines), (seed, sent)
        # A phone that was tapped before the answer came goes on from what it sent.
        seen = sent.lines if chance.random() < 0.4 else sheet_of(stored)
        phones[at] = SentMatch("m", seen, seen=seen, phone=sent.phone)
    return clashes


def test_a_sheet_sent_with_the_servers_as_seen_is_the_one_that_is_stored():
    assert sum(map(play, range(40))) > 40
