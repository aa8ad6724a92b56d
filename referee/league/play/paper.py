"""A match that was played on paper: its sides and final totals, and no deals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from referee.league.club import clock, limits
from referee.league.club.history import Facts, record
from referee.league.club.names import clean_note, name_key
from referee.league.play.changing import reseat
from referee.league.play.damage import check_match
from referee.league.play.matches import Setup, add_match, locked_match, requested_match
from referee.league.play.setups import merged_note
from referee.rules import HouseRules, Table
from referee.rules.pack import PACK_POINTS
from referee.rules.table import MAX_PLAYERS
from referee.store.columns import now
from referee.store.database import writing
from referee.store.models import League, Match
from referee.text import dates
from referee.text.languages import _
from referee.text.refusals import Invalid, Stale


@dataclass(frozen=True, slots=True)
class PaperResult:
    started_at: datetime
    sides: Sequence[Sequence[str]]
    totals: Sequence[int]
    target: int
    note: str = ""
    ended_early: bool = False
    untimed: bool = False

    @property
    def seats(self) -> list[str]:
        return [name for partners in zip(*self.sides, strict=True) for name in partners]

    @property
    def table(self) -> Table:
        return Table(sum(map(len, self.sides)), teams=len(self.sides[0]) > 1)

    @property
    def scores(self) -> str:
        sides = zip(self.sides, self.totals, strict=True)
        return ", ".join(f"{' + '.join(names)} {total}" for names, total in sides)

    def check(self) -> None:
        sizes = {len(side) for side in self.sides}
        if len(self.sides) < 2:
            raise Invalid(_("A match needs at least two sides."))
        if len(sizes) > 1:
            raise Invalid(_("The teams are not the same size."))
        if (sizes != {1} and len(self.sides) > 2) or sum(map(len, self.sides)) > MAX_PLAYERS:
            raise Invalid(_("Either up to nine play alone, or there are two teams of up to four."))
        if not all(0 <= total <= limits.TOTAL for total in self.totals):
            raise Invalid(_("A total is a whole number from 0 to %(most)s.", most=limits.TOTAL))
        if max(self.totals) < self.target and not self.ended_early:
            raise Invalid(_("Nobody reached %(target)s.", target=self.target), "not_ended")

    def looks_like_card_points(self, rules: HouseRules) -> bool:
        return looks_like_card_points(self.totals, self.target, rules)

    def when(self, zone: ZoneInfo) -> str:
        """Returns its evening in words, and its time if it has one."""
        day = dates.day(clock.evening_of(self.started_at, zone))
        evening = _("The evening of %(day)s", day=day)
        return evening if self.untimed else f"{evening}, {self.started_at.astimezone(zone):%H:%M}"

    def check_date(self, league: League) -> None:
        # By the day: a row without a time is taken as midday, which may not have come yet.
        if self.started_at > now() - timedelta(1):
            day, today = (each.astimezone(league.zone).date() for each in (self.started_at, now()))
            if day > today:
                raise Invalid(_("The date is in the future."))


def looks_like_card_points(totals: Sequence[int], target: int, rules: HouseRules) -> bool:
    """Whether the totals make 120, and one is higher than any last deal could have made it."""
    return sum(totals) == PACK_POINTS and max(totals) > target - 1 + 2 * rules.scale[-1]


def enter_result(league: League, result: PaperResult, request_id: str, who: str = "") -> Match:
    result.check()
    result.check_date(league)
    with writing(league.id) as league:
        if earlier := requested_match(league, request_id):
            return earlier
        setup = Setup(result.seats, result.table.teams)
        match = add_match(league, setup, who, result.started_at)
        match.request_id = request_id
        make_paper(match, result, who)
        return match


def make_paper(match: Match, result: PaperResult, who: str) -> None:
    """Gives its totals to a match that has no lines, in a league that is locked."""
    match.paper = True
    _fill(match, result)
    record(match, "paper_entered", who, after=_facts(match))


def correct_result(
    match: Match, result: PaperResult, version: int | None, note: str | None, who: str = ""
) -> Match:
    """Corrects a match whose form began with that setup `version` and that `note`."""
    result.check()
    result.check_date(match.league)
    with locked_match(match) as match:
        result = replace(result, note=merged_note(match, result.note, note))
        if result != result_of(match) and version not in (None, match.setup_version):
            raise Stale(_("Another phone has corrected this match. Save again to replace that."))
        rewrite_result(match, result, who)
        return match


def result_of(match: Match) -> PaperResult:
    target = match.house_rules.target
    early = max(match.totals) < target
    return PaperResult(
        match.started_at, match.sides, match.totals, target, match.note, early, match.untimed
    )


def rewrite_result(match: Match, result: PaperResult, who: str) -> None:
    """Corrects a paper match in a league that is locked."""
    check_match(match)
    before = _facts(match)
    reseat(match, result.seats)
    match.teams, match.started_at = result.table.teams, result.started_at
    _fill(match, result)
    if before != (after := _facts(match)):
        match.setup_version += 1
        record(match, "paper_corrected", who, before, after)


def _fill(match: Match, result: PaperResult) -> None:
    match.rules = match.rules | {"target": result.target}
    match.totals, match.untimed = list(result.totals), result.untimed
    match.note = clean_note(result.note)
    match.note_key = name_key(match.note)


def _facts(match: Match) -> Facts:
    at = match.started_at.astimezone(match.league.zone)
    evening = clock.evening_of(match.started_at, match.league.zone)
    return {
        "players": match.names,
        "totals": match.totals,
        "teams": match.teams,
        "rules": {"target": match.house_rules.target},
        "dates": str(evening) if match.untimed else f"{evening} {at:%H:%M}",
        "note": match.note,
    }
