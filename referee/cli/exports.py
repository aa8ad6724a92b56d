"""`kozel export`: a league or a match, to a file."""

from pathlib import Path
from typing import get_args

import click

from referee.cli.common import database, league_option, progress
from referee.exchange.exports import exporting
from referee.exchange.exports.exporting import Format
from referee.league.club import leagues
from referee.league.club.names import printable
from referee.league.play import matches
from referee.league.ranking import ratings
from referee.store import backups
from referee.store.copies import whole_file
from referee.text.languages import _
from referee.text.refusals import NotFound


@click.command()
@league_option
@click.option("--format", "kind", required=True, type=click.Choice(get_args(Format)))
@click.option(
    "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), metavar="FILE"
)
@click.option("--match", "match_id", metavar="ID", help="One match, deal by deal.")
@click.option("--semicolons", is_flag=True, help="For CSV, where Excel expects them.")
def export(
    league_id: str, kind: Format, output: Path, match_id: str | None, semicolons: bool
) -> None:
    """Write a league's matches to a file."""
    with database():
        backups.refuse_own_files(output)
        if kind == "xlsx":
            ratings.catch_up(leagues.find_league(league_id).id)
        league = leagues.find_league(league_id)
        match = matches.find_match(printable(match_id)) if match_id else None
        if match_id and not (match and match.league_id == league.id):
            raise NotFound(_("There is no such match."))
        with whole_file(output) as scratch, scratch.open("wb") as out:
            exporting.export(league, kind, out, match, ";" if semicolons else ",", progress)
    click.echo(_("Written to %(file)s.", file=output))
