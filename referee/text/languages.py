"""Translation, for pages and the terminal alike. Each catalogue present is a language."""

import io
import locale
import os
from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel import Locale, negotiate_locale
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, get_decimal_symbol

SOURCE_LANGUAGE = "en"
_FOLDER = Path(__file__).parent / "translations"
TRANSLATED = sorted(path.stem for path in _FOLDER.glob("*.po"))
# Each under its own name for itself.
LANGUAGES = {
    code: (Locale.parse(code).display_name or code).title()
    for code in (SOURCE_LANGUAGE, *TRANSLATED)
}

current = ContextVar("language", default=SOURCE_LANGUAGE)


def catalogue_path(language: str) -> Path:
    return _FOLDER / f"{language}.po"


@cache
def catalogue(language: str) -> Catalog:
    if language == SOURCE_LANGUAGE:
        return Catalog(locale=language)
    with catalogue_path(language).open("rb") as source:
        return read_po(source, locale=language)


@cache
def _translations(language: str) -> NullTranslations:
    if language == SOURCE_LANGUAGE:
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
    """Marks a string for the catalogue and returns it. It is translated where it is shown."""
    return message


def best_language(wanted: Iterable[str]) -> str:
    """The first wanted language that there is, whatever its region: "pt-BR" finds "pt"."""
    codes = {code.lower(): code for code in LANGUAGES}
    found = negotiate_locale((tag.lower().replace("-", "_") for tag in wanted), codes, aliases={})
    return codes[found] if found else SOURCE_LANGUAGE


def terminal_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and spells its locale out, as in "English_Ireland".
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return best_language([name.partition(".")[0], locale.normalize(name.partition("_")[0])])


def grouped(number: int) -> str:
    """Writes 20000 as "20,000", or as the language has it."""
    return format_decimal(number, locale=current.get())


def decimal_sign() -> str:
    return _decimal_sign(current.get())


_decimal_sign = cache(get_decimal_symbol)
