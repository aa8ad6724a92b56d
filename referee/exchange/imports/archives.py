"""Reading a league archive back into a league."""

from collections.abc import Mapping
from dataclasses import asdict

from more_itertools import chunked
from sqlalchemy import delete, select, update

from referee.exchange.archive import events
from referee.exchange.archive.checking import Archive
from referee.exchange.archive.matches import whole_match
from referee.exchange.imports.reports import Report, open_import
from referee.league import bulk
from referee.league.bulk import Progress
from referee.league.club import leagues, players
from referee.league.club.names import name_key
from referee.league.defaults import Defaults, apply_defaults, defaults_of
from referee.store.columns import new_id
from referee.store.database import db, writing
from referee.store.models import (
    Change,
    League,
    Match,
    MatchAlias,
    Member,
    Player,
    Receipt,
    Season,
    Spelling,
)
from referee.text.languages import _
from referee.text.refusals import Conflict


def import_archive(
    league: League, archive: Archive, source: str, dry_run: bool, who: str, progress: Progress
) -> Report:
    if dry_run:
        return _report(league, archive)
    with writing(league.id) as league:
        report = _report(league, archive)
        if not report.already:
            _store(league, archive, source, who, progress)
        return report


def _report(league: League, archive: Archive) -> Report:
    stored = db.session.execute(
        select(Match.id, Match.source_id).where(Match.league_id == league.id)
    ).all()
    if stored:
        have = {own for row in stored for own in row}
        if not archive.matches.count or not archive.match_ids <= have:
            raise Conflict(
                _("An archive goes into a league with no matches. Create one, and import it there.")
            )
        return Report(matches=0, already=archive.matches.count)
    known = players.spellings_in(league)
    new = [player["name"] for player in archive.players if name_key(player["name"]) not in known]
    players.check_room(league, len(new))
    leagues.check_room(league, archive.matches.count)
    return Report(archive.matches.count, 0, new, archive_of=archive.league["name"])


def _store(league: League, archive: Archive, source: str, who: str, progress: Progress) -> None:
    record = open_import(league, source, archive.matches.count, who)
    here = {"league_id": league.id}
    # With no matches to their name, players already here make way for the archive's.
    ids = {player["id"]: new_id() for player in archive.players}
    keys = {key: ids[own["id"]] for own in archive.players for key in own["spellings"]}
    heirs = {own: keys[key] for key, own in players.spellings_in(league).items() if key in keys}
    db.session.execute(delete(Spelling).where(Spelling.player_id.in_(heirs)))
    bulk.insert_rows(
        Player,
        [
            {
                **here,
                "id": ids[own["id"]],
                "name": own["name"],
                "archived": own["archived"],
                "import_id": record.id,
            }
            for own in archive.players
        ],
    )
    for gone, heir in heirs.items():
        db.session.execute(update(Member).where(Member.player_id == gone).values(player_id=heir))
    db.session.execute(delete(Player).where(Player.id.in_(heirs)))
    for pairs in chunked(keys.items(), bulk.BATCH):
        bulk.insert_rows(Spelling, [{**here, "key": key, "player_id": own} for key, own in pairs])
    named = {name_key(name) for name in db.session.scalars(select(Season.name).filter_by(**here))}
    seasons = [
        {**here, **own, "id": new_id()}
        for own in archive.seasons
        if name_key(own["name"]) not in named
    ]
    bulk.insert_rows(Season, seasons)
    record.other_changes = {
        "seasons": [own["id"] for own in seasons],
        "defaults": asdict(defaults_of(league)),
    }
    apply_defaults(league, Defaults(**archive.league))

    db.session.flush()
    tables: dict[str, str] = {}
    for batch in archive.events.batches():
        tables |= events.store_events(league, batch, ids, record.id)
    # A match that came without its event is at no table.
    tables = {own: tables[own] for own in archive.numbered_tables}
    renamed = _store_matches(league, archive, ids, tables, record.id, progress)
    for changes in archive.changes.batches():
        bulk.insert_rows(
            Change,
            [{**here, **own, "match_id": renamed.get(own["match_id"] or "")} for own in changes],
        )


def _store_matches(
    league: League,
    archive: Archive,
    player_ids: Mapping[str, str],
    table_ids: Mapping[str, str],
    import_id: str,
    progress: Progress,
) -> dict[str, str]:
    """Return the matches' new ids by their old ones."""
    renamed: dict[str, str] = {}
    aliases: dict[str, str] = {}
    for batch in archive.matches.batches():
        matches = [whole_match(match, league.zone) for match in batch]
        for archived, match in zip(batch, matches, strict=True):
            match.seats = [player_ids[player] for player in match.seats]
            match.table_id = table_ids.get(match.table_id or "")
            renamed[archived["id"]] = match.id
            aliases |= dict.fromkeys((*archived.get("other_ids", ()), archived["id"]), match.id)
        bulk.store_matches(league, matches, import_id)
        bulk.insert_rows(
            Receipt,
            [
                {"match_id": renamed[match["id"]], "content": match["received"]}
                for match in batch
                if "received" in match
            ],
        )
        progress(len(renamed), archive.matches.count)
    for pairs in chunked(aliases.items(), bulk.BATCH):
        rows = [{"league_id": league.id, "id": alias, "match_id": own} for alias, own in pairs]
        bulk.insert_rows(MatchAlias, rows)
    rematches = (
        {"id": renamed[rematch], "rematch_of": renamed[before]}
        for before, rematch in archive.rematches.items()
        if before in renamed
    )
    for links in chunked(rematches, bulk.BATCH):
        db.session.execute(update(Match), links)
    return renamed
