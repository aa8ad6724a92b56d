"""Entering and correcting a match that was played on paper."""

from dataclasses import asdict
from datetime import date, datetime, time
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import (
    BooleanField,
    DateField,
    FieldList,
    HiddenField,
    IntegerField,
    StringField,
    TextAreaField,
    TimeField,
)
from wtforms.validators import InputRequired, Optional

from referee.league.club import clock, players
from referee.league.club.keys import Role
from referee.league.club.names import printable
from referee.league.club.sides import join_side, split_side
from referee.league.play import matches, paper
from referee.league.play.paper import PaperResult
from referee.league.ranking import evenings
from referee.league.ranking.dating import CLOCKS_DIFFER, Calendar
from referee.rules.house import TARGETS
from referee.rules.table import MAX_PLAYERS
from referee.store.columns import now
from referee.store.database import db
from referee.store.models import League
from referee.text.languages import _, translatable
from referee.text.refusals import Invalid, Stale
from referee.web.support import access
from referee.web.support.forms import Form, form_page, id_field, number_field, redirect_to

blueprint = Blueprint("paper", __name__)


_NINE: dict[str, Any] = {"min_entries": MAX_PLAYERS, "max_entries": MAX_PLAYERS}


class PaperForm(Form):
    note = TextAreaField(translatable("Note"))
    request_id = id_field()
    day = DateField(translatable("Date"), [InputRequired()])
    time = TimeField(translatable("Time, if known"), [Optional()], format=["%H:%M", "%H:%M:%S"])
    sides = FieldList(StringField(), translatable("Sides"), **_NINE)
    totals = FieldList(IntegerField(validators=[Optional()]), translatable("Penalties"), **_NINE)
    target = number_field(translatable("Played to"), TARGETS[0], TARGETS[-1])
    ended_early = BooleanField(translatable("It ended as it stood, short of that"))

    # The totals that were questioned as card points, and what a correction began with.
    as_written = HiddenField()
    version = IntegerField(validators=[Optional()])
    note_seen = HiddenField()
    when_seen = HiddenField()
    # Which of an evening's two seasons a result with no time counts in.
    season = StringField()

    def result(self, league: League, stored: PaperResult | None = None) -> PaperResult:
        known = players.spellings_in(league)
        rows = [
            (split_side(text or "", known), total)
            for text, total in zip(self.sides.data, self.totals.data, strict=True)
        ]
        if any(bool(names) == (total is None) for names, total in rows):
            raise Invalid(_("Each side needs both its names and its total."))
        totals, target = [total for names, total in rows if names], self.target.data or 0
        result = PaperResult(
            started_at=self.moment(league, stored),
            sides=[names for names, _total in rows if names],
            totals=totals,
            target=target,
            note=self.note.data or "",
            ended_early=self.ended_early.data and max(totals, default=0) < target,
            untimed=self.time.data is None,
        )
        if result.started_at > now() + CLOCKS_DIFFER and not (
            stored and stored.started_at == result.started_at
        ):
            raise Invalid(_("The date is in the future."))
        written = " : ".join(map(str, totals))
        accepted = written == self.as_written.data or (stored and stored.totals == totals)
        if not accepted and result.looks_like_card_points(league.house_rules):
            self.as_written.data = written
            raise Invalid(
                _(
                    "Are these card points? Type each side's penalty total, "
                    "or save again to keep %(totals)s.",
                    totals=written,
                )
            )
        return result

    def moment(self, league: League, stored: PaperResult | None = None) -> datetime:
        assert self.day.data
        day, at, calendar = self.day.data, self.time.data, Calendar(league)
        if stored and (
            self.when_seen.data == f"{day} {at}" or _day_and_time(league, stored) == (day, at)
        ):
            own = calendar.part_at(stored.started_at).id
            if at is not None or self.season.data in (None, "", own):
                return stored.started_at
        return calendar.typed_moment(day, at, self.season.data)


@blueprint.route("/l/<id:league_id>/paper", methods=["GET", "POST"])
def enter_paper(league_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.SCORE)
    day = request.args.get("day", type=date.fromisoformat) or evenings.tonight(league)
    target = request.args.get("target", league.house_rules.target, type=int)
    form = PaperForm(data={"day": day, "target": target, "season": request.args.get("season")})

    def save() -> ResponseReturnValue:
        request_id = form.request_id.data or ""
        match = paper.enter_result(league, form.result(league), request_id, access.who())
        kept: dict[str, Any] = {"day": form.day.data, "target": form.target.data, "saved": match.id}
        kept |= {"season": form.season.data} if form.season.data else {}
        return redirect_to(url_for(".enter_paper", league_id=league_id, **kept))

    saved = matches.find_match(printable(request.args.get("saved", "")))
    shown = saved if saved and saved.league_id == league_id and not form.is_submitted() else None
    return form_page("ranking/paper.html", form, save, saved=shown, **_context(league, form))


@blueprint.get("/l/<id:league_id>/paper/joins")
def joins(league_id: str) -> str:
    """For the form's script: where a match with this date and time would count."""
    league = access.league_for(league_id, Role.SCORE)
    return render_template("ranking/_joins.html", joins=_joins(league, PaperForm(request.args)))


@blueprint.route("/m/<id:match_id>/paper", methods=["GET", "POST"])
def correct_paper(match_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.SCORE)
    page = url_for("matches.show", match_id=match.id)
    if not match.paper:
        return redirect_to(page)
    league, stored = match.league, paper.result_of(match)
    day, at = _day_and_time(league, stored)
    present = asdict(stored) | {"day": day, "time": at, "sides": list(map(join_side, match.sides))}
    present |= {"version": match.setup_version, "note_seen": match.note, "when_seen": f"{day} {at}"}
    present["season"] = Calendar(league).part_at(match.started_at).id
    form = PaperForm(data=None if request.method == "POST" else present)

    def save() -> ResponseReturnValue:
        seen = form.version.data, request.form.get("note_seen")
        try:
            paper.correct_result(match, form.result(league, stored), *seen, access.who())
        except Stale:
            form.version.data, form.note_seen.data = match.setup_version, match.note
            raise
        return redirect_to(page)

    return form_page("ranking/paper.html", form, save, **_context(league, form))


def _day_and_time(league: League, result: PaperResult) -> tuple[date, time | None]:
    at = result.started_at.astimezone(league.zone).time().replace(second=0, microsecond=0)
    return clock.evening_of(result.started_at, league.zone), None if result.untimed else at


def _joins(league: League, form: PaperForm) -> dict[str, Any] | None:
    """Returns the evening that the form means, the seasons open to it, and the one that it has."""
    day, at, calendar = form.day.data, form.time.data, Calendar(league)
    if not day or day.year not in clock.YEARS:
        return None
    evening = calendar.evening_meant(day, at)
    try:
        chosen = calendar.part_at(calendar.typed_moment(day, at, form.season.data))
    except Invalid:
        chosen = None
    parts = [chosen] if at is not None and chosen else calendar.parts_of(evening)
    return {"evening": evening, "parts": parts, "chosen": chosen}


def _context(league: League, form: PaperForm) -> dict[str, Any]:
    """`partners` is how many names the chips put in a side before they go on to the next."""
    last = db.session.scalar(matches.newest_first(league).limit(1))
    return {
        "known": {
            player.name: join_side([player.name]) for player in players.active_players(league)
        },
        "partners": len(last.sides[0]) if last else 2,
        "joins": _joins(league, form),
    }
