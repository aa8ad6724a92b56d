"""Importing a file: say what it would do, then do all of it or none."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cache

from referee.exchange.archive.reading import import_archive, is_archive
from referee.exchange.handovers import import_handover, read_handover
from referee.exchange.reports import Report, open_import
from referee.exchange.spreadsheet.dates import DateOrder
from referee.exchange.spreadsheet.duplicates import already_stored
from referee.exchange.spreadsheet.grids import read_grid
from referee.exchange.spreadsheet.lookalikes import lookalikes
from referee.exchange.spreadsheet.sheets import ClubSheet, naming_row, read_sheet
from referee.league import bulk
from referee.league.bulk import Progress, WholeMatch, no_progress
from referee.league.club import clock, players
from referee.league.club.names import name_key, printable
from referee.league.club.players import names_in
from referee.store.columns import new_id
from referee.store.database import db, writing
from referee.store.models import League, Player, Spelling
from referee.text.languages import _
from referee.text.refusals import Invalid


@dataclass(frozen=True)
class Choices:
    """The user's answers about a file. `same_as` maps a new name to the player that it means."""

    order: DateOrder | None = None
    same_as: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None


@dataclass
class _Plan:
    """What an import will store. `new_players` is by id, and `new_spellings` by name key."""

    report: Report
    matches: list[WholeMatch]
    new_players: dict[str, str]
    new_spellings: dict[str, str]


def import_file(
    league: League,
    data: bytes,
    source: str,
    choices: Choices,
    dry_run: bool,
    who: str = "",
    reading: Progress = no_progress,
    saving: Progress = no_progress,
) -> Report:
    """Import a sheet, an archive or a phone's matches, and return the report.

    The first two go in whole or not at all, and so does each of a phone's matches.
    A dry run stores nothing. `reading` and `saving` are told of the progress.
    """
    if is_archive(data):
        if handover := read_handover(data):
            return import_handover(league, handover, choices.same_as, dry_run, who)
        return import_archive(league, data, source, dry_run, who, saving)
    sheet = read_sheet(
        read_grid(data, choices.encoding),
        league,
        players.spellings_in(league),
        choices.order,
        reading,
    )
    if dry_run:
        return _plan(league, sheet, choices).report
    with writing(league.id) as league:
        # Under the lock, so that two imports of one file cannot both find it new.
        plan = _plan(league, sheet, choices)
        if plan.matches or plan.new_spellings:
            _store_plan(league, plan, source, who, saving)
        return plan.report


def _plan(league: League, sheet: ClubSheet, choices: Choices) -> _Plan:
    known, key_of = players.spellings_in(league), cache(name_key)
    new_names: dict[str, str] = {}
    for row in sheet.rows:
        for name in row.result.seats:
            if key_of(name) not in known:
                new_names.setdefault(key_of(name), name)
    players.check_room(league, len(new_names) - len(choices.same_as))
    ids = known | {key: new_id() for key in new_names}
    aliases = _aliases(choices, new_names, ids)
    ids |= aliases

    seats = {}
    for row in sheet.rows:
        names = row.result.seats
        own = seats[row.number] = [ids[key_of(name)] for name in names]
        if len(set(own)) < len(own):
            twice = next(name for name, who in zip(names, own, strict=True) if own.count(who) > 1)
            with naming_row(row.number):
                raise Invalid(_("%(name)s is seated twice.", name=twice))
    stored = already_stored(league, sheet.rows, seats)
    rows = [row for row in sheet.rows if row.number not in stored]
    # Within a day the file's order is the order of play, upside down if its newest come first.
    if rows and rows[0].result.started_at > rows[-1].result.started_at:
        rows.reverse()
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
            untimed=row.result.untimed,
        )
        for row in rows
    ]
    needed = {who for match in matches for who in match.seats} | set(aliases.values())
    new_players = {
        ids[key]: name
        for key, name in new_names.items()
        if key not in aliases and ids[key] in needed
    }
    players.check_room(league, len(new_players))
    differing = _("the match with this id has another result here, which is kept")
    report = Report(
        matches=len(matches),
        already=len(stored),
        new_players=list(new_players.values()),
        lookalikes=lookalikes(new_players.values(), names_in(league).values()),
        skipped=sorted(
            sheet.skipped + [(row, differing) for row, same in stored.items() if not same]
        ),
        unknown_columns=sheet.unknown_columns,
        other_sheets=sheet.other_sheets,
        guessed_code_page=sheet.guessed_code_page,
        sample=[row.result for row in rows[:3]],
        span=_date_span(league, matches),
    )
    return _Plan(report, matches, new_players, aliases)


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
    record.other_changes = {"spellings": list(plan.new_spellings)}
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
