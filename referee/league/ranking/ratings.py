"""Ratings: a cache over the results, extended or rebuilt outside the league's lock.

A match that is its players' last is rated as it ends. Any other change to the results only moves
the league's `unrated` mark back. Whoever next reads the ratings replays from there, a stretch at a
time, so the outcome is always that of a full replay.
"""

import logging
import threading
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from itertools import groupby
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from flask import current_app
from sqlalchemy import literal, select, tuple_, update
from sqlalchemy.exc import OperationalError

from referee.store.columns import UtcDateTime
from referee.store.database import db, writing
from referee.store.models import League, Player, Result
from referee.text.refusals import Busy, Refusal

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

START = 25.0
PROVISIONAL_MATCHES = 5
# Results rated and written in one go: few enough that a saving table does not notice the lock.
STRETCH = 400

Skill = tuple[float, float]
_catching_up: set[str] = set()
_guard = threading.Lock()


@cache
def _model() -> "BradleyTerryFull":
    from openskill.models import BradleyTerryFull

    # Not PlackettLuce, which gives third place more than two shared winners.
    return BradleyTerryFull(mu=START)


def rate(sides: Sequence[Sequence[Skill | None]], places: Sequence[int]) -> list[list[Skill]]:
    """Each player's (mu, sigma) after a match. None is a newcomer."""
    model = _model()
    teams = [
        [model.rating(*skill) if skill else model.rating() for skill in side] for side in sides
    ]
    rated = model.rate(teams, ranks=list(places))
    return [[(player.mu, player.sigma) for player in team] for team in rated]


def rate_last(results: list[dict[str, Any]]) -> bool:
    """Adds ratings to a new match's results, if it is the last that each of its players has.

    No other match then depends on it, so nothing has to be replayed.
    """
    place = results[0]["started_at"], results[0]["number"]
    players = [own["player_id"] for own in results]
    later = select(Result.match_id).where(
        Result.player_id.in_(players), _order() >= _position(place)
    )
    if db.session.scalar(later.limit(1)):
        return False
    rated = _replay([[SimpleNamespace(**own) for own in results]], _skills_before(players, place))
    by_player = {own["player_id"]: own for own in rated}
    for own in results:
        own |= by_player[own["player_id"]]
    return True


def refresh(league: League) -> None:
    """Brings the ratings up to date: now if that is quick, else in the background.

    It commits, so it is never called inside a write.
    """
    league_id = league.id
    if league.unrated_at is None or league_id in _catching_up:
        return
    try:
        if advance(league_id):
            return
    except (Busy, OperationalError):
        # The league is busy. The page says that the ratings are behind.
        db.session.rollback()
    _catch_up_in_background(league_id)


def catch_up(league_id: str) -> None:
    """Rates every match that is out of date, however long that takes."""
    while not advance(league_id):
        pass


def advance(league_id: str) -> bool:
    """Rates the next stretch of matches. True once all are rated."""
    db.session.rollback()
    league = db.session.get(League, league_id, populate_existing=True)
    # The league may have been deleted while its ratings were catching up.
    if league is None or league.deleted_at or league.unrated_at is None:
        return True
    mark, version = (league.unrated_at, league.unrated_number), league.results_version
    matches, next_mark = _stretch(league_id, mark)
    skills = _skills_before({row.player_id for rows in matches for row in rows}, mark)
    db.session.rollback()
    rated = _replay(matches, skills)
    with writing(league_id) as league:
        # Something changed meanwhile, or another worker got here first: read again.
        if (league.results_version, league.unrated_at, league.unrated_number) != (version, *mark):
            return False
        if rated:
            db.session.execute(update(Result), rated)
        league.unrated_at, league.unrated_number = next_mark or (None, 0)
    return next_mark is None


def _order() -> Any:
    return tuple_(Result.started_at, Result.number)


def _position(mark: tuple[datetime, int]) -> Any:
    return tuple_(literal(mark[0], UtcDateTime), literal(mark[1]))


def _stretch(
    league_id: str, mark: tuple[datetime, int]
) -> tuple[list[list[Any]], tuple[datetime, int] | None]:
    """Whole matches from the mark on, and where the next stretch begins."""
    rows = db.session.execute(
        select(*(Result.started_at, Result.number, Result.match_id))
        .add_columns(Result.player_id, Result.side, Result.place)
        .where(Result.league_id == league_id, _order() >= _position(mark))
        .order_by(Result.started_at, Result.number)
        .limit(STRETCH)
    ).all()
    matches = [list(own) for _id, own in groupby(rows, lambda row: row.match_id)]
    if len(rows) < STRETCH:
        return matches, None
    return matches[:-1], (rows[-1].started_at, rows[-1].number)


def _skills_before(players: Iterable[str], mark: tuple[datetime, int]) -> dict[str, Skill]:
    mu, sigma = (
        select(column)
        .where(Result.player_id == Player.id, _order() < _position(mark))
        .order_by(Result.started_at.desc(), Result.number.desc())
        .limit(1)
        .scalar_subquery()
        for column in (Result.mu, Result.sigma)
    )
    rows = db.session.execute(select(Player.id, mu, sigma).where(Player.id.in_(players)))
    return {who: (mu, sigma) for who, mu, sigma in rows if mu is not None and sigma is not None}


def rate_match(rows: Iterable[Any], skills: Mapping[str, Skill]) -> dict[str, Skill]:
    """Each player's skill after a match, given its results and the skills before it."""
    ordered = sorted(rows, key=lambda row: (row.side, row.player_id))
    sides = [list(own) for _side, own in groupby(ordered, lambda row: row.side)]
    before = [[skills.get(row.player_id) for row in side] for side in sides]
    after = (skill for side in rate(before, [side[0].place for side in sides]) for skill in side)
    return {row.player_id: skill for row, skill in zip(ordered, after, strict=True)}


def _replay(matches: list[list[Any]], skills: dict[str, Skill]) -> list[dict[str, Any]]:
    rated = []
    for rows in matches:
        for player_id, (mu, sigma) in rate_match(rows, skills).items():
            change = mu - skills.get(player_id, (START,))[0]
            skills[player_id] = mu, sigma
            who = {"match_id": rows[0].match_id, "player_id": player_id}
            rated.append({**who, "mu": mu, "sigma": sigma, "rating_change": change})
    return rated


def _catch_up_in_background(league_id: str) -> None:
    context = current_app.app_context()

    def work() -> None:
        try:
            with context:
                catch_up(league_id)
        except (Refusal, OperationalError):
            logging.getLogger(__name__).warning("Ratings will catch up at the next view.")
        finally:
            _catching_up.discard(league_id)

    with _guard:
        if league_id not in _catching_up:
            _catching_up.add(league_id)
            threading.Thread(target=work, name="ratings", daemon=True).start()
