"""Standings in plain words and figures, to take to the club's chat as text or as a picture."""

from collections.abc import Mapping, Sequence
from typing import Any

from referee.league.ranking.standings import RankingRule, Row
from referee.store.models import League
from referee.text.languages import _
from referee.web.support.templating import figure

_SHARED_ROWS = 20


def summary(
    league: League,
    subtitle: str,
    headlines: Sequence[str],
    tables: Mapping[str, Sequence[Row]],
    name: str,
    order: RankingRule | None = None,
) -> dict[str, Any]:
    """What static/screens/ranking/picture.js draws. With an `order`, it ends with its figure."""
    ranking = order.ranking if order else "wins"
    last = {"wins": _("Penalties"), "win_rate": _("Win %%"), "rating": _("Rating")}[ranking]

    def cells(row: Row) -> list[Any]:
        own = {"win_rate": round(100 * row.win_rate), "rating": figure(row.rating)}
        return [row.place, row.player, *row.tally[:3], own.get(ranking, row.tally.penalties)]

    return {
        "title": league.name,
        "subtitle": subtitle,
        "headlines": headlines,
        "columns": [_("Matches"), _("Wins"), _("Goats"), last],
        "tables": [
            {"title": title, "rows": list(map(cells, rows[:_SHARED_ROWS]))}
            for title, rows in tables.items()
        ],
        "file": f"kozel-{name}.png",
    }


def as_text(summary: dict[str, Any]) -> str:
    lines = [summary["title"], summary["subtitle"], *summary["headlines"]]
    for table in summary["tables"]:
        lines += ["", f"{table['title']} ({' / '.join(summary['columns']).lower()})"]
        for place, name, *figures in table["rows"]:
            lines.append(f"{place}. {name}: {' / '.join(map(str, figures))}")
    return "\n".join(lines)
