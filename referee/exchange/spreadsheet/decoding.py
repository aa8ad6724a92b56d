"""From the bytes of a saved table to its text."""

import codecs
import re
from itertools import islice

from referee.text.languages import _
from referee.text.refusals import Invalid

# The longer marks first: UTF-32's begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_UPPER, _LOWER = "А-ЯЁІЇЄҐЎ", "а-яёіїєґў"
_CYRILLIC = re.compile(f"[{_UPPER}]?[{_LOWER}]+|[{_UPPER}]+")
_WESTERN = re.compile("(?=.*[A-Za-z])(?:[A-ZÀ-ÖØ-ÞŠŒŽ]?[a-zß-öø-ÿšœž]+|[A-ZÀ-ÖØ-Þ]+)")
# In order of likelihood, which settles a draw.
_CODE_PAGES = {
    "cp1251": _CYRILLIC,
    "cp1252": _WESTERN,
    "mac_cyrillic": _CYRILLIC,
    "cp866": _CYRILLIC,
    "koi8_r": _CYRILLIC,
    "mac_roman": _WESTERN,
}
_SIGNS = re.compile("[\xa0«»“”„’–—№€£…°•]")
_SAMPLE_BYTES, _SAMPLE_WORDS = 200_000, 500


def decode(data: bytes) -> str:
    encoding = _encoding_of(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        message = _("Line %(line)s has damaged text. Save the file again as CSV UTF-8.", line=line)
        raise Invalid(message) from None


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    head = data[:2000]
    if head.count(0) > len(head) / 8:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    whole = len(text) - len(text.encode("ascii", "ignore")) - broken
    # UTF-8 with a few bad bytes is damaged UTF-8, and must not be read as a code page.
    return "utf-8" if whole >= broken else _code_page(data)


def _code_page(data: bytes) -> str:
    """The one in which the most words that are not ASCII look like words."""
    first = re.search(rb"[\x80-\xff]", data)
    start = max(first.start() - 40, 0) if first else 0
    found = re.finditer(rb"[A-Za-z\x80-\xff]+", data[start : start + _SAMPLE_BYTES])
    words = set(islice((word[0] for word in found if not word[0].isascii()), _SAMPLE_WORDS))

    def likeness(encoding: str) -> float:
        # A lone letter proves little: "à" and "а" are the same byte.
        return sum(
            1 if len(word) > 1 else 0.1
            for word in words
            if all(
                part.isascii() or _CODE_PAGES[encoding].fullmatch(part)
                for part in _SIGNS.split(word.decode(encoding, "replace"))
            )
        )

    return max(_CODE_PAGES, key=likeness)
