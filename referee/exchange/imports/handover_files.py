"""Importing the file that a phone saves, which is a hand-over of any number of matches."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from referee.exchange.archive import shapes
from referee.exchange.imports.lookalikes import lookalikes
from referee.exchange.imports.reports import Report
from referee.exchange.json_stream import JsonStream, TooLong
from referee.exchange.packed import Packed
from referee.exchange.spreadsheet.grids import check_size
from referee.league.club import limits, players
from referee.league.club.fields import validated
from referee.league.club.names import printable
from referee.league.play.handover.bodies import (
    FORMAT,
    HandedMatch,
    Handover,
    MatchFacts,
    new_names,
)
from referee.league.play.handover.receiving import receive_matches
from referee.rules.table import MAX_PLAYERS
from referee.store.models import League
from referee.store.schema import from_newer_version
from referee.text.clashes import explain_clash
from referee.text.languages import _
from referee.text.refusals import Invalid, TooLarge

_FORMAT = rb'"format"\s*:\s*'


def is_handover(data: bytes) -> bool:
    """Its format is a number, where an archive's is a name."""
    # The zeros of UTF-16 and UTF-32.
    plain = data.replace(b"\0", b"")
    named = re.search(_FORMAT + f'"{shapes.FORMAT}"'.encode(), plain)
    return not named and bool(re.search(_FORMAT + rb"-?[0-9]", plain))


@dataclass(frozen=True)
class _Matches:
    """Kept as their JSON, since as models they take fifty times the room."""

    contents: Packed[Any]

    def __iter__(self) -> Iterator[HandedMatch]:
        return map(HandedMatch.model_validate, self.contents)


def import_handover(
    league: League, data: bytes, same_as: Mapping[str, str], dry_run: bool, who: str
) -> Report:
    """Take the matches in a file that a phone saved, and report on those that were left out."""
    matches = _read(data)
    known = players.names_in(league).values()
    spellings = players.spellings_in(league)
    problems, seated = [], []
    new = changed = 0
    outcomes = receive_matches(league, matches, who, same_as, dry_run)
    for match, taken in zip(matches, outcomes, strict=True):
        if problem := explain_clash(taken.clash.reason) if taken.clash else taken.refusal:
            called = (match.players or [match.id])[:MAX_PLAYERS]
            problems.append(f"{', '.join(map(printable, called))}: {problem}")
        else:
            seated.append(MatchFacts(players=match.players))
        new += taken.new
        changed += bool(taken.changes) and not taken.new
    names = new_names(spellings, seated)
    return Report(
        matches=new,
        already=len(matches.contents) - new - changed - len(problems),
        new_players=[name for name in names if name not in same_as],
        lookalikes=lookalikes(names, known),
        changed=changed,
        not_taken=problems,
    )


def _read(data: bytes) -> _Matches:
    check_size(len(data))
    stream = JsonStream(data, limits.HANDED_MATCH_CHARACTERS)
    contents = Packed[Any]()
    head: dict[str, Any] = {}
    try:
        for key in stream.keys():  # noqa: SIM118 - it is no dict
            if key == "matches":
                head[key] = []
                _read_matches(stream, contents)
            elif key != "format":
                raise Invalid(f"{printable(key)}: " + _("There is no such field."))
            elif type(head.setdefault(key, stream.value())) is int and head[key] > FORMAT:
                raise Invalid(from_newer_version())
    except (ValueError, RecursionError, TooLong):
        raise Invalid(_("This file is damaged. Save it again on the phone.")) from None
    validated(Handover, head)
    return _Matches(contents)


def _read_matches(stream: JsonStream, contents: Packed[Any]) -> None:
    lines, names = 0, set[str]()
    for at, content in enumerate(stream.entries()):
        match = validated(HandedMatch, content, f"matches.{at}")
        lines += len(match.lines)
        names.update(match.players or ())
        players.check_count(len(names))
        if at == limits.MATCHES_IN_A_FILE or lines > limits.LINES_IN_A_FILE:
            raise TooLarge(
                _(
                    "A phone's file can hold %(matches)s matches and %(lines)s lines.",
                    matches=limits.MATCHES_IN_A_FILE,
                    lines=limits.LINES_IN_A_FILE,
                )
            )
        contents.append(content)
