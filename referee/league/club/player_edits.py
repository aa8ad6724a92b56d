"""Adding, renaming, archiving, merging and deleting players."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Select, delete, func, select, update
from sqlalchemy.orm import aliased

from referee.league.club import clock
from referee.league.club.history import record
from referee.league.club.names import clean_name, name_key
from referee.league.club.players import (
    add_player,
    check_room,
    find_player,
    match_count,
    player_called,
    players_called,
)
from referee.store.columns import now
from referee.store.database import db, writing, written
from referee.store.models import (
    Entrant,
    Event,
    League,
    Match,
    Member,
    Player,
    Result,
    Seat,
    Spelling,
)
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid


def add_players(league: League, names: Sequence[str], who: str = "") -> list[str]:
    """Adds the players of a list from `read_names`, and returns the names that were added."""
    if not names:
        raise Invalid(_("A name cannot be blank."))
    with writing(league.id) as league:
        return enrol(league, names, who)


def enrol(league: League, names: Sequence[str], who: str) -> list[str]:
    """Does the same in a league that is locked. An archived player is added by coming back."""
    known = players_called(league, names)
    new = [name for name in names if name_key(name) not in known]
    check_room(league, len(new))
    added = [add_player(league, name).name for name in new]
    for player in known.values():
        if player.archived:
            player.archived = False
            added.append(player.name)
    if added:
        record(league, "players_added", who, after={"players": added})
    return added


def drop_unseated(league: League, names: Sequence[str]) -> None:
    """Deletes those of these players who are in no match and no event. The league is locked."""
    named = [player.id for player in players_called(league, names).values()]
    used = select(Seat.player_id).where(Seat.player_id.in_(named))
    used_anywhere = used.union(select(Member.player_id).where(Member.player_id.in_(named)))
    unused = set(named) - set(db.session.scalars(used_anywhere))
    db.session.execute(delete(Spelling).where(Spelling.player_id.in_(unused)))
    db.session.execute(delete(Player).where(Player.id.in_(unused)))


def rename_player(league: League, player_id: str, text: str, who: str = "") -> None:
    """Renames a player. The old name still finds them."""
    name = clean_name(text)
    with writing(league.id) as league:
        player, holder = find_player(league, player_id), player_called(league, name)
        if holder not in (None, player):
            raise Conflict(_("That name is taken. If the two are one person, merge them."))
        if holder is None:
            db.session.add(Spelling(league_id=league.id, key=name_key(name), player=player))
        if name != player.name:
            record(league, "player_renamed", who, {"name": player.name}, {"name": name})
            player.name = name


def set_archived(league: League, player_id: str, archived: bool, who: str = "") -> None:
    with writing(league.id) as league:
        player = find_player(league, player_id)
        if archived != player.archived:
            player.archived = archived
            record(
                league,
                "player_archived" if archived else "player_back",
                who,
                after={"name": player.name},
            )


def merge_players(league: League, player_id: str, into_id: str, who: str = "") -> None:
    """Gives the first player's matches and names to the second, and deletes the first."""
    with writing(league.id) as league:
        player, kept = find_player(league, player_id), find_player(league, into_id)
        check_merge(league, player, kept)
        kept.archived = kept.archived and player.archived
        first = db.session.scalar(
            select(func.min(Result.started_at)).where(Result.player_id == player.id)
        )
        if first:
            written().note_results(first)
        written().renamed.add(kept)
        moved = list(db.session.scalars(select(Match.started_at).where(_sat(player))))
        record(
            league,
            "players_merged",
            who,
            {"name": player.name, "played": sorted(map(str, moved))},
            {"name": kept.name},
        )
        for table in (Seat, Result, Spelling, Member):
            db.session.execute(
                update(table).where(table.player_id == player.id).values(player_id=kept.id)
            )
        db.session.execute(delete(Player).where(Player.id == player.id))
        kept.import_id = None


def delete_player(league: League, player_id: str, who: str = "") -> None:
    """Deletes a player who has sat in no match."""
    with writing(league.id) as league:
        player = find_player(league, player_id)
        if match_count(player):
            raise Conflict(_("This player has matches. Archive or merge them instead."))
        tournament = _entered(player).where(Event.format != "mixer", Event.removed_at.is_(None))
        if event := db.session.scalar(tournament):
            raise Conflict(
                _("This player is entered in “%(name)s”. Withdraw them first.", name=event.name)
            )
        own = select(Member.entrant_id).where(Member.player_id == player.id, ~Member.replaced)
        db.session.execute(update(Entrant).where(Entrant.id.in_(own)).values(withdrawn=True))
        db.session.execute(delete(Member).where(Member.player_id == player.id))
        record(league, "player_deleted", who, before={"name": player.name})
        db.session.execute(delete(Spelling).where(Spelling.player_id == player.id))
        db.session.delete(player)


def check_merge(league: League, one: Player, other: Player) -> None:
    if one is other:
        raise Invalid(_("Choose another player."))
    shared = db.session.scalar(select(Match).where(_sat(one), _sat(other)).limit(1))
    if shared:
        message = _(
            "%(one)s and %(other)s sat in the same match on %(day)s, so they cannot be one person.",
            one=one.name,
            other=other.name,
            day=shared.started_at.astimezone(league.zone).date(),
        )
        raise Conflict(message)
    still_on = (Event.format != "mixer") | (Event.evening >= clock.evening_of(now(), league.zone))
    others = _entered(other).with_only_columns(Event.id).correlate(None)
    both = _entered(one).where(still_on, Event.id.in_(others))
    if event := db.session.scalar(both):
        raise Conflict(_("Both are entered in “%(name)s”. Withdraw one first.", name=event.name))


def _entered(player: Player) -> Select[Event]:
    playing = (Member.player_id == player.id) & ~Member.replaced & ~Entrant.withdrawn
    return select(Event).join(Entrant).join(Member).where(playing)


def _sat(player: Player) -> ColumnElement[bool]:
    seat = aliased(Seat)
    return Match.id.in_(select(seat.match_id).where(seat.player_id == player.id))
