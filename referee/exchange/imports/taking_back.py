"""Taking back an import as a whole."""

import json
from dataclasses import asdict
from typing import Any

from more_itertools import chunked
from sqlalchemy import Select, delete, func, select, update

from referee.exchange.archive import writing as archive
from referee.exchange.archive.events import archived_events
from referee.league.bulk import BATCH
from referee.league.club.history import record
from referee.league.club.names import name_key
from referee.league.club.players import names_in
from referee.league.defaults import Defaults, apply_defaults, defaults_of
from referee.store.columns import now
from referee.store.database import db, writing, written
from referee.store.models import (
    Change,
    Entrant,
    Event,
    EventTable,
    Import,
    League,
    Line,
    Match,
    MatchAlias,
    Member,
    Player,
    Receipt,
    Result,
    Round,
    Season,
    Seat,
    Spelling,
)
from referee.text.languages import _
from referee.text.refusals import NotFound


def imports_of(league: League) -> Select[Import]:
    return select(Import).where(Import.league_id == league.id).order_by(Import.at.desc())


def take_back(league: League, import_id: str, who: str = "") -> int:
    """Its matches go, even if corrected since, and the history keeps them in the archive's format.

    A player that it brought stays if they have sat in any other match, or entered another event.
    So does a match that a later import held too. Returns how many of those there are.
    """
    with writing(league.id) as league:
        made = db.session.get(Import, import_id)
        if made is None or made.league_id != league.id:
            raise NotFound(_("There is nothing at this address."))
        if made.taken_back_at:
            return 0
        made.taken_back_at = now()
        passed_on = _pass_on(league, made)
        its_own = Match.import_id == import_id
        matches = select(Match.id).where(its_own)
        gone = {
            "players": list(archive.archived_players(Player.league_id == league.id)),
            "matches": list(archive.archived_matches(its_own)),
            "events": list(archived_events(Event.import_id == import_id)),
            "changes": list(archive.archived_changes(Change.match_id.in_(matches))),
        }
        record(
            league,
            "import_taken_back",
            who,
            {"name": made.source, "gone": json.loads(archive.to_json(gone))},
        )
        if first := db.session.scalar(select(func.min(Match.started_at)).where(its_own)):
            written().note_results(first)
        other_changes = made.other_changes or {}
        unseated = select(Player.id).where(
            Player.import_id == import_id,
            *(~select(part).where(part.player_id == Player.id).exists() for part in (Seat, Member)),
        )
        events = select(Event.id).where(Event.import_id == import_id)
        entrants = select(Entrant.id).where(Entrant.event_id.in_(events))
        rounds = select(Round.id).where(Round.event_id.in_(events))
        tables = select(EventTable.id).where(EventTable.round_id.in_(rounds))
        aliases = (Spelling.league_id == league.id) & Spelling.key.in_(
            _still_aliases(league, other_changes.get("spellings", []))
        )
        for statement in (
            # The matches that stay show their rematches, and what they are rematches of.
            update(Match)
            .where(Match.id.in_(select(Match.rematch_of).where(its_own).correlate(None)))
            .values(version=Match.version + 1),
            update(Match)
            .where(Match.rematch_of.in_(matches))
            .values(rematch_of=None, version=Match.version + 1),
            update(Match)
            .where(Match.table_id.in_(tables))
            .values(table_id=None, version=Match.version + 1),
            delete(EventTable).where(EventTable.round_id.in_(rounds)),
            delete(Member).where(Member.entrant_id.in_(entrants)),
            *(delete(part).where(part.event_id.in_(events)) for part in (Round, Entrant)),
            delete(Event).where(Event.import_id == import_id),
            *(
                delete(table).where(table.match_id.in_(matches))
                for table in (Change, Result, Line, Seat, MatchAlias, Receipt)
            ),
            delete(Match).where(its_own),
            delete(Spelling).where(aliases | Spelling.player_id.in_(unseated)),
            delete(Player).where(Player.id.in_(unseated)),
            delete(Season).where(Season.id.in_(other_changes.get("seasons", []))),
        ):
            db.session.execute(statement, execution_options={"synchronize_session": False})
        if "defaults" in other_changes:
            apply_defaults(league, _without_archive(league, made, other_changes["defaults"]))
        return passed_on


def _pass_on(league: League, made: Import) -> int:
    """Gives the matches that later imports held too to the first of those, and counts them."""
    own = set(db.session.scalars(select(Match.id).where(Match.import_id == made.id)))
    count = len(own)
    for later in reversed(db.session.scalars(imports_of(league)).all()):
        held = own.intersection((later.other_changes or {}).get("repeated", ()))
        if held and not later.taken_back_at:
            for batch in chunked(held, BATCH):
                db.session.execute(
                    update(Match).where(Match.id.in_(batch)).values(import_id=later.id)
                )
            later.matches += len(held)
            own -= held
    return count - len(own)


def _without_archive(league: League, made: Import, earlier: dict[str, Any]) -> Defaults:
    """Returns the settings from before an archive, except those that were changed by hand since."""
    since = select(Change).where(Change.league_id == league.id, Change.at >= made.at)
    present = asdict(defaults_of(league))
    by_hand = {
        name: present[name]
        for change in db.session.scalars(since.where(Change.action == "settings_changed"))
        for name in present
        if (change.before or {}).get(name) != (change.after or {}).get(name)
    }
    return Defaults(**earlier | by_hand)


def _still_aliases(league: League, keys: list[str]) -> set[str]:
    """A player may since have been renamed to one of them."""
    return set(keys) - set(map(name_key, names_in(league).values()))
