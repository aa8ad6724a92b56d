"""Standings in plain words and figures, to take to the club's chat as text or as a picture."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from referee.league.ranking.standings import RankingRule, Row
from referee.store.models import League
from referee.text.languages import _, ngettext
from referee.web.support.templating import figure, percent

SHARED_ROWS = 20


class Table(NamedTuple):
    """Rows never go without the rule that placed them."""

    title: str
    rows: Sequence[Row]
    order: RankingRule


def summary(
    league: League, subtitle: str, headlines: Sequence[str], tables: Sequence[Table], name: str
) -> dict[str, Any]:
    """What static/screens/ranking/picture.js draws."""
    return {
        "title": league.name,
        "subtitle": subtitle,
        "headlines": headlines,
        "tables": [_shared(table) for table in tables if table.rows],
        "file": f"kozel-{name}.png",
    }


def as_text(summary: dict[str, Any]) -> str:
    lines = [summary["title"], summary["subtitle"], *summary["headlines"]]
    for table in summary["tables"]:
        lines += ["", f"{table['title']} ({' / '.join(table['columns']).lower()})"]
        for place, name, *figures in table["rows"]:
            lines.append(f"{place}. {name}: {' / '.join(map(str, figures))}")
        lines.append(table["note"])
    return "\n".join(lines)


def how_placed(order: RankingRule) -> str:
    if order.ranking == "wins":
        return _("Places go by wins, then fewer goats, then fewer penalties.")
    if order.rated_from:
        return _("Places go by the rating earned in this period. Provisional ratings come last.")
    if order.ranking == "rating":
        return _("Places go by rating. Provisional ratings come last.")
    if order.min_matches == 1:
        return _("Places go by win rate.")
    return ngettext(
        "Places go by win rate. Those with fewer than %(num)s match come last.",
        "Places go by win rate. Those with fewer than %(num)s matches come last.",
        order.min_matches,
    )


def note_under(table: Table) -> str:
    """Says how the places go, and what a ? means if the table shows one."""
    note = how_placed(table.order)
    if table.order.ranking == "rating" and any(row.provisional for row in table.rows[:SHARED_ROWS]):
        note += " " + _("A rating marked ? rests on fewer than five matches.")
    return note


def _shared(table: Table) -> dict[str, Any]:
    """The last column is the figure that places go by, or under wins the one that breaks a tie."""
    ranking = table.order.ranking
    last = {"wins": _("Penalties"), "win_rate": _("Win %%"), "rating": _("Rating")}[ranking]

    def cells(row: Row) -> list[Any]:
        own = {
            "wins": row.tally.penalties,
            "win_rate": percent(row.tally.wins, row.tally.matches),
            "rating": figure(row.rating) + "?" * row.provisional,
        }
        return [row.place, row.player, *row.tally[:3], own[ranking]]

    return {
        "title": table.title,
        "columns": [_("Matches"), _("Wins"), _("Goats"), last],
        "rows": list(map(cells, table.rows[:SHARED_ROWS])),
        "note": note_under(table),
    }
