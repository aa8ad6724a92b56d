"""Adding, renaming, archiving, merging and deleting players."""

from collections.abc import Sequence
from itertools import count

from sqlalchemy import ColumnElement, Select, delete, func, select, update
from sqlalchemy.orm import aliased

from referee.league.club import clock, limits
from referee.league.club.history import record
from referee.league.club.names import clean_name, name_key, printable
from referee.league.club.players import (
    add_player,
    check_room,
    find_player,
    is_unlisted,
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
from referee.text import dates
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


def rename_player(
    league: League, player_id: str, text: str, who: str = "", release_old: bool = False
) -> None:
    """Renames a player. The old name still finds them, unless it is released for someone else."""
    name = clean_name(text)
    with writing(league.id) as league:
        player = find_player(league, player_id)
        old = player.name
        _rename(league, player, name, who)
        if release_old and name_key(old) != name_key(name):
            _release(league, player, old, who)


def release_name(league: League, player_id: str, name: str, who: str = "") -> None:
    """Frees an old or merged name, so that whoever is next called by it is a new player."""
    with writing(league.id) as league:
        player = find_player(league, player_id)
        if name_key(name) == name_key(player.name):
            raise Conflict(_("That is this player's name now. Rename them to free it."))
        if (holder := player_called(league, name)) is player:
            _release(league, player, name, who)
        elif holder:
            raise Conflict(_("That name now belongs to another player."))


def _rename(league: League, player: Player, name: str, who: str) -> None:
    holder = player_called(league, name)
    if holder and holder is not player:
        its_own = name_key(holder.name) == name_key(name)
        if not is_unlisted(holder):
            raise Conflict(
                _("That name is taken. If the two are one person, merge them.")
                if its_own
                else _(
                    "“%(old)s” is another name of “%(name)s”. Free it on that player's page first.",
                    old=name,
                    name=holder.name,
                )
            )
        if its_own:
            _rename(league, holder, numbered_name(league, holder.name), who)
    db.session.merge(Spelling(league_id=league.id, key=name_key(name), player=player))
    if name != player.name:
        record(league, "player_renamed", who, {"name": player.name}, {"name": name})
        player.name = name


def _release(league: League, player: Player, name: str, who: str) -> None:
    db.session.delete(db.session.get_one(Spelling, (league.id, name_key(name))))
    record(league, "name_released", who, after={"name": player.name, "released": printable(name)})


def numbered_name(league: League, name: str) -> str:
    """The name with the first number that makes it free, such as "Ana (2)"."""
    endings = (f" ({number})" for number in count(2))
    names = (name[: limits.PLAYER_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(own for own in names if player_called(league, own) is None)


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
        if shared := [match.id for match in shared_matches(player, kept)]:
            # These are all void. Nobody can fill two seats, so a stand-in takes the one.
            stand_in = add_player(league, numbered_name(league, player.name), player.import_id)
            stand_in.archived = True
            seats = update(Seat).where(Seat.player_id == player.id, Seat.match_id.in_(shared))
            db.session.execute(seats.values(player_id=stand_in.id))
        for table in (Seat, Result, Spelling, Member):
            db.session.execute(
                update(table).where(table.player_id == player.id).values(player_id=kept.id)
            )
        db.session.execute(delete(Player).where(Player.id == player.id))
        kept.import_id = None


def delete_player(league: League, player_id: str, who: str = "") -> None:
    """Deletes a player who has sat in no match but void ones.

    Void matches keep their seats, so such a player is archived, which takes them off every list.
    """
    with writing(league.id) as league:
        player = find_player(league, player_id)
        if match_count(player, void=False):
            raise Conflict(_("This player has matches. Archive or merge them instead."))
        tournament = _entered(player).where(Event.format != "mixer", Event.removed_at.is_(None))
        if event := db.session.scalar(tournament):
            raise Conflict(
                _("This player is entered in “%(name)s”. Withdraw them first.", name=event.name)
            )
        own = select(Member.entrant_id).where(Member.player_id == player.id, ~Member.replaced)
        db.session.execute(update(Entrant).where(Entrant.id.in_(own)).values(withdrawn=True))
        if not is_unlisted(player):
            record(league, "player_deleted", who, before={"name": player.name})
        if match_count(player):
            player.archived = True
        else:
            db.session.execute(delete(Member).where(Member.player_id == player.id))
            db.session.execute(delete(Spelling).where(Spelling.player_id == player.id))
            db.session.delete(player)


def shared_matches(one: Player, other: Player) -> Sequence[Match]:
    return db.session.scalars(select(Match).where(_sat(one), _sat(other))).all()


def check_merge(league: League, one: Player, other: Player) -> None:
    if one is other:
        raise Invalid(_("Choose another player."))
    shared = db.session.scalar(select(Match).where(_sat(one), _sat(other), ~Match.voided).limit(1))
    if shared:
        message = _(
            "%(one)s and %(other)s sat in the same match on %(day)s, so they cannot be one person.",
            one=one.name,
            other=other.name,
            day=dates.day(clock.evening_of(shared.started_at, league.zone)),
        )
        raise Conflict(message + " " + _("If that match is a mistake, void it first."))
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
