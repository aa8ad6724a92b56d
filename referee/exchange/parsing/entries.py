"""A JSON object, read an entry at a time. Parsed whole, it can take 40 times its size."""

from collections.abc import Container, Iterator
from itertools import count
from typing import Any

import ijson
from more_itertools import peekable

from referee.exchange.parsing.decoding import guess_encoding, open_text

_CHUNK = 2**14
_DEPTH_CHANGES = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


class TooLong(Exception):
    """An entry has more characters than it may."""


class Entries:
    """Yields each key with its value, but for the keys in `lists` with each entry of the list.

    Raises ValueError at what is not JSON. `place` is where it has got to, such as matches.3.
    """

    def __init__(self, data: bytes, lists: Container[str], longest: float) -> None:
        self.place = ""
        self.keys: set[str] = set()
        self._text = open_text(data, guess_encoding(data))
        self._lists, self._longest = lists, longest
        self._characters = 0

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        events = peekable(self._events())
        for event, key in events:
            if event != "map_key":
                continue
            if key in self.keys or (key in self._lists and next(events)[0] != "start_array"):
                raise ValueError
            self.keys.add(key)
            if key in self._lists:
                for at in count():
                    self.place = f"{key}.{at}"
                    if events.peek()[0] == "end_array":
                        break
                    yield key, self._value(events)
            else:
                yield key, self._value(events)
            self.place = ""

    def _value(self, events: Iterator[tuple[str, Any]]) -> Any:
        builder, depth = ijson.ObjectBuilder(), 0
        for event, value in events:
            builder.event(event, value)
            depth += _DEPTH_CHANGES.get(event, 0)
            if not depth:
                break
        self._characters = 0
        return builder.value

    def _events(self) -> Iterator[tuple[str, Any]]:
        events = ijson.sendable_list()
        parser = ijson.basic_parse_coro(events, use_float=True)
        try:
            while chunk := self._text.read(_CHUNK):
                if self._characters > self._longest:
                    raise TooLong
                self._characters += len(chunk)
                parser.send(chunk.encode())
                yield from events
                events.clear()
            parser.close()
        except (ijson.JSONError, UnicodeDecodeError):
            # The sound part of the chunk comes first, so that `place` names the fault.
            yield from events
            raise ValueError from None
        yield from events
