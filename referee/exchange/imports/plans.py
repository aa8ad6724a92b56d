"""Importing a spreadsheet: say what it would do, then do all of it or none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from referee.exchange.imports.choices import Changed, Choices, SeasonSide
from referee.exchange.imports.duplicates import as_correction, find_overlap, source_of
from referee.exchange.imports.lookalikes import lookalikes
from referee.exchange.imports.reports import Report, open_import, written_day
from referee.exchange.imports.sheet_dates import has_durations
from referee.exchange.imports.sheet_files import (
    SheetRow,
    dated_rows,
    read_sheet_file,
    showing,
)
from referee.exchange.spreadsheet.joining import naming_row
from referee.exchange.spreadsheet.roles.layouts import Layout, remember_layout
from referee.league import bulk
from referee.league.bulk import Progress, WholeMatch
from referee.league.club import clock, leagues, players
from referee.league.club.names import name_key, printable
from referee.league.club.players import names_in
from referee.league.play import paper
from referee.league.ranking.dating import Calendar, which_season
from referee.store.columns import is_our_id, new_id
from referee.store.database import db, writing
from referee.store.models import League, Match, Player, Spelling
from referee.text.languages import _
from referee.text.refusals import Invalid

_SHOWN_MATCHES = 5


@dataclass(frozen=True, kw_only=True)
class SheetReport(Report):
    """The report on a sheet, with its columns as they were read."""

    layout: Layout


class _Correction(NamedTuple):
    match: Match
    row: SheetRow
    result: paper.PaperResult


@dataclass
class _Plan:
    """What an import will store. `new_players` is by id, and `new_spellings` by name key.

    `repeated` has the ids of the matches that an earlier import brought, and this file holds too.
    """

    report: Report
    matches: list[WholeMatch]
    new_players: dict[str, str]
    new_spellings: dict[str, str]
    corrections: list[_Correction]
    repeated: list[str]


def import_sheet(
    league: League,
    path: Path,
    workbook: bool,
    source: str,
    choices: Choices,
    dry_run: bool,
    who: str,
    reading: Progress,
    saving: Progress,
) -> SheetReport:
    layout, sheet, others = read_sheet_file(league, path, workbook, choices, reading)
    with showing(layout):
        rows = dated_rows(league, layout, sheet, choices)
        if dry_run:
            plan = _plan(league, rows, choices)
        else:
            with writing(league.id) as league:
                # Under the lock, so that two imports of one file cannot both find it new.
                plan = _plan(league, rows, choices)
                if plan.matches or plan.new_spellings or plan.new_players:
                    _store_plan(league, plan, source, who, saving)
                for match, row, result in plan.corrections:
                    paper.rewrite_result(match, result, who)
                    match.source_row = source_of(row, match.source_row)
                if choices.columns is not None:
                    remember_layout(league, layout, sheet.omitted)
    report = replace(
        plan.report,
        skipped=sorted([*sheet.skipped, *plan.report.skipped]),
        unknown_columns=[
            *sheet.unknown_columns,
            *([_("Time")] if has_durations(sheet.results) else []),
        ],
        undated=sheet.undated,
        other_sheets=others,
        guessed_code_page=sheet.guessed_code_page,
    )
    return SheetReport(**vars(report), layout=layout)


def _plan(league: League, all_rows: Sequence[SheetRow], choices: Choices) -> _Plan:
    known, key_of = players.spellings_in(league), cache(name_key)
    new_names: dict[str, str] = {}
    for row in all_rows:
        for name in row.result.seats:
            if key_of(name) not in known:
                new_names.setdefault(key_of(name), name)
    players.check_room(league, len(new_names) - len(choices.same_as))
    ids = known | {key: new_id() for key in new_names}
    aliases = _aliases(choices, new_names, ids)
    ids |= aliases

    seats = {}
    for row in all_rows:
        names = row.result.seats
        own = seats[row.number] = [ids[key_of(name)] for name in names]
        if len(set(own)) < len(own):
            twice = next(name for name, who in zip(names, own, strict=True) if own.count(who) > 1)
            with naming_row(row.number):
                raise Invalid(_("%(name)s is seated twice.", name=twice))
    overlap = find_overlap(league, all_rows, seats, ids)
    stored = overlap.stored
    rows = [row for row in all_rows if row.number not in stored]
    _question_totals(league, rows, choices)
    rows = _in_seasons(Calendar(league), rows, choices.season)
    corrections = _corrections(rows, overlap.changed, choices.changed, known)
    if corrections:
        rows = [row for row in rows if row.number not in overlap.changed]
    rows.sort(key=lambda row: row.result.started_at)

    rules = cache(lambda target: league.house_rules.changed({"target": target}))
    matches = [
        WholeMatch(
            started_at=row.result.started_at,
            seats=seats[row.number],
            teams=len(row.result.sides[0]) > 1,
            rules=rules(row.result.target),
            paper_totals=row.result.totals,
            note=row.result.note,
            source_id=row.source_id,
            source_row=source_of(row),
            untimed=row.result.untimed,
        )
        for row in rows
    ]
    needed = {who for match in matches for who in match.seats} | set(aliases.values())
    needed |= {ids[key_of(name)] for each in corrections for name in each.result.seats}
    new_players = {
        ids[key]: name
        for key, name in new_names.items()
        if key not in aliases and ids[key] in needed
    }
    players.check_room(league, len(new_players))
    leagues.check_room(league, len(matches))
    differing = _("the match with this id has another result here, which is kept")
    report = Report(
        matches=len(matches),
        already=len(stored),
        new_players=list(new_players.values()),
        lookalikes=lookalikes(new_players.values(), names_in(league).values()),
        skipped=[(row, differing) for row, same in stored.items() if not same],
        changed=len(corrections),
        sample=_sample(rows + [replace(each.row, result=each.result) for each in corrections]),
        span=_date_span(league, matches),
    )
    repeated = overlap.repeated + [each.match.id for each in corrections]
    return _Plan(report, matches, new_players, aliases, corrections, repeated)


def _sample(rows: Sequence[SheetRow]) -> list[paper.PaperResult]:
    """Return the results that stand first in the sheet, to be held against its first rows."""
    return [row.result for row in sorted(rows, key=lambda row: row.number)[:_SHOWN_MATCHES]]


def _question_totals(league: League, rows: Sequence[SheetRow], choices: Choices) -> None:
    """Refuse totals that are probably not a match's final penalties, unless the user has said."""
    rules = league.house_rules
    for row in rows:
        result = row.result
        if not choices.ended_early and max(result.totals) < result.target:
            with naming_row(row.number):
                result.check()
        trusted = choices.as_written or is_our_id(row.source_id)
        if not trusted and result.looks_like_card_points(rules):
            totals = ":".join(map(str, result.totals))
            with naming_row(row.number):
                cause = _("%(totals)s looks like card points, not penalties.", totals=totals)
                raise Invalid(cause, "card_points")


