"""What an import would do or did, and the record of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from flask import has_request_context

from referee.league.club import limits
from referee.league.club.history import record
from referee.league.club.names import printable
from referee.league.play.paper import PaperResult
from referee.store.database import db
from referee.store.models import Import, League
from referee.text import dates
from referee.text.languages import _, ngettext

_LISTED = 20


def written_day(day: date) -> str:
    """In the reader's language on a page, and in ISO form in a terminal, where scripts read it."""
    return dates.day(day) if has_request_context() else str(day)


@dataclass(frozen=True)
class Report:
    """What an import did, or would do."""

    matches: int
    already: int
    new_players: Sequence[str] = ()
    lookalikes: Mapping[str, str] = field(default_factory=dict)
    skipped: Sequence[tuple[int, str]] = ()
    unknown_columns: Sequence[str] = ()
    other_sheets: Sequence[str] = ()
    guessed_code_page: str | None = None
    # Rows with an empty date, which took the one above.
    undated: int = 0
    sample: Sequence[PaperResult] = ()
    span: tuple[date, date] | None = None
    # The name of the league in an archive, whose settings come with it.
    archive_of: str | None = None
    # Matches that the league had with another result, and why some of a phone's were left out.
    changed: int = 0
    not_taken: Sequence[str] = ()

    def headline(self) -> str:
        added = ngettext("%(num)s new match", "%(num)s new matches", self.matches)
        days = " – ".join(map(written_day, dict.fromkeys(self.span or ())))
        return f"{added} ({days})" if days else added

    def remarks(self) -> list[str]:
        lines = []
        if self.archive_of:
            lines.append(
                _("The league takes the name and settings of “%(name)s”.", name=self.archive_of)
            )
        if self.guessed_code_page:
            lines.append(
                _(
                    "The encoding was guessed: %(encoding)s. "
                    "If the names look wrong, choose another.",
                    encoding=self.guessed_code_page,
                )
            )
        if self.changed:
            lines.append(_("Matches brought up to date: %(count)s.", count=self.changed))
        if self.not_taken:
            lines += [_("Not added: %(cause)s", cause=cause) for cause in self.not_taken[:_LISTED]]
            lines.append(_("Open the file on the Play tab, under More, to put those right."))
        if self.already:
            lines.append(_("Already in the league: %(count)s.", count=self.already))
        if self.undated:
            lines.append(_("Rows that took the date above: %(count)s.", count=self.undated))
        if self.unknown_columns:
            lines.append(_("Columns not used: %(names)s.", names=", ".join(self.unknown_columns)))
        if self.other_sheets:
            names = ", ".join(map(printable, self.other_sheets))
            lines.append(_("Only one sheet is read. Not read: %(names)s.", names=names))
        for number, reason in self.skipped[:_LISTED]:
            lines.append(_("Row %(number)s is skipped: %(reason)s.", number=number, reason=reason))
        if len(self.skipped) > _LISTED:
            lines.append(_("More rows skipped: %(count)s.", count=len(self.skipped) - _LISTED))
        return lines


def open_import(league: League, source: str, matches: int, who: str) -> Import:
    """Store and return the record of a new import. The caller holds the league's lock."""
    opened = Import(league_id=league.id, source=printable(source, limits.TITLE), matches=matches)
    db.session.add(opened)
    db.session.flush()
    record(league, "imported", who, after={"name": opened.source})
    return opened
