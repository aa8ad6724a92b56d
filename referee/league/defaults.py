"""A league's name, time zone, ranking and default house rules."""

from dataclasses import asdict, dataclass
from typing import Any

from referee.league.club import clock, limits
from referee.league.club.history import record
from referee.league.club.names import clean_name, name_key
from referee.league.play.matches import changed_rules
from referee.league.ranking import seasons
from referee.league.ranking.dating import keeping_dates
from referee.store.database import writing
from referee.store.models import League, Ranking
from referee.text.languages import _
from referee.text.refusals import Invalid


@dataclass(frozen=True)
class Defaults:
    name: str
    timezone: str
    ranking: Ranking
    min_matches: int
    rules: dict[str, Any]


def defaults_of(league: League) -> Defaults:
    return Defaults(
        league.name,
        league.timezone,
        league.ranking,
        league.min_matches,
        league.house_rules.as_dict(),
    )


def change_defaults(league: League, wanted: Defaults, who: str = "") -> None:
    """Saves the league's settings. Matches already started keep their own copy of the rules."""
    check_min_matches(wanted.min_matches)
    with writing(league.id) as league:
        before = defaults_of(league)
        if (wanted.ranking, wanted.min_matches) != (before.ranking, before.min_matches):
            seasons.freeze_past_rankings(league)
        apply_defaults(league, wanted)
        if defaults_of(league) != before:
            record(league, "settings_changed", who, asdict(before), asdict(defaults_of(league)))


def check_min_matches(count: int) -> None:
    least, most = limits.MIN_MATCHES
    if not least <= count <= most:
        raise Invalid(
            _("A place by win rate can need %(least)s to %(most)s matches.", least=least, most=most)
        )


def apply_defaults(league: League, wanted: Defaults) -> None:
    league.name = clean_name(wanted.name, limits.TITLE)
    league.name_key = name_key(league.name)
    with keeping_dates(league):
        league.timezone = clock.check_zone(wanted.timezone)
    league.ranking, league.min_matches = wanted.ranking, wanted.min_matches
    league.rules = changed_rules(league.house_rules, wanted.rules).as_dict()
