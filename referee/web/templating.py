"""The request's language, and what every template can use."""

from datetime import date, datetime
from functools import lru_cache

from babel.dates import format_date
from flask import Flask, g, request

from referee import language
from referee.league import card_words, limits
from referee.league.keys import Role
from referee.rules import Suit
from referee.web import assets, cookies, paging, security


def install(app: Flask) -> None:
    app.before_request(_choose_language)
    app.teardown_request(_forget_language)
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    jinja.add_extension("jinja2.ext.i18n")
    jinja.install_gettext_callables(  # type: ignore[attr-defined]
        language.translate, language.translate_plural, newstyle=True
    )
    jinja.globals.update(
        asset=assets.asset,
        build=assets.build,
        csrf_token=security.csrf_token,
        language=language.current.get,
        LANGUAGES=language.LANGUAGES,
        here=paging.here,
        Role=Role,
        Suit=Suit,
        limits=limits,
    )
    jinja.filters.update(
        day=day,
        moment=moment,
        figure=figure,
        sign=sign,
        suit_name=lambda suit: card_words.suit_name(Suit(suit)),
        rank_letter=card_words.rank_letter,
        card_name=card_words.card_name,
        spoken_card=card_words.spoken_card,
    )


def sign(suit: str) -> str:
    # The selector keeps phones from drawing the suit as an emoji.
    return Suit(suit).sign + "\ufe0e"


def figure(value: float | None, places: int = 1, signed: bool = False) -> str:
    if value is None:
        return "–"
    text = f"{value:{'+' if signed else ''}z.{places}f}".replace("-", "−")
    return text.replace(".", ",") if language.current.get() == "ru" else text


def day(value: date) -> str:
    return _day(value, language.current.get())


def moment(value: datetime) -> str:
    local = value.astimezone(g.league.zone)
    return f"{day(local.date())}, {local:%H:%M}"


@lru_cache(maxsize=1024)
def _day(value: date, code: str) -> str:
    return format_date(value, "d MMM y", locale=code)


def _choose_language() -> None:
    chosen = cookies.recall("language")
    if chosen not in language.LANGUAGES:
        # By order of preference, whatever the region: "ru-KZ, en" asks for Russian.
        asked = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
        chosen = next((code for code in asked if code in language.LANGUAGES), "en")
    g.language_before = language.current.set(chosen)


def _forget_language(_error: BaseException | None) -> None:
    if before := g.pop("language_before", None):
        language.current.reset(before)
