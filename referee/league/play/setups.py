"""Correcting a match as a whole: its seats, dealer and house rules, and whether it counts."""

from referee.league.club.history import record, setup_facts
from referee.league.club.names import clean_note, name_key
from referee.league.club.players import players_named
from referee.league.play.matches import Setup, changed_rules, changing
from referee.league.play.trick_records import keep_up
from referee.league.ranking.results import settle
from referee.rules import Deal, Fine, Miscount, Table, count
from referee.store.models import Match, Player, Seat
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid, Stale


def change_setup(
    match: Match, setup: Setup, seen: int, who: str = "", keep_dealer: bool = False
) -> Match:
    """Scores stay with the seats, so whoever is put in one gets its whole result."""
    table = setup.table()
    with changing(match) as match:
        if match.paper:
            raise Invalid(_("This match was played on paper. Correct it from its own page."))
        if seen != match.setup_version:
            raise Stale(_("Another phone has changed the seats or rules. Check, and save again."))
        if table != match.table and not _can_regroup(match, table):
            raise Invalid(
                _(
                    "The scores so far do not fit this number of players or sides. "
                    "Remove them first, or start a new match."
                )
            )
        before, hidden = setup_facts(match), match.hide_trump
        reseat(match, players_named(match.league, setup.players))
        match.teams = setup.teams
        match.rules = changed_rules(match.house_rules, setup.rules).as_dict()
        match.dealer = match.dealer % table.players if keep_dealer else setup.dealer
        match.hide_trump = setup.hide_trump
        keep_up(match)
        after = setup_facts(match)
        if any(before[fact] != after[fact] for fact in ("players", "teams", "rules")):
            match.setup_version += 1
            settle(match)
        if before != after:
            record(match, "setup_changed", who, before, after)
        if hidden != match.hide_trump:
            record(match, "trump_hidden" if match.hide_trump else "trump_shown", who)
        return match


def set_abandoned(match: Match, abandoned: bool, who: str = "") -> Match:
    with changing(match) as match:
        if abandoned != match.abandoned:
            if match.status not in ("playing", "abandoned"):
                raise Conflict(_("This match is over."), "match_over")
            match.abandoned = abandoned
            settle(match)
            record(match, "abandoned" if abandoned else "resumed", who)
        return match


def set_voided(match: Match, voided: bool, who: str = "") -> Match:
    """A void match keeps its sheet and counts for nothing."""
    with changing(match) as match:
        if voided != match.voided:
            match.voided = voided
            settle(match)
            record(match, "voided" if voided else "unvoided", who)
        return match


def set_note(match: Match, text: str, who: str = "") -> Match:
    note = clean_note(text)
    with changing(match) as match:
        if note != match.note:
            record(match, "note_changed", who, {"note": match.note}, {"note": note})
            match.note, match.note_key = note, name_key(note)
        return match


def fits(entry: Deal | Fine, table: Table) -> bool:
    if isinstance(entry, Fine):
        return entry.side < table.sides
    try:
        count(entry, table)
    except Miscount:
        return False
    return True


def _can_regroup(match: Match, table: Table) -> bool:
    """Whether each score would still belong to somebody."""
    if table.sides == match.table.sides:
        return all(fits(line.entry, table) for line in match.lines)
    return all(line.kind == "deal" and fits(line.entry, table) for line in match.lines)


def reseat(match: Match, players: list[Player]) -> None:
    del match.seats[len(players) :]
    for number, player in enumerate(players):
        if number < len(match.seats):
            match.seats[number].player = player
        else:
            match.seats.append(Seat(seat=number, player=player))
