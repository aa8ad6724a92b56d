"""Finding players, and adding new ones."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, func, select

from referee.league.club import limits
from referee.league.club.names import clean_name, name_key, printable
from referee.store.columns import NEVER, new_id
from referee.store.database import db
from referee.store.models import League, Match, Player, Seat, Spelling
from referee.text.languages import _
from referee.text.refusals import Invalid, NotFound
from referee.text.sorting import alphabetical

_RECENT_MATCHES = 100


class Named(NamedTuple):
    id: str
    name: str


def players_named(league: League, names: Sequence[str], wake: bool = True) -> list[Player]:
    """The player of each name, added if new. The league must be locked.

    With `wake`, archived ones are offered for new matches again.
    """
    cleaned = [clean_name(name) for name in names]
    known = players_called(league, cleaned)
    if newcomers := set(map(name_key, cleaned)) - known.keys():
        check_room(league, len(newcomers))
    seated: list[Player] = []
    for name in cleaned:
        key = name_key(name)
        if key not in known:
            known[key] = add_player(league, name)
        if known[key] in seated:
            raise Invalid(_("%(name)s is seated twice.", name=known[key].name))
        known[key].archived = known[key].archived and not wake
        seated.append(known[key])
    return seated


def add_player(league: League, name: str, import_id: str | None = None) -> Player:
    player = Player(id=new_id(), league_id=league.id, name=name, import_id=import_id)
    db.session.add(Spelling(league_id=league.id, key=name_key(name), player=player))
    return player


def check_room(league: League, newcomers: int) -> None:
    present = db.session.scalar(select(func.count()).where(Player.league_id == league.id)) or 0
    check_count(present + newcomers)


def check_count(count: int) -> None:
    if count > limits.PLAYERS:
        message = _("A league can have at most %(limit)s players.", limit=limits.PLAYERS)
        raise Invalid(message, "limit")


def active_players(league: League) -> list[Named]:
    """The players who are not archived, the most recently seated first."""
    recent = (
        select(Match.id, Match.started_at)
        .where(Match.league_id == league.id)
        .order_by(Match.started_at.desc())
        .limit(_RECENT_MATCHES)
        .subquery()
    )
    seen = (
        select(Seat.player_id, func.max(recent.c.started_at).label("at"))
        .join(recent, recent.c.id == Seat.match_id)
        .group_by(Seat.player_id)
        .subquery()
    )
    rows = db.session.execute(
        select(Player.id, Player.name, seen.c.at)
        .outerjoin(seen, seen.c.player_id == Player.id)
        .where(Player.league_id == league.id, ~Player.archived)
    ).all()
    by_name = sorted(rows, key=lambda row: alphabetical(row[1]))
    by_time = sorted(by_name, key=lambda row: row[2] or NEVER, reverse=True)
    return [Named(own, name) for own, name, _at in by_time]


def find_player(league: League, player_id: str) -> Player:
    player = db.session.get(Player, player_id)
    if player is None or player.league_id != league.id:
        raise NotFound(_("There is no such player."))
    return player


def player_called(league: League, name: str) -> Player | None:
    spelling = db.session.get(Spelling, (league.id, name_key(name)))
    return spelling.player if spelling else None


def spellings_in(league: League) -> dict[str, str]:
    """The player's id for each name's key."""
    rows = db.session.execute(
        select(Spelling.key, Spelling.player_id).where(Spelling.league_id == league.id)
    )
    return {row.key: row.player_id for row in rows}


def other_names(player: Player) -> list[str]:
    """The old and merged names that still find a player, as their keys: in lower case."""
    keys = db.session.scalars(select(Spelling.key).where(Spelling.player_id == player.id))
    return sorted((key for key in keys if key != name_key(player.name)), key=alphabetical)


def ids_matching(league: League, key: str) -> Select[str]:
    return select(Spelling.player_id).where(
        Spelling.league_id == league.id, Spelling.key.contains(key, autoescape=True)
    )


def search_players(league: League, text: str = "") -> list[Player]:
    found = db.session.scalars(
        select(Player).where(Player.id.in_(ids_matching(league, name_key(text))), ~_unlisted())
    )
    return sorted(found, key=lambda player: (player.archived, alphabetical(player.name)))


def is_unlisted(player: Player) -> bool:
    return bool(db.session.scalar(select(Player.id).where(Player.id == player.id, _unlisted())))


def _unlisted() -> ColumnElement[bool]:
    """An archived player whose matches are all void is kept only to fill their seats."""
    seats = select(Seat.seat).join(Match).where(Seat.player_id == Player.id)
    return Player.archived & seats.exists() & ~seats.where(~Match.voided).exists()


def names_in(league: League) -> dict[str, str]:
    rows = db.session.execute(select(Player.id, Player.name).where(Player.league_id == league.id))
    return {row.id: row.name for row in rows}


def players_called(league: League, names: Iterable[str]) -> dict[str, Player]:
    """The player for the key of each of these names that the league knows."""
    rows = db.session.execute(
        select(Spelling.key, Player)
        .join(Spelling.player)
        .where(Spelling.league_id == league.id, Spelling.key.in_([*map(name_key, names)]))
    )
    return dict(rows.all())


def ids_of(league: League, names: Iterable[str]) -> dict[str, str]:
    return {key: player.id for key, player in players_called(league, names).items()}


def match_count(player: Player, void: bool = True) -> int:
    """How many matches a player has sat in, with or without the void ones."""
    seats = select(func.count()).select_from(Seat).where(Seat.player_id == player.id)
    return db.session.scalar(seats if void else seats.join(Match).where(~Match.voided)) or 0


def add_spelling(league: League, name: str, known_name: str) -> None:
    """Teaches a locked league that a new name means a player whom it knows."""
    player = player_called(league, known_name)
    if player is None:
        raise Invalid(_("Nobody here is called “%(name)s”.", name=printable(known_name)))
    if player_called(league, name) is None:
        db.session.add(Spelling(league_id=league.id, key=name_key(clean_name(name)), player=player))
