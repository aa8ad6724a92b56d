"""Commands that create leagues and print their links and standings."""

from typing import Any

import click

from referee.cli.common import database, json_option, league_option, print_json, progress
from referee.league.club import keys, leagues
from referee.league.club.keys import Role
from referee.league.demo import create_demo, replace_front_page_demos
from referee.league.hosting import deleting, listing
from referee.league.ranking import ratings, standings
from referee.store.models import League
from referee.text.languages import _, ngettext
from referee.text.refusals import Refusal


@click.group(no_args_is_help=False)
def league() -> None:
    """Create, list and delete leagues."""


@league.command()
@click.argument("name")
@click.option("--timezone", metavar="ZONE", help="Such as Europe/Moscow. Default: this machine's.")
@json_option
def create(name: str, timezone: str | None, as_json: bool) -> None:
    """Create a league and print its links."""
    with database(create=True):
        _print_league(leagues.create_league(name, timezone), as_json)


@league.command("list")
@json_option
def list_leagues(as_json: bool) -> None:
    """Print every league with its links."""
    # Scripts ask this of a new install, to learn whether to create a league.
    with database(create=True):
        found = leagues.all_leagues()
        if as_json:
            print_json([_describe(each) for each in found])
        elif not found:
            click.echo(_("There is no league yet."))
        else:
            for each in found:
                _print_league(each, as_json=False)


@league.command()
@click.argument("league_id", metavar="ID")
@click.option("--yes", is_flag=True, help="Erase it. Without this, only say what would go.")
def delete(league_id: str, yes: bool) -> None:
    """Erase a league and all that is its own, at once and for good."""
    with database():
        found = leagues.find_league(league_id, even_deleted=True)
        size = listing.sizes_of([found])[found.id]
        what = {
            "name": found.name,
            "matches": ngettext("%(num)s match", "%(num)s matches", size.matches),
            "players": ngettext("%(num)s player", "%(num)s players", size.players),
        }
        if not yes:
            raise Refusal(
                _(
                    "This would erase “%(name)s” for good: %(matches)s, %(players)s. "
                    "Add --yes to do it.",
                    **what,
                )
            )
        deleting.erase(found.id)
    click.echo(_("Erased “%(name)s”: %(matches)s, %(players)s.", **what))


@click.command("host-link")
@click.option("--replace", is_flag=True, help="Make a new one; the old one stops working.")
def host_link(replace: bool) -> None:
    """Print the link that lists, enters and creates leagues."""
    with database(create=True):
        keys.host_key(replace)
        click.echo(keys.host_link())


@click.command()
def migrate() -> None:
    """Bring the database up to date without serving."""
    with database(create=True):
        click.echo(_("The database is up to date."))


@click.command("standings")
@league_option
@json_option
def print_standings(league_id: str, as_json: bool) -> None:
    """Print a league's standings."""
    with database():
        ratings.catch_up(leagues.find_league(league_id).id)
        found = leagues.find_league(league_id)
        rows = standings.standings(found)
        if as_json:
            print_json(standings.as_json(found, rows))
            return
    table: list[tuple[str, ...]] = [
        ("", _("Player"), _("Matches"), _("Wins"), _("Goats"), _("Penalties"))
    ]
    table += [(str(row.place), row.player, *map(str, row.tally[:4])) for row in rows]
    width = max(len(cells[1]) for cells in table)
    for place, player, *figures in table:
        click.echo(f"{place:>3} {player:<{width}}" + "".join(f"{cell:>10}" for cell in figures))


@click.command()
@click.option(
    "--matches", default=200, type=click.IntRange(0, 1_000_000), metavar="N", show_default=True
)
@click.option(
    "--front-page", is_flag=True, help="Make or replace the front page's demo, in each language."
)
@json_option
def demo(matches: int, front_page: bool, as_json: bool) -> None:
    """Add a league of simulated matches to look around in."""
    with database(create=True):
        shown = progress(_("Matches"), err=True)
        if not front_page:
            _print_league(create_demo(matches, shown), as_json)
        elif as_json:
            made = replace_front_page_demos(matches, shown)
            print_json([_describe(each) | {"language": each.demo_language} for each in made])
        else:
            for each in replace_front_page_demos(matches, shown):
                _print_league(each, as_json=False)


def _roles_in(league: League) -> list[Role]:
    """The front page's demo is for watching only."""
    return [Role.VIEW] if league.demo_language else list(Role)


def _describe(league: League) -> dict[str, Any]:
    return {
        "id": league.id,
        "name": league.name,
        "keys": {role.word: keys.key_of(league, role) for role in _roles_in(league)},
        "links": {role.word: keys.join_link(league, role) for role in _roles_in(league)},
    }


def _print_league(league: League, as_json: bool) -> None:
    if as_json:
        print_json(_describe(league))
        return
    click.echo(f"{league.name} (id {league.id})")
    labels = _("Watching"), _("Scoring"), _("Admin")
    for role, label in zip(_roles_in(league), labels, strict=False):
        click.echo(f"  {label:<14}{keys.join_link(league, role)}")


COMMANDS = (league, host_link, migrate, print_standings, demo)
