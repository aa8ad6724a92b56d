"""From card points to penalties."""

from referee.rules.counting import Count
from referee.rules.house import HouseRules

FREE_POINTS = 60


def free_sides(counted: Count, rules: HouseRules) -> tuple[int, ...]:
    """The sides that go free. More than one makes the deal a tie."""
    enough = max(counted.points) if rules.free == "top" else FREE_POINTS
    return tuple(side for side, points in enumerate(counted.points) if points >= enough)


def penalties(counted: Count, rules: HouseRules) -> tuple[int, ...]:
    """What each side pays, before any doubling."""
    free = free_sides(counted, rules)
    least, middle, most = rules.scale

    def pays(side: int) -> int:
        points = counted.points[side]
        if side in free:
            return least if len(free) > 1 and rules.tie == "both_pay" else 0
        if points >= rules.safe_points:
            return least
        if points or (rules.six_for == "no_tricks" and counted.took_trick[side]):
            return middle
        return most

    return tuple(pays(side) for side in range(len(counted.points)))
