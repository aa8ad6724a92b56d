"""Holding a request for a match until the match changes, so that phones need not keep asking.

One thread in each process reads the versions of all awaited matches several times a second. So no
writer has to announce anything, and changes by other workers and by commands are seen too.
"""

import logging
import re
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from types import FrameType

from flask import Flask, current_app, request
from sqlalchemy import Text, cast, func, select
from sqlalchemy.exc import SQLAlchemyError

from referee.league.club import limits
from referee.settings import Settings
from referee.store.database import db
from referee.store.models import League, Match
from referee.web.support import live

LONGEST_WAIT_SECONDS = 25
_LOOK_EVERY_SECONDS = 0.125
_PREFERRED_WAIT = re.compile(r'(?:^|,)\s*wait\s*=\s*"?0*([0-9]{1,9})', re.IGNORECASE)
# Besides the match's version, a change to any of these ends a wait.
_OF_THE_LEAGUE = ("epoch", "events_version", "view_key", "score_key", "admin_key", "deleted_at")


@dataclass(eq=False)
class Waiter:
    league_id: str
    match_id: str
    # The match's version and its league's columns, as the request read them.
    seen: tuple[object, ...]
    woken: threading.Event = field(default_factory=threading.Event)


class WaitingRoom:
    """The requests that wait in this process. Each takes a thread, so `places` limits them."""

    def __init__(self, app: Flask, places: int) -> None:
        self.places = places
        self.waiters: set[Waiter] = set()
        self._app = app
        self._lock = threading.Lock()
        self._watching = False

    def wait(self, waiter: Waiter, seconds: float, leagues_places: int | None) -> bool:
        """Returns True once what the waiter saw has changed, or False when the time is up.

        It returns False at once if the room is full, or the league has taken `leagues_places`.
        """
        with self._lock:
            same_league = (each.league_id == waiter.league_id for each in self.waiters)
            if len(self.waiters) >= self.places or (
                leagues_places is not None and sum(same_league) >= leagues_places
            ):
                return False
            if not self._watching:
                threading.Thread(target=self._watch, name="waiting", daemon=True).start()
                self._watching = True
            self.waiters.add(waiter)
        changed = waiter.woken.wait(seconds)
        with self._lock:
            self.waiters.remove(waiter)
        return changed

    def _watch(self) -> None:
        """Wakes the waiters whose matches have changed. It ends when nobody is waiting."""
        while True:
            time.sleep(_LOOK_EVERY_SECONDS)
            # They are listed before the query, so that it is never older than what they saw.
            with self._lock:
                waiters = list(self.waiters)
                if not waiters:
                    self._watching = False
                    return
            current = self._read({waiter.match_id for waiter in waiters}) if self.places else {}
            for waiter in waiters:
                if current.get(waiter.match_id) != waiter.seen:
                    waiter.woken.set()

    def _read(self, match_ids: set[str]) -> dict[str, tuple[object, ...]]:
        """Returns what a waiter would now see of each of these matches."""
        # One row for each league. Python's SQLite driver gives up the interpreter's lock for every
        # value that it fetches, so a row for each match would slow down all other threads.
        versions = func.aggregate_strings(Match.id + " " + cast(Match.version, Text), ",")
        query = (
            select(versions, *(getattr(League, name) for name in _OF_THE_LEAGUE))
            .join_from(Match, League)
            .where(Match.id.in_(match_ids))
            .group_by(League.id)
        )
        try:
            with self._app.app_context():
                return {
                    match_id: (int(version), *of_the_league)
                    for matches, *of_the_league in db.session.execute(query)
                    for match_id, version in map(str.split, matches.split(","))
                }
        except SQLAlchemyError as error:
            # That wakes everyone, and each request then reports the trouble in the usual way.
            logging.getLogger("referee").warning("Cannot look for changes: %s", error)
            return {}


def install(app: Flask, settings: Settings) -> None:
    app.extensions["waiting"] = room = WaitingRoom(app, settings.waiting or 0)
    if room.places:
        # Only the main thread may handle signals. Elsewhere, a stop waits for the waiters.
        with suppress(ValueError):
            for stop in (signal.SIGTERM, signal.SIGINT):
                if callable(handler := signal.getsignal(stop)):
                    signal.signal(stop, partial(_close_room, room, handler))


def _close_room(
    room: WaitingRoom,
    server_handler: Callable[[int, FrameType | None], object],
    number: int,
    frame: FrameType | None,
) -> None:
    """A server that is told to stop finishes the requests in hand, so waiting ones must end."""
    room.places = 0
    server_handler(number, frame)


def wait_for_change(match: Match) -> bool:
    """Holds the request if it asks for that, and is up to date.

    Returns True if the match or its league has changed, and the caller must read them again.
    Otherwise the league's keys were found unchanged at the last look, a moment ago.
    """
    room: WaitingRoom = current_app.extensions["waiting"]
    league, asked = match.league, _PREFERRED_WAIT.search(request.headers.get("Prefer", ""))
    seating = request.headers.get("X-Kozel-Seating")
    if (
        not (asked and room.places)
        or not request.if_none_match.contains_weak(live.match_tag(match))
        or (league.events_version and seating not in (None, live.seating_tag(league)))
    ):
        return False
    seen = (match.version, *(getattr(league, name) for name in _OF_THE_LEAGUE))
    waiter = Waiter(league.id, match.id, seen)
    places = 0 if league.demo_language else limits.STRANGERS_WAITING if league.stranger else None
    # A waiting request holds no database connection.
    db.session.close()
    return room.wait(waiter, min(int(asked[1]), LONGEST_WAIT_SECONDS), places)
