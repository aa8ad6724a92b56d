"""One line of the sheet: typed without scripts, opened, corrected, removed or put back."""

from typing import Self

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, FieldList, HiddenField, IntegerField, SelectMultipleField
from wtforms.validators import NumberRange, Optional, Regexp

from referee.language import _, later
from referee.league import deals, limits, lines
from referee.league.keys import Role
from referee.league.lines import Seen
from referee.refusals import Stale
from referee.rules import Deal, Pile, count
from referee.rules.counting import pile_points
from referee.rules.table import MAX_PLAYERS
from referee.store.columns import new_id
from referee.store.models import Match
from referee.web import access
from referee.web.api.documents import match_document
from referee.web.forms import SEATS, Form, check, done, form_page, number_field
from referee.web.table import back_to_table

blueprint = Blueprint("lines", __name__)


class NewLineForm(Form):
    id = HiddenField(later("Form"), [Regexp(rf"{limits.ID_PATTERN}\Z")], default=new_id)
    after = HiddenField()
    setup = number_field(later("Form"), 1, 10**9)

    @classmethod
    def about(cls, match: Match) -> Self:
        form = cls()
        if not form.is_submitted():
            form.catch_up(match)
        return form

    def seen(self) -> Seen:
        return Seen(self.after.data or None, self.setup.data)

    def catch_up(self, match: Match) -> None:
        """Once told what has changed, the sender may save the same entry knowingly."""
        present = lines.last_seen(match)
        self.after.data, self.setup.data = present.after, present.setup


class PointsForm(NewLineForm):
    points = FieldList(
        IntegerField(validators=[Optional(), NumberRange(0, 120)]),
        later("Card points"),
        min_entries=MAX_PLAYERS,
        max_entries=MAX_PLAYERS,
    )
    left_over = IntegerField(later("Left over"), [Optional(), NumberRange(0, 120)])
    took_trick = SelectMultipleField(later("Form"), choices=SEATS, coerce=int)
    preview = BooleanField()

    def deal(self, sides: int) -> Deal:
        """An empty box is the rest."""
        piles = tuple(
            Pile(
                points=points, rest=points is None, took_trick=side in (self.took_trick.data or ())
            )
            for side, points in enumerate(self.points.data[:sides])
        )
        return Deal(piles, Pile(points=self.left_over.data) if self.left_over.data else None)


class RevisionForm(Form):
    revision = number_field(later("Form"), 1, 10**9)
    undo = BooleanField()


@blueprint.route("/m/<id:match_id>/points", methods=["GET", "POST"])
def type_points(match_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.SCORE)
    form = PointsForm.about(match)

    def save() -> ResponseReturnValue:
        deal, seen = form.deal(match.table.sides), form.seen()
        if form.preview.data:
            scored = deals.preview_deal(match, deal)
            return render_template("lines/points.html", form=form, match=match, preview=scored)
        try:
            deals.record_deal(match, form.id.data or "", deal, None, seen, access.who())
        except Stale as stale:
            form.catch_up(match)
            theirs = lines.deal_after(match, seen)
            if theirs is None:
                raise
            their_points = count(theirs, match.table).points
            if their_points != count(deal, match.table).points:
                message = _(
                    "Another phone has saved this deal as %(points)s. Go back to keep theirs, "
                    "or save again if yours is the next deal.",
                    points=" : ".join(map(str, their_points)),
                )
                raise Stale(message) from stale
        return back_to_table(match_id)

    return form_page("lines/points.html", form, save, match=match)


@blueprint.get("/m/<id:match_id>/lines/<id:line_id>")
def show(match_id: str, line_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.VIEW)
    line = lines.find_line(match, line_id)
    if line.removed_at:
        return done(url_for("history.show", match_id=match_id))
    deal = Deal.from_dict(line.content)
    document = match_document(match)
    return render_template(
        "lines/deal.html",
        match=match,
        document=document,
        line=line,
        number=lines.deal_number(match, line),
        scored=document["lines"][match.lines.index(line)],
        piles=list(zip(pile_owners(match, deal), deal.entries, pile_points(deal), strict=True)),
    )


@blueprint.post("/m/<id:match_id>/lines/<id:line_id>/remove")
def remove(match_id: str, line_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.SCORE)
    form = RevisionForm()
    check(form)
    lines.remove_line(match, line_id, form.revision.data or 0, access.who(), form.undo.data)
    return back_to_table(match_id, _("Removed. The history can put it back."))


@blueprint.post("/m/<id:match_id>/lines/<id:line_id>/put-back")
def put_back(match_id: str, line_id: str) -> ResponseReturnValue:
    lines.put_back_line(access.match_for(match_id, Role.SCORE), line_id, access.who())
    return back_to_table(match_id)


def pile_owners(match: Match, deal: Deal) -> list[str]:
    owners = match.side_names if len(deal.piles) == match.table.sides else match.names
    return [*owners, _("Left over")] if deal.left_over else owners
