"""Checking an archive an entry at a time. It may have been edited, so it is like any input."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter, ValidationError

from referee.exchange.archive import events, shapes
from referee.exchange.archive.matches import check_match, require
from referee.exchange.archive.shapes import (
    ArchivedChange,
    ArchivedEvent,
    ArchivedLeague,
    ArchivedMatch,
    ArchivedPlayer,
    ArchivedSeason,
)
from referee.exchange.children.spools import Spool
from referee.exchange.parsing.entries import Entries, TooLong
from referee.league.club import clock, limits, players
from referee.league.club.fields import first_fault
from referee.league.club.names import clean_name, name_key, printable
from referee.league.defaults import check_min_matches
from referee.league.play.matches import changed_rules
from referee.league.ranking import seasons
from referee.rules import KOZEL
from referee.store.columns import now
from referee.store.schema import from_newer_version
from referee.text.languages import _
from referee.text.refusals import Invalid, TooLarge

_REQUIRED = {"format", "version", "league", "players", "seasons", "matches", "changes"}
# Ids and spellings stay in memory to the end. A real archive has one in several hundred bytes.
_FREE_IDS, _BYTES_AN_ID = 50_000, 100
_LONGEST_KEY = 1000
_ZONES_APART = timedelta(2)

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Archive:
    """An archive that has passed every check. Making one refuses at the first fault.

    Its events, matches and changes wait in files in `folder`.
    """

    league: ArchivedLeague

    def __init__(self, data: bytes, folder: Path, longest_entry: float) -> None:
        self.players: list[ArchivedPlayer] = []
        self.seasons: list[ArchivedSeason] = []
        self.events = Spool[ArchivedEvent](folder / "events")
        self.matches = Spool[ArchivedMatch](folder / "matches")
        self.changes = Spool[ArchivedChange](folder / "changes")
        self.match_ids: set[str] = set()
        # For each match that has a rematch, that rematch.
        self.rematches: dict[str, str] = {}
        self.numbered_tables: set[str] = set()

        self._room = _FREE_IDS + len(data) // _BYTES_AN_ID
        self._player_ids: set[str] = set()
        self._spellings: set[str] = set()
        self._season_names: set[str] = set()
        self._tables: set[str] = set()
        self._seated: set[str] = set()
        self._played_tables: set[str | None] = set()
        lists: dict[str, tuple[type, Callable[[Any], None]]] = {
            "players": (ArchivedPlayer, self._add_player),
            "seasons": (ArchivedSeason, self._add_season),
            "events": (ArchivedEvent, self._add_event),
            "matches": (ArchivedMatch, self._add_match),
            "changes": (ArchivedChange, self._add_change),
        }
        entries = Entries(data, lists, longest_entry)
        with _naming_place(entries):
            for key, value in entries:
                if key in lists:
                    shape, add = lists[key]
                    add(_adapter(shape).validate_python(value))
                else:
                    self._take_head(key, value, entries)
                del value  # To make room for the next.
            require(entries.keys >= _REQUIRED)
        self._check_links()
        self._date_seasons()

    def _take_head(self, key: str, value: Any, entries: Entries) -> None:
        if key == "format":
            require(value == shapes.FORMAT)
        elif key == "version" and value > shapes.VERSION:
            raise Invalid(from_newer_version())
        elif key == "league":
            entries.place = key
            self.league = league = _adapter(ArchivedLeague).validate_python(value)
            clean_name(league["name"], limits.TITLE)
            clock.check_zone(league["timezone"])
            check_min_matches(league["min_matches"])
            changed_rules(KOZEL, league["rules"])

    def _take_room(self, ids: int) -> None:
        self._room -= ids
        require(self._room >= 0)

    def _add_new(self, known: set[str], *ids: str) -> None:
        self._take_room(len(ids))
        before = len(known)
        known.update(ids)
        require(len(known) == before + len(ids))

    def _add_player(self, player: ArchivedPlayer) -> None:
        players.check_count(len(self.players) + 1)
        player["name"] = clean_name(player["name"])
        keys = {name_key(own)[:_LONGEST_KEY] for own in (player["name"], *player["spellings"])}
        player["spellings"] = sorted(keys)
        self._add_new(self._player_ids, player["id"])
        self._add_new(self._spellings, *keys)
        self.players.append(player)

    def _add_season(self, season: ArchivedSeason) -> None:
        if len(self.seasons) == limits.ARCHIVED_SEASONS:
            raise Invalid(
                _("There can be at most %(most)s.", most=limits.ARCHIVED_SEASONS), "limit"
            )
        removed = season.setdefault("removed_at", None)
        season["name"] = seasons.untaken_name(season["name"], () if removed else self._season_names)
        if not removed:
            self._season_names.add(name_key(season["name"]))
        first, last = season["first_evening"], season["last_evening"]
        opened, closed = season["opened_at"], season["closed_at"]
        # The league's zone may have changed between the two moments, and the evenings with it.
        if opened and closed and last and opened <= closed:
            last += _ZONES_APART if last < first else timedelta()
        elif opened and closed and first != last:
            seasons.check_evenings(opened, closed)
        seasons.check_evenings(first, last)
        if season["min_matches"] is not None:
            check_min_matches(season["min_matches"])
        self.seasons.append(season)

    def _add_event(self, event: ArchivedEvent) -> None:
        require(events.is_sound(event))
        self._seated.update(
            own["player_id"] for each in event["entrants"] for own in each["members"]
        )
        require(len(self._seated) <= limits.PLAYERS)
        tables = [table for each in event["all_rounds"] for table in each["tables"]]
        require(all(own["number"] or own["absent"] or len(own["entrants"]) < 2 for own in tables))
        self._add_new(self._tables, *(table["id"] for table in tables))
        self.numbered_tables.update(table["id"] for table in tables if table["number"])
        self.events.append(event)

    def _add_match(self, match: ArchivedMatch) -> None:
        check_match(match)
        self._add_new(self.match_ids, match["id"])
        self._take_room(len(match.get("other_ids", ())))
        self._seated.update(match["seats"])
        require(len(self._seated) <= limits.PLAYERS)
        self._played_tables.add(match.get("table_id"))
        if before := match["rematch_of"]:
            require(self.rematches.setdefault(before, match["id"]) == match["id"])
        self.matches.append(match)

    def _add_change(self, change: ArchivedChange) -> None:
        change["who"] = printable(change["who"])
        self.changes.append(change)

    def _check_links(self) -> None:
        if not self._seated <= self._player_ids:
            raise _damaged("players")
        if not self.numbered_tables <= self._played_tables:
            raise _damaged("events")
        # A match has one rematch at most, so one that no first match leads to is in a circle.
        circling = dict(self.rematches)
        for own in self.rematches.keys() - self.rematches.values():
            while own in circling:
                own = circling.pop(own)
        if circling:
            cause = _("A match cannot be a rematch of itself, even through others.")
            raise Invalid(_at(cause, next(iter(circling))))

    def _date_seasons(self) -> None:
        """An archive of version 1 does not say which seasons went by all-time ratings."""
        tonight = clock.evening_of(now(), ZoneInfo(self.league["timezone"]))
        for season in self.seasons:
            ended = season["closed_at"] or (season["last_evening"] or tonight) < tonight
            season.setdefault("all_time_ratings", bool(ended))


@contextmanager
def _naming_place(entries: Entries) -> Iterator[None]:
    """Turn any fault in an entry into a refusal that says where it is."""
    try:
        yield
    except ValidationError as error:
        raise _damaged(first_fault(error, entries.place)[1]) from None
    except Invalid as refusal:
        raise Invalid(_at(refusal.message, entries.place), refusal.code) from None
    except (TooLong, MemoryError):
        raise entry_too_long(entries.place) from None
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        raise _damaged(entries.place) from None


def entry_too_long(place: str) -> TooLarge:
    message = _("An entry is too long for this page. Import the file with “kozel import”.")
    return TooLarge(_at(message, place))


def _at(message: str, place: str) -> str:
    return f"{message} ({place})" if place else message


def _damaged(place: str) -> Invalid:
    return Invalid(_at(_("This is not a Kozel league archive, or it is damaged."), place))
