"""Having a child check a JSON file, which is an archive or a phone's matches."""

import math
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, cast

from referee.exchange.archive import shapes
from referee.exchange.archive.checking import Archive, entry_too_long
from referee.exchange.children import running
from referee.exchange.children.spools import Spool
from referee.exchange.parsing.entries import Entries, TooLong
from referee.exchange.parsing.kinds import check_size
from referee.league.club import limits, players
from referee.league.club.fields import validated
from referee.league.club.names import printable
from referee.league.play.handover.bodies import FORMAT, HandedMatch, Handover
from referee.store.schema import from_newer_version
from referee.text.languages import _
from referee.text.refusals import Invalid, TooLarge

_FORMAT = rb'"format"\s*:\s*'


@dataclass(frozen=True)
class PhoneFile:
    """The checked matches of a phone's file, which can be gone through more than once.

    `damaged` counts the matches that the phone could not read, and put in as plain text.
    """

    contents: Spool[Any]
    damaged: int

    def __iter__(self) -> Iterator[HandedMatch]:
        for batch in self.contents.batches():
            yield from map(HandedMatch.model_validate, batch)


def read_json_file(path: Path, any_size: bool) -> Archive | PhoneFile:
    longest = math.inf if any_size else limits.ARCHIVE_ENTRY_CHARACTERS
    seconds = math.inf if any_size else limits.JSON_SECONDS
    memory = sys.maxsize if any_size else limits.READ_BYTES
    try:
        (content,) = running.answers_of(partial(_read_json, path, longest), seconds, memory)
    except running.Overrun:
        raise entry_too_long("") from None
    return cast(Archive | PhoneFile, content)


def _read_json(
    path: Path, longest_entry: float, _items: object, _tell: object
) -> Iterator[Archive | PhoneFile]:
    """A child's job. The long lists are left in files beside `path`."""
    data = path.read_bytes()
    if _is_handover(data):
        yield _read_handover(data, path.parent)
    else:
        yield Archive(data, path.parent, longest_entry)


def _is_handover(data: bytes) -> bool:
    """Its format is a number, where an archive's is a name."""
    # The zeros of UTF-16 and UTF-32.
    plain = data.replace(b"\0", b"")
    named = re.search(_FORMAT + f'"{shapes.FORMAT}"'.encode(), plain)
    return not named and bool(re.search(_FORMAT + rb"-?[0-9]", plain))


def _read_handover(data: bytes, folder: Path) -> PhoneFile:
    """Check the whole file, and leave its matches in the folder."""
    check_size(len(data))
    entries = Entries(data, {"matches", "damaged"}, limits.HANDED_MATCH_CHARACTERS)
    contents = Spool[Any](folder / "matches")
    head: dict[str, Any] = {}
    lines, damaged, names = 0, 0, set[str]()
    try:
        for key, value in entries:
            if key == "matches":
                match = validated(HandedMatch, value, entries.place)
                contents.append(value)
                lines += len(match.lines)
                names.update(match.players or ())
                _check_counts(contents.count, lines, len(names))
            elif key == "damaged":
                damaged += 1
                _check_counts(contents.count + damaged, lines, len(names))
            elif key != "format":
                raise Invalid(f"{printable(key)}: " + _("There is no such field."))
            elif type(value) is int and value > FORMAT:
                raise Invalid(from_newer_version())
            else:
                head[key] = value
    except (ValueError, RecursionError, MemoryError, TooLong):
        raise Invalid(_("This file is damaged. Save it again on the phone.")) from None
    validated(Handover, {key: head.get(key, []) for key in entries.keys if key != "damaged"})
    return PhoneFile(contents, damaged)


def _check_counts(matches: int, lines: int, names: int) -> None:
    players.check_count(names)
    if matches > limits.MATCHES_IN_A_FILE or lines > limits.LINES_IN_A_FILE:
        raise TooLarge(
            _(
                "A phone's file can hold %(matches)s matches and %(lines)s lines.",
                matches=limits.MATCHES_IN_A_FILE,
                lines=limits.LINES_IN_A_FILE,
            )
        )
