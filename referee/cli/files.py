"""Commands that read and write files."""

from pathlib import Path

import click

from referee.cli.common import database, league_option, progress
from referee.exchange import backups, decoding
from referee.exchange.archive.reading import is_archive
from referee.exchange.importing import Choices, import_file
from referee.exchange.spreadsheet import grids
from referee.exchange.spreadsheet.dates import AskDateOrder, DateOrder
from referee.league.club import leagues
from referee.text.languages import _
from referee.text.refusals import Invalid

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("import")
@click.argument("file", type=_FILE)
@league_option
@click.option("--dry-run", is_flag=True, help="Say what it would do, and do nothing.")
@click.option("--day-first", is_flag=True, help="07/03/2026 is 7 March.")
@click.option("--month-first", is_flag=True, help="07/03/2026 is July 3.")
@click.option(
    "--encoding", metavar="NAME", help="Of a text file, such as cp1251. Default: a guess."
)
def import_(
    file: Path,
    league_id: str,
    dry_run: bool,
    day_first: bool,
    month_first: bool,
    encoding: str | None,
) -> None:
    """Add a spreadsheet's results, an archive, or a phone's saved matches to a league."""
    if day_first and month_first:
        raise click.UsageError("Give --day-first or --month-first, not both.")
    order: DateOrder | None = "day_first" if day_first else "month_first" if month_first else None
    if encoding is not None:
        decoding.check_encoding(encoding)
    choices = Choices(order, encoding=encoding)
    with file.open("rb") as source:
        head = source.read(200)
        # An archive is whatever size its league made it.
        if not is_archive(head):
            grids.check_size(file.stat().st_size)
        data = head + source.read()
    with database():
        league = leagues.find_league(league_id)
        steps = {"reading": progress(_("Rows read")), "saving": progress(_("Matches saved"))}
        try:
            report = import_file(league, data, file.name, choices, dry_run, "", **steps)
        except AskDateOrder as question:
            raise Invalid(question.message + " " + _("Add --day-first or --month-first.")) from None
    lines = [report.headline(), *report.remarks()]
    if report.new_players:
        lines.append(_("New players: %(names)s.", names=", ".join(report.new_players)))
    for name, other in report.lookalikes.items():
        lines.append(f"{name}: " + _("looks like %(name)s", name=other))
    click.echo(
        "\n".join(
            [*lines, _("This was a dry run: nothing was changed.") if dry_run else _("Done.")]
        )
    )


@click.command()
@click.argument("file", type=_FILE)
def backup(file: Path) -> None:
    """Copy all the data, keys included, to one file. The server may be running."""
    with database(migrate=False):
        backups.back_up(file)
    click.echo(_("Written to %(file)s.", file=file))


@click.command()
@click.argument("file", type=_FILE)
def restore(file: Path) -> None:
    """Replace all the data with a backup. The server must be stopped."""
    with database(migrate=False):
        kept = backups.restore(file)
    click.echo(
        _("Restored. What it replaced is in %(file)s.", file=kept) if kept else _("Restored.")
    )


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def site(folder: Path) -> None:
    """Write the Play tab as static files, for a phone with no server."""
    from referee.web.play.site import write_site

    write_site(folder)
    click.echo(_("Written to %(file)s.", file=folder))


COMMANDS = (import_, backup, restore, site)
