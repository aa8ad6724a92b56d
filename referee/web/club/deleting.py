"""An admin deletes the league, or brings it back."""

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from referee.league.club.keys import Role
from referee.league.club.names import name_key
from referee.league.hosting import deleting, listing
from referee.text.languages import _, translatable
from referee.text.refusals import Invalid
from referee.web.support import access
from referee.web.support.forms import Form, form_page, redirect_to

blueprint = Blueprint("deleting", __name__, url_prefix="/l/<id:league_id>")


class DeleteForm(Form):
    name = StringField(translatable("Type the league's name to delete it"))


@blueprint.route("/delete", methods=["GET", "POST"])
def delete(league_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.ADMIN)
    form = DeleteForm()

    def confirm() -> ResponseReturnValue:
        if name_key(form.name.data or "") != name_key(league.name):
            raise Invalid(_("That is not this league's name, so nothing was deleted."))
        deleting.delete_league(league_id, access.who())
        return redirect_to(url_for("entry.find_table", league_id=league_id))

    return form_page(
        "club/hosting/delete.html", form, confirm, size=listing.sizes_of([league])[league_id]
    )


@blueprint.post("/bring-back")
def bring_back(league_id: str) -> ResponseReturnValue:
    access.league_for(league_id, Role.ADMIN, even_deleted=True)
    deleting.bring_back(league_id, access.who())
    return redirect_to(url_for("standings.show", league_id=league_id), _("The league is back."))