def _in_seasons(
    calendar: Calendar, rows: Sequence[SheetRow], side: SeasonSide | None
) -> list[SheetRow]:
    """Return the rows, each that has no time in the chosen season if its evening has two."""
    parts_of, placed = cache(calendar.parts_of), []
    for row in rows:
        if (
            row.result.untimed
            and len(parts := parts_of(calendar.evening_of(row.result.started_at))) > 1
        ):
            if side is None:
                with naming_row(row.number):
                    raise which_season(parts)
            moment = calendar.untimed_moment(
                parts[0 if side == "closed" else -1], row.result.started_at
            )
            placed.append(replace(row, result=replace(row.result, started_at=moment)))
        else:
            placed.append(row)
    return placed


def _corrections(
    rows: Sequence[SheetRow],
    changed: Mapping[int, str],
    choice: Changed | None,
    known: Mapping[str, str],
) -> list[_Correction]:
    """Return the rows that correct a stored match. If some may, the user must have said."""

    def correction(row: SheetRow) -> _Correction:
        match = db.session.get_one(Match, changed[row.number])
        return _Correction(match, row, as_correction(row, match, known))

    found = [row for row in rows if row.number in changed]
    if found and choice is None:
        match, row, result = correction(found[0])
        question = _(
            "“%(old)s” was imported, and that row is gone. "
            "Is “%(new)s” a correction, or another match? Rows like this: %(count)s.",
            old=_in_words(paper.result_of(match), match.league),
            new=_in_words(result, match.league),
            count=len(found),
        )
        with naming_row(row.number):
            raise Invalid(question, "changed")
    return list(map(correction, found)) if choice == "correct" else []


def _in_words(result: paper.PaperResult, league: League) -> str:
    return f"{written_day(clock.evening_of(result.started_at, league.zone))} {result.scores}"


def _aliases(
    choices: Choices, new_names: Mapping[str, str], ids: Mapping[str, str]
) -> dict[str, str]:
    """Map the key of each new name that means another player to that player's id."""
    wanted = {
        name_key(name): other
        for name, other in choices.same_as.items()
        if name_key(name) != name_key(other)
    }
    aliases = {}
    for key, other in wanted.items():
        if key in new_names:
            if name_key(other) not in ids or name_key(other) in wanted:
                raise Invalid(_("Nobody here is called “%(name)s”.", name=printable(other)))
            aliases[key] = ids[name_key(other)]
    return aliases


def _date_span(league: League, matches: list[WholeMatch]) -> tuple[date, date] | None:
    """Return the first and last evening of matches that are in order of time."""
    if not matches:
        return None
    first, last = (clock.evening_of(matches[at].started_at, league.zone) for at in (0, -1))
    return first, last


def _store_plan(league: League, plan: _Plan, source: str, who: str, progress: Progress) -> None:
    record = open_import(league, source, len(plan.matches), who)
    record.other_changes = {"spellings": list(plan.new_spellings), "repeated": plan.repeated}
    spellings = {
        name_key(name): player for player, name in plan.new_players.items()
    } | plan.new_spellings
    db.session.flush()
    bulk.insert_rows(
        Player,
        [
            {"id": player, "league_id": league.id, "name": name, "import_id": record.id}
            for player, name in plan.new_players.items()
        ],
    )
    bulk.insert_rows(
        Spelling,
        [
            {"league_id": league.id, "key": key, "player_id": player}
            for key, player in spellings.items()
        ],
    )
    bulk.store_matches(league, plan.matches, record.id, progress)
