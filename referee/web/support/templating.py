"""The request's language, and what every template can use."""

import re
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from functools import cache

from flask import Flask, g, request
from lucide.jinja import lucide
from markupsafe import Markup

from referee.league.club import clock, limits
from referee.league.club.keys import Role
from referee.rules import Rank, Suit
from referee.rules.sheet import DEAL_KINDS
from referee.text import cards, languages
from referee.text.dates import day
from referee.web.support import assets, cookies, live, paging, security

_ICONS = {
    "play": "spade",
    "league": "chart-no-axes-column",
    "referee": "scale",
    "more": "menu",
    "rules": "book-open",
    "back": "chevron-left",
    "menu": "ellipsis",
    "invite": "qr-code",
    "undo": "undo-2",
    "smartphone": "smartphone",
    "clock": "clock",
    "write": "pencil",
    "trophy": "trophy",
}


def install(app: Flask) -> None:
    app.before_request(_choose_language)
    app.teardown_request(_forget_language)
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    jinja.add_extension("jinja2.ext.i18n")
    jinja.install_gettext_callables(  # type: ignore[attr-defined]
        languages.translate, languages.translate_plural, newstyle=True
    )
    jinja.globals.update(
        asset=assets.asset,
        build=assets.build,
        csrf_token=security.csrf_token,
        language=languages.current.get,
        decimal_sign=languages.decimal_sign,
        percent=percent,
        grouped=languages.grouped,
        TRANSLATED=languages.TRANSLATED,
        LANGUAGES=languages.LANGUAGES,
        url_with=paging.url_with,
        PAGE_POLICY=security.PAGE_POLICY,
        icon=icon,
        DEAL_KINDS=DEAL_KINDS,
        Rank=Rank,
        Role=Role,
        Suit=Suit,
        limits=limits,
        YOUR_TABLE=live.YOUR_TABLE,
    )
    jinja.filters.update(
        day=day,
        day_and_time=day_and_time,
        figure=figure,
        time_of_day=time_of_day,
        sign=sign,
        suit_name=lambda suit: cards.suit_name(Suit(suit)),
        rank_letter=cards.rank_letter,
        card_name=cards.card_name,
        spoken_card=cards.spoken_card,
    )


@cache
def icon(name: str) -> Markup:
    """A Lucide icon, with its looks left to the styles."""
    inner = re.sub(r"^<svg[^>]*>|\s*\n\s*", "", lucide(_ICONS[name]))
    return Markup(
        f'<svg class="glyph" viewBox="0 0 24 24" aria-hidden="true" data-icon="{name}">{inner}'
    )


def sign(suit: str) -> str:
    # The selector keeps phones from drawing the suit as an emoji.
    return Suit(suit).sign + "\ufe0e"


def figure(value: float | None, places: int = 1, signed: bool = False) -> str:
    if value is None:
        return "–"
    # Python alone would round a half to the even digit, and show 62.5 as 62.
    rounded = Decimal(str(value)).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    text = f"{rounded:{'+' if signed else ''}zf}".replace("-", "−")
    return text.replace(".", languages.decimal_sign())


def percent(part: int, whole: int) -> str:
    return figure(100 * part / whole, 0)


def day_and_time(value: datetime, untimed: bool = False) -> str:
    if untimed:
        return day(clock.evening_of(value, g.league.zone))
    local = value.astimezone(g.league.zone)
    return f"{day(local.date())}, {local:%H:%M}"


def time_of_day(value: datetime) -> str:
    return f"{value.astimezone(g.league.zone):%H:%M}"


def _choose_language() -> None:
    chosen = cookies.recall("language")
    if chosen not in languages.LANGUAGES:
        # Not Werkzeug's best_match, which for "en-GB, de;q=0.5" prefers German to plain English.
        chosen = languages.best_language(tag for tag, weight in request.accept_languages if weight)
    g.language_before = languages.current.set(chosen)


def _forget_language(_error: BaseException | None) -> None:
    if before := g.pop("language_before", None):
        languages.current.reset(before)
