"""How many sit at the table, and on which side."""

from dataclasses import dataclass

from referee.rules.house import HouseRules
from referee.rules.pack import PACK

MIN_PLAYERS, MAX_PLAYERS = 2, 9
TEAM_TABLES = (4, 6, 8)
HAND = 4


@dataclass(frozen=True, slots=True)
class Table:
    """The seats and sides, from 0 and clockwise. In teams, side 0 holds the even seats."""

    players: int
    teams: bool = False

    def __post_init__(self) -> None:
        if not MIN_PLAYERS <= self.players <= MAX_PLAYERS:
            raise ValueError("a table seats 2 to 9 players")
        if self.teams and self.players not in TEAM_TABLES:
            raise ValueError("teams need 4, 6 or 8 players")

    @property
    def sides(self) -> int:
        return 2 if self.teams else self.players

    @property
    def cards_each(self) -> int:
        return len(PACK) // self.players

    @property
    def left_over(self) -> int:
        """The cards that cannot go round."""
        return len(PACK) % self.players

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def left_of(self, seat: int, places: int = 1) -> int:
        return (seat + places) % self.players

    def first_leader(self, dealer: int, rules: HouseRules) -> int | None:
        """The seat that leads a deal's first trick, or None where the dealer does not decide it."""
        if rules.first_lead in ("agreed", "last_taker"):
            return None
        return dealer if rules.first_lead == "dealer" else self.left_of(dealer)
