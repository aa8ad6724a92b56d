"""Plays whole deals with real hands. It has its own plain reading of the rules, to check ours."""

from dataclasses import dataclass
from itertools import combinations, permutations

from referee.rules import PACK, Card, Play

ORDER = ["6", "7", "8", "9", "J", "Q", "K", "10", "A"]
SIX = Card.parse("6S")


@dataclass
class Move:
    seat: int
    play: Play
    due: int | None
    to_beat: tuple
    hand: int
    stock: int


class Dealer:
    def __init__(self, chance, table, rules, trump, leader):
        self.chance, self.table, self.rules, self.trump = chance, table, rules, trump
        self.stock = chance.sample(PACK, len(PACK))
        self.hands = [[self.stock.pop() for _ in range(4)] for _ in range(table.players)]
        self.piles = [[] for _ in range(table.sides)]
        self.moves = []
        self.drawn = []
        while self.hands[0]:
            leader = self._trick(leader)

    def wild(self, card):
        return self.rules.six_of_spades and card == SIX

    def one_suit(self, cards):
        return len({card.suit for card in cards if not self.wild(card)}) <= 1

    def falls(self, target, card):
        if self.wild(card) or self.wild(target):
            return self.wild(card)
        if card.suit == target.suit:
            return ORDER.index(card.rank) > ORDER.index(target.rank)
        return card.suit == self.trump

    def beats(self, reply, play):
        return any(all(map(self.falls, play, order)) for order in permutations(reply))

    def is_hammer(self, cards):
        if len(cards) != 4 or not self.one_suit(cards) or self.rules.out_of_turn == "never":
            return False
        trumps = all(card.suit == self.trump or self.wild(card) for card in cards)
        return trumps or self.rules.out_of_turn == "any_hammer"

    def _trick(self, due):
        players, size, stock = self.table.players, len(self.hands[0]), len(self.stock)
        hammers = [seat for seat in range(players) if self.is_hammer(self.hands[seat])]
        if hammers:
            leader = self.chance.choice(hammers)
            best = tuple(self.hands[leader])
        else:
            leader = self.chance.randrange(players) if due is None else due
            leads = (lead for n in range(1, 5) for lead in combinations(self.hands[leader], n))
            best = self.chance.choice([lead for lead in leads if self.one_suit(lead)])
        taker, won = leader, []
        for seat in self._round_from(leader):
            cards, play = best, Play(best)
            if seat != leader:
                cards = tuple(self.chance.sample(self.hands[seat], len(best)))
                play = Play(cards) if self.beats(cards, best) else Play(down=len(cards))
            leading = seat == leader
            self.moves.append(
                Move(seat, play, due if leading else seat, () if leading else best, size, stock)
            )
            if play.cards:
                taker, best = seat, cards
            self.hands[seat] = [card for card in self.hands[seat] if card not in cards]
            won += cards
        self.piles[self.table.side_of(taker)] += won
        self.drawn.append([])
        while len(self.hands[0]) < 4 and len(self.stock) >= players:
            for seat in self._round_from(taker):
                self.hands[seat].append(self.stock.pop())
                self.drawn[-1].append(seat)
        return taker

    def _round_from(self, seat):
        return [(seat + step) % self.table.players for step in range(self.table.players)]
