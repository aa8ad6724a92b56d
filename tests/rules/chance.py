"""Random tables, rules and deals, from a generator that the test seeds."""

from itertools import pairwise

from referee.rules import PACK, Deal, HouseRules, Pile, Table, card_points
from referee.rules.house import ALLOWED, Rising


def tables():
    return [Table(players) for players in range(2, 10)] + [Table(n, teams=True) for n in (4, 6, 8)]


def random_rules(chance):
    return HouseRules(**{name: random_value(chance, allowed) for name, allowed in ALLOWED.items()})


def random_value(chance, allowed):
    if isinstance(allowed, Rising):
        return tuple(sorted(chance.choices(allowed.each[:8], k=allowed.length)))
    return chance.choice(allowed)


def random_deal(chance, table):
    """Every way of entering piles, with ties and empty piles far likelier than in life."""
    owners = chance.choice([table.sides, table.players])
    if chance.random() < 0.2:
        return Deal(tuple(Pile(points=points) for points in [60, 60, *[0] * (owners - 2)]))
    pack = chance.sample(PACK, len(PACK))
    left_over, pack = pack[: table.left_over], pack[table.left_over :]
    cuts = [0, *sorted(chance.choices(range(0, len(pack) + 1, 4), k=owners - 1)), len(pack)]
    held = [pack[start:end] for start, end in pairwise(cuts)] + [left_over] * bool(left_over)
    piles = [
        Pile(cards=tuple(cards))
        if chance.random() < 0.5
        else Pile(points=card_points(cards), took_trick=chance.random() < 0.5)
        for cards in held
    ]
    if chance.random() < 0.6:
        piles[chance.randrange(len(piles))] = Pile(rest=True)
    return Deal(tuple(piles[:owners]), piles[-1] if left_over else None)
