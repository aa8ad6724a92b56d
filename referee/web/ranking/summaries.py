"""Standings in plain words and figures, to take to the club's chat as text or as a picture."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from referee.league.ranking.standings import RankingRule, Row, goats_of
from referee.store.models import League
from referee.text.languages import _, ngettext
from referee.web.support.templating import figure, percent

SHARED_ROWS = 20
PICTURED_ROWS = 5


class Table(NamedTuple):
    """Rows never go without the rule that placed them."""

    title: str
    rows: Sequence[Row]
    order: RankingRule


def names_of(rows: Sequence[Row]) -> str:
    return ", ".join(row.player for row in rows)


def picture(
    league: League, table: Table, goat_label: str, news: Sequence[str], footer: str, name: str
) -> dict[str, Any]:
    """What static/lib/picture.js draws: the goat, the `news` of the best, and the first rows."""
    goats = goats_of(table.rows)
    lines = [
        ("label", goat_label if goats else _("Nobody is the goat")),
        ("names", names_of(goats)),
        *(("news", line) for line in news),
        *(
            ("row", f"{row.place}. {row.player} — {_reason(row, table.order)}")
            for row in table.rows[:PICTURED_ROWS]
        ),
        ("foot", note_under(table._replace(rows=table.rows[:PICTURED_ROWS]))),
        ("foot", f"{league.name} · {footer}"),
    ]
    return {
        "side": 0,
        "lines": [{"look": look, "text": text} for look, text in lines],
        "file": f"kozel-{name}.png",
    }


def as_text(headlines: Sequence[str], tables: Sequence[Table]) -> str:
    """A row ends in the figure that places go by, or under wins the one that breaks a tie."""
    lines = list(headlines)
    for table in tables:
        ranking = table.order.ranking
        last = {"wins": _("Penalties"), "win_rate": _("Win %%"), "rating": _("Rating")}[ranking]
        columns = " / ".join([_("Matches"), _("Wins"), _("Goats"), last])
        lines += ["", f"{table.title} ({columns.lower()})"]
        for row in table.rows[:SHARED_ROWS]:
            own = {
                "wins": row.tally.penalties,
                "win_rate": percent(row.tally.wins, row.tally.matches),
                "rating": _rating(row),
            }
            figures = " / ".join(map(str, [*row.tally[:3], own[ranking]]))
            lines.append(f"{row.place}. {row.player}: {figures}")
        lines.append(note_under(table))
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


def _rating(row: Row) -> str:
    return figure(row.rating) + "?" * row.provisional


def _reason(row: Row, order: RankingRule) -> str:
    """The figure that gave the row its place, in words."""
    wins, matches = row.tally.wins, row.tally.matches
    if order.ranking == "rating":
        return _rating(row)
    if order.ranking == "win_rate":
        return _("%(rate)s%% won", rate=percent(wins, matches))
    return ngettext(
        "%(num)s win in %(matches)s", "%(num)s wins in %(matches)s", wins, matches=matches
    )
