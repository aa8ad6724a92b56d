"""Finding players by name, and adding the new ones."""

from collections.abc import Sequence

from sqlalchemy import func, select

from referee.league.club import limits
from referee.league.club.history import record
from referee.league.club.names import clean_name, name_key
from referee.store.columns import new_id
from referee.store.database import db, writing
from referee.store.models import League, Match, Player, Seat, Spelling
from referee.text.languages import _
from referee.text.refusals import Invalid

_RECENT_MATCHES = 100


def players_named(league: League, names: Sequence[str]) -> list[Player]:
    """One player a name, added if new. Under the league's lock."""
    cleaned = [clean_name(name) for name in names]
    wanted = select(Spelling).where(
        Spelling.league_id == league.id, Spelling.key.in_(map(name_key, cleaned))
    )
    known = {spelling.key: spelling.player for spelling in db.session.scalars(wanted)}
    seated: list[Player] = []
    for name in cleaned:
        key = name_key(name)
        if key not in known:
            check_room(league, 1)
            known[key] = add_player(league, name)
        if known[key] in seated:
            raise Invalid(_("%(name)s is seated twice.", name=known[key].name))
        known[key].archived = False
        seated.append(known[key])
    return seated


def welcome(league: League, names: Sequence[str], who: str = "") -> list[Player]:
    """For those who are here but not yet seated."""
    with writing(league.id) as league:
        found = players_named(league, names)
        record(league, "players_added", who, after={"players": [player.name for player in found]})
        return found


def add_player(league: League, name: str, import_id: str | None = None) -> Player:
    player = Player(id=new_id(), league_id=league.id, name=name, import_id=import_id)
    db.session.add(Spelling(league_id=league.id, key=name_key(name), player=player))
    return player


def check_room(league: League, newcomers: int) -> None:
    present = db.session.scalar(select(func.count()).where(Player.league_id == league.id)) or 0
    if present + newcomers > limits.PLAYERS:
        message = _("A league can have at most %(limit)s players.", limit=limits.PLAYERS)
        raise Invalid(message, "limit")


def regulars(league: League) -> list[Player]:
    """Those not archived, the most recently seated first."""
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
    return list(
        db.session.scalars(
            select(Player)
            .outerjoin(seen, seen.c.player_id == Player.id)
            .where(Player.league_id == league.id, ~Player.archived)
            .order_by(seen.c.at.desc().nulls_last(), Player.name)
        )
    )
