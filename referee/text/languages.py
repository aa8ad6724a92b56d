"""English and Russian, for pages and for the terminal alike."""

import io
import locale
import os
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LANGUAGES = {"en": "English", "ru": "Русский"}

current = ContextVar("language", default="en")


def catalogue_path(language: str) -> Path:
    return Path(__file__).parent / "translations" / f"{language}.po"


@cache
def catalogue(language: str) -> Catalog:
    if language == "en":
        return Catalog(locale="en")
    with catalogue_path(language).open("rb") as source:
        return read_po(source)


@cache
def _translations(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    # Compiled in memory: a missing or stale .mo file would silently give English.
    compiled = io.BytesIO()
    write_mo(compiled, catalogue(language))
    compiled.seek(0)
    return GNUTranslations(compiled)


def translate(message: str) -> str:
    return _translations(current.get()).gettext(message)


def translate_plural(one: str, many: str, number: int) -> str:
    return _translations(current.get()).ngettext(one, many, number)


def _(message: str, **values: object) -> str:
    return translate(message) % values


def ngettext(one: str, many: str, number: int, **values: object) -> str:
    return translate_plural(one, many, number) % {"num": number, **values}


def translatable(message: str) -> str:
    """Marks a string for the catalogue; it is translated where it is shown."""
    return message


def terminal_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and calls its locale "Russian_Russia".
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "ru" if name.lower().startswith("ru") else "en"
