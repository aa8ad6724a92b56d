"""Commands that read and write files."""

from pathlib import Path
from typing import get_args

import click

from referee.cli.common import database, league_option, progress
from referee.exchange.imports.choices import Changed, Choices, SeasonSide
from referee.exchange.imports.importing import import_file
from referee.exchange.imports.sheet_files import SheetRefused
from referee.exchange.parsing import decoding
from referee.exchange.spreadsheet.cells import text_of
from referee.exchange.spreadsheet.dates import DateOrder
from referee.exchange.spreadsheet.roles.columns import format_columns, letter, parse_columns
from referee.league.club import leagues
from referee.league.club.names import printable
from referee.store.database import warn_with
from referee.text.languages import _
from referee.text.refusals import Invalid

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("import")
@click.argument("file", type=_FILE)
@league_option
@click.option("--dry-run", is_flag=True, help="Say what it would do, and do nothing.")
@click.option("--day-first", is_flag=True, help="07/03/2026 is 7 March.")
@click.option("--month-first", is_flag=True, help="07/03/2026 is July 3.")
@click.option("--evening-dates", is_flag=True, help="00:20 under 2 October ends that evening.")
@click.option(
    "--calendar-dates", is_flag=True, help="00:20 under 2 October ends the evening before."
)
@click.option(
    "--season",
    type=click.Choice(get_args(SeasonSide)),
    help="Where a match with no time counts, on the date when a season was closed.",
)
@click.option("--sheet", metavar="NAME", help="Of a workbook. Default: the first with results.")
@click.option(
    "--encoding", metavar="NAME", help="Of a text file, such as cp1251. Default: a guess."
)
@click.option(
    "--columns", metavar="ROLES", help='Such as "date=A side1=B+C side2=D+E score1=F score2=G".'
)
@click.option("--teams", is_flag=True, help="Totals in two equal halves are two teams.")
@click.option("--alone", is_flag=True, help="Totals in two equal halves are a coincidence.")
@click.option("--as-written", is_flag=True, help="Accept totals that look like card points.")
@click.option("--ended-early", is_flag=True, help="Accept matches that nobody lost.")
@click.option(
    "--changed",
    type=click.Choice(get_args(Changed)),
    help="What a row does if it has changed since it was imported.",
)
def import_(
    file: Path,
    league_id: str,
    dry_run: bool,
    day_first: bool,
    month_first: bool,
    evening_dates: bool,
    calendar_dates: bool,
    season: SeasonSide | None,
    sheet: str | None,
    encoding: str | None,
    columns: str | None,
    teams: bool,
    alone: bool,
    as_written: bool,
    ended_early: bool,
    changed: Changed | None,
) -> None:
    """Add a spreadsheet's results, an archive, or a phone's saved matches to a league."""
    if day_first and month_first:
        raise click.UsageError("Give --day-first or --month-first, not both.")
    if evening_dates and calendar_dates:
        raise click.UsageError("Give --evening-dates or --calendar-dates, not both.")
    if teams and alone:
        raise click.UsageError("Give --teams or --alone, not both.")
    order: DateOrder | None = "day_first" if day_first else "month_first" if month_first else None
    if encoding is not None:
        decoding.check_encoding(encoding)
    choices = Choices(
        order,
        encoding=encoding,
        columns=None if columns is None else parse_columns(columns),
        teams=teams if teams or alone else None,
        as_written=as_written,
        ended_early=ended_early,
        changed=changed,
        dates="evening" if evening_dates else "calendar" if calendar_dates else None,
        season=season,
        sheet=sheet,
    )
    with file.open("rb") as source, database():
        warn_with(click.echo)
        league = leagues.find_league(league_id)
        steps = progress(_("Rows read")), progress(_("Matches saved"))
        try:
            report = import_file(
                league, source, file.name, choices, dry_run, "", *steps, any_size=True
            )
        except SheetRefused as refusal:
            raise Invalid(refusal.message + _next_step(refusal), refusal.code) from None
        lines = [report.headline(), *report.remarks()]
        if report.other_sheets:
            lines.append(_("To read another, add --sheet and its name."))
        for result in report.sample if dry_run else ():
            lines.append(f"  {result.when(league.zone)}: {result.scores}")
    if report.new_players:
        lines.append(_("New players: %(names)s.", names=", ".join(report.new_players)))
    for name, other in report.lookalikes.items():
        lines.append(f"{name}: " + _("looks like %(name)s", name=other))
    click.echo(
        "\n".join(
            [*lines, _("This was a dry run: nothing was changed.") if dry_run else _("Done.")]
        )
    )


def _next_step(refusal: SheetRefused) -> str:
    flags = {
        "date_order": _("Add --day-first or --month-first."),
        "date_kind": _("Add --evening-dates or --calendar-dates."),
        "season": _("Add --season closed or --season next."),
        "teams": _("Add --teams or --alone."),
        "card_points": _("Correct the row, or add --as-written if they are penalties."),
        "not_ended": _("Correct the row, or add --ended-early if the match ended as it stood."),
        "changed": _("Add --changed correct or --changed add."),
    }
    if refusal.code in flags:
        return " " + flags[refusal.code]
    layout = refusal.layout
    if not layout.shown_places():
        return ""
    lines = ["", _("The columns are:")]
    for place in layout.shown_places():
        cells = (text_of(cell) for _number, row in layout.first_rows for cell in row[place:][:1])
        example = printable(next(filter(None, cells), ""))
        lines.append(
            f"  {letter(place)}: " + " · ".join(filter(None, (layout.label(place), example)))
        )
    roles = format_columns(layout.roles) or "date=A"
    advice = (
        _("Say what each column holds, starting from:")
        if refusal.code == "columns"
        else _("Correct the sheet. Or, if its columns are misread, start from:")
    )
    return "\n".join([*lines, advice, f'  --columns "{roles}"'])


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--url", help="The address at which the site will stand, for its QR code.")
def site(folder: Path, url: str | None) -> None:
    """Write the Play tab as static files, for a phone with no server."""
    from referee.web.play.site import write_site

    write_site(folder, url)
    click.echo(_("Written to %(file)s.", file=folder))


COMMANDS = (import_, site)
