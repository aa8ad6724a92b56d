"""Importing the file that a phone saves, which is a hand-over of any number of matches."""

from collections.abc import Mapping

from referee.exchange.imports.json_files import PhoneFile
from referee.exchange.imports.lookalikes import lookalikes
from referee.exchange.imports.reports import Report
from referee.league.club import players
from referee.league.club.names import printable
from referee.league.play.handover.bodies import (
    MatchFacts,
    new_names,
)
from referee.league.play.handover.receiving import receive_matches
from referee.rules.table import MAX_PLAYERS
from referee.store.models import League
from referee.text.clashes import explain_clash
from referee.text.languages import ngettext


def import_handover(
    league: League, matches: PhoneFile, same_as: Mapping[str, str], dry_run: bool, who: str
) -> Report:
    """Take the matches in a file that a phone saved, and report on those that were left out."""
    known = players.names_in(league).values()
    spellings = players.spellings_in(league)
    problems, seated = [], []
    new = changed = 0
    outcomes = receive_matches(league, matches, who, same_as, dry_run)
    for match, result in zip(matches, outcomes, strict=True):
        if problem := explain_clash(result.clash.reason) if result.clash else result.refusal:
            called = (match.players or [match.id])[:MAX_PLAYERS]
            problems.append(f"{', '.join(map(printable, called))}: {problem}")
        else:
            seated.append(MatchFacts(players=match.players))
        new += result.new
        changed += bool(result.changes) and not result.new
    names = new_names(spellings, seated)
    set_aside = ngettext(
        "The phone had set %(num)s damaged match aside.",
        "The phone had set %(num)s damaged matches aside.",
        matches.damaged,
    )
    return Report(
        matches=new,
        already=matches.contents.count - new - changed - len(problems),
        new_players=[name for name in names if name not in same_as],
        lookalikes=lookalikes(names, known),
        changed=changed,
        not_taken=[*problems, set_aside] if matches.damaged else problems,
    )
