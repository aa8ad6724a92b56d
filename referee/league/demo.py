"""A league of simulated matches to look around in."""

import random
from collections.abc import Iterator
from contextvars import copy_context
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

from more_itertools import chunked, interleave
from sqlalchemy import select

from referee.league import bulk
from referee.league.bulk import Progress, WholeMatch
from referee.league.club import clock
from referee.league.club.leagues import add_league, find_league
from referee.league.club.players import names_in, players_named
from referee.league.events.boards import board_of
from referee.league.events.engine.pairing import next_round
from referee.league.events.events import Terms, add_event
from referee.league.events.rounds import add_round, table_numbers
from referee.league.hosting import deleting
from referee.league.play.state import columns_of
from referee.league.ranking import evenings, ratings
from referee.rules import KOZEL, PACK, Deal, Pile, Suit, Table, card_points
from referee.rules.actions import AddLine, apply
from referee.rules.match import MatchState
from referee.store.database import db, transaction, writing
from referee.store.models import League, Season
from referee.text import languages
from referee.text.languages import _

_TABLES = {Table(4, teams=True): 16, Table(2): 1, Table(3): 2, Table(4): 1}
_SCORING = [card for card in PACK if card.points]
_MOST_EVENINGS = 300
# Three rounds of three tables, two semi-finals, the final and the match for third place.
_CUP_MATCHES = 13


def offered_demo() -> League | None:
    """The front page's demo in the present language. A newer one may still be in the making."""
    own = select(League).filter_by(demo_language=languages.current.get(), deleted_at=None)
    return db.session.scalar(own.order_by(League.created_at).limit(1))


def replace_front_page_demos(count: int, progress: Progress = bulk.no_progress) -> list[League]:
    """Makes a demo in each language, and then erases the earlier ones."""
    earlier = db.session.scalars(select(League.id).where(League.demo_language.is_not(None))).all()

    def create(language: str) -> str:
        languages.current.set(language)
        return create_demo(count, progress, front_page=True).id

    made = [copy_context().run(create, language) for language in languages.LANGUAGES]
    for league_id in earlier:
        deleting.erase(league_id)
    return [find_league(league_id) for league_id in made]


def create_demo(
    count: int, progress: Progress = bulk.no_progress, front_page: bool = False
) -> League:
    chance = random.Random(count)
    names = _("Anna, Boris, Vika, Gena, Dima, Elena, Zhenya, Zoya, Igor, Katya, Lev, Masha")
    with transaction():
        league = add_league(_("Demo club"), None)
        league.demo_language = languages.current.get() if front_page else None
        skills = {
            player.id: chance.uniform(0.85, 1.15)
            for player in players_named(league, names.split(", "))
        }
        with_cup = count >= _CUP_MATCHES
        starts = list(_starts(league, count - _CUP_MATCHES * with_cup))
        days = {clock.evening_of(start, league.zone) for start in starts} | {_yesterday(league)}
        for year in {day.year for day in days}:
            dates = {"first_evening": date(year, 1, 1), "last_evening": date(year, 12, 31)}
            db.session.add(
                Season(league_id=league.id, name=_("Season %(year)s", year=year), **dates)
            )
    done = 0
    # A batch at a time, so that real tables on this server can save in between.
    for batch in chunked(starts, bulk.BATCH):
        played = [_match(chance, skills, start) for start in batch]
        with writing(league.id) as league:
            bulk.store_matches(league, played)
        ratings.catch_up(league.id)
        done += len(batch)
        progress(done, count)
    if with_cup:
        with writing(league.id) as league:
            _hold_cup(league, chance, skills)
        ratings.catch_up(league.id)
        progress(count, count)
    return league


def _yesterday(league: League) -> date:
    return evenings.tonight(league) - timedelta(1)


def _hold_cup(league: League, chance: random.Random, skills: dict[str, float]) -> None:
    """A Swiss of six pairs with a play-off, played to its end yesterday afternoon."""
    names = names_in(league)
    pairs = list(chunked(skills, 2))
    terms = Terms(_("Club cup"), "swiss", playoff=4, minutes=45)
    event = add_event(league, terms, [[names[own] for own in pair] for pair in pairs], "")
    event.evening = _yesterday(league)
    event.created_at = start = clock.moment_on(event.evening, time(13), league.zone)
    while (board := board_of(event)).status != "finished":
        meetings = next_round(board.course)
        played = []
        for table in add_round(event, board.course, meetings, start, table_numbers(board)).tables:
            seats = list(interleave(*(pairs[own] for own in table.entrants)))
            match = _play(chance, skills, start, Table(4, teams=True), seats)
            played.append(replace(match, table_id=table.id))
        bulk.store_matches(league, played)
        start += timedelta(hours=1)


def _starts(league: League, count: int) -> Iterator[datetime]:
    """When the matches began: on weekly evenings, the last of them yesterday."""
    each = max(8, -(-count // _MOST_EVENINGS))
    yesterday = _yesterday(league)
    for before_last in reversed(range(count)):
        weeks, from_end = divmod(before_last, each)
        late = clock.moment_on(yesterday - timedelta(weeks=weeks), time(23), league.zone)
        yield late - timedelta(seconds=4 * 3600 * from_end // each)


def _match(chance: random.Random, skills: dict[str, float], start: datetime) -> WholeMatch:
    (table,) = chance.choices(list(_TABLES), list(_TABLES.values()))
    return _play(chance, skills, start, table, chance.sample(list(skills), table.players))


def _play(
    chance: random.Random, skills: dict[str, float], start: datetime, table: Table, seats: list[str]
) -> WholeMatch:
    strengths = [
        sum(skills[seats[seat]] for seat in table.seats_of(side)) for side in range(table.sides)
    ]
    state = MatchState(table)
    while state.status == "playing":
        line_id, trump = f"d{len(state.all_lines) + 1}", chance.choice(list(Suit))
        state = apply(state, AddLine(line_id, _deal(chance, strengths), trump))
    lines = [columns_of(line) | {"request_hash": "", "created_at": start} for line in state.lines]
    return WholeMatch(start, seats, table.teams, KOZEL, lines, dealer=state.in_play.dealer)


def _deal(chance: random.Random, strengths: list[float]) -> Deal:
    # Cards go in tricks, not singly, which is what makes lopsided deals.
    tricks = chunked(chance.sample(_SCORING, len(_SCORING)), 3)
    held: list[list[Any]] = [[] for _side in strengths]
    for trick in tricks:
        chance.choices(held, strengths)[0].extend(trick)
    by_cards = chance.random() < 0.5
    piles = (
        Pile(cards=tuple(own)) if by_cards else Pile(points=card_points(own)) for own in held[:-1]
    )
    return Deal((*piles, Pile(rest=True)))
