"""A JSON object in a file, read an entry at a time. Parsed whole, it can take 40 times its size."""

import json
import math
import re
from collections.abc import Iterator
from typing import IO, Any

from referee.exchange.parsing.decoding import guess_encoding, open_text

_WINDOW = 2**16
_MOST_KEYS = 50
# The memory that parsing takes goes by these signs, and a bracket's is double. Our own files have
# little over one in four characters at the most.
_SIGNS, _CHARACTERS_A_SIGN, _FREE_SIGNS = "{{[[,:", 3, 2**17
_SPACE = re.compile(r"[ \t\r\n\ufeff]*")
_SURROGATE = re.compile(r"\\u[dD]")


class TooLong(Exception):
    """An entry has more characters than it may."""


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError
    return number


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)


class JsonStream:
    """Each method raises ValueError or RecursionError at what is not JSON, or cannot be stored."""

    def __init__(self, data: bytes, longest_entry: int | None) -> None:
        self._source: IO[str] = open_text(data, guess_encoding(data))
        self._longest = longest_entry or len(data)
        self._text, self._at = "", 0

    def keys(self) -> Iterator[str]:
        """Yield the object's keys. After each, the caller takes its `value` or its `entries`."""
        seen: set[str] = set()
        for _member in self._between("{", "}"):
            key = self.value()
            if type(key) is not str or key in seen or len(seen) > _MOST_KEYS or not self._skip(":"):
                raise ValueError
            seen.add(key)
            yield key
        if self._next_sign():
            raise ValueError

    def entries(self) -> Iterator[Any]:
        """Yield the values in a list."""
        return (self.value() for _entry in self._between("[", "]"))

    def value(self) -> Any:
        self._next_sign()
        # A number that the window cut short would pass for a whole one.
        if len(self._text) - self._at < _WINDOW // 2:
            self._read(_WINDOW)
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
                break
            except json.JSONDecodeError as error:
                cut_short = error.msg.startswith("Unterminated") or error.pos > len(self._text) - 20
                if not (cut_short and self._widen()):
                    raise
        # Half of a surrogate pair can be written in JSON, but not stored.
        if _SURROGATE.search(self._text, self._at, end):
            json.dumps(value, ensure_ascii=False).encode()
        self._at = end
        return value

    def _widen(self) -> bool:
        held = len(self._text) - self._at
        if held >= self._longest:
            raise TooLong
        more = self._read(min(max(held, _WINDOW), self._longest - held))
        signs = sum(map(self._text.count, _SIGNS))
        if signs > max(_FREE_SIGNS, len(self._text) // _CHARACTERS_A_SIGN):
            raise ValueError
        return more

    def _read(self, count: int) -> bool:
        if more := self._source.read(count):
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def _next_sign(self) -> str:
        while True:
            space = _SPACE.match(self._text, self._at)
            assert space
            self._at = space.end()
            if self._at < len(self._text) or not self._read(_WINDOW):
                return self._text[self._at : self._at + 1]

    def _skip(self, sign: str) -> bool:
        found = self._next_sign() == sign
        self._at += found
        return found

    def _between(self, opening: str, closing: str) -> Iterator[None]:
        if not self._skip(opening):
            raise ValueError
        if self._skip(closing):
            return
        yield
        while self._skip(","):
            yield
        if not self._skip(closing):
            raise ValueError
