"""A league's settings and keys."""

from dataclasses import asdict

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField, StringField

from referee.league import defaults
from referee.league.club import clock, keys, limits
from referee.league.club.keys import Role
from referee.league.defaults import Defaults
from referee.league.play.matches import fingerprint
from referee.text.languages import _, translatable
from referee.text.refusals import Stale
from referee.web.club.rule_fields import RulesForm, rules_data
from referee.web.support import access
from referee.web.support.forms import choice_field, form_page, number_field, redirect_to

blueprint = Blueprint("league_settings", __name__, url_prefix="/l/<id:league_id>")

RANKINGS = {
    "wins": translatable("Number of wins"),
    "win_rate": translatable("Win rate"),
    "rating": translatable("Rating"),
}


class SettingsForm(RulesForm):
    name = StringField(translatable("Name of your league"))
    timezone = StringField(translatable("Time zone"))
    ranking = choice_field(translatable("Places are decided by"), RANKINGS)
    min_matches = number_field(
        translatable("Matches needed for a place by win rate"), *limits.MIN_MATCHES
    )
    seen = HiddenField()


@blueprint.route("/settings", methods=["GET", "POST"])
def settings(league_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.ADMIN)
    present = asdict(defaults.defaults_of(league))
    form = SettingsForm(
        data=present | rules_data(league.house_rules) | {"seen": fingerprint(present)}
    )

    def save() -> ResponseReturnValue:
        if request.form.get("seen") not in (None, fingerprint(present)):
            form.seen.data = fingerprint(present)
            raise Stale(_("Another phone has changed the settings. Save again to replace that."))
        wanted = Defaults(
            name=form.name.data or "",
            timezone=(form.timezone.data or "").strip(),
            ranking=form.ranking.data,
            min_matches=form.min_matches.data or 1,
            rules=form.rules(),
        )
        defaults.change_defaults(league, wanted, access.who())
        return redirect_to(url_for(".settings", league_id=league_id), _("Saved."))

    return form_page("club/settings.html", form, save, zones=sorted(clock.zone_names()))


@blueprint.post("/keys/<any(view, score, admin):role>")
def replace_key(league_id: str, role: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.ADMIN)
    # This phone stays in, even when it is its own key that goes.
    access.grant(keys.replace_key(league, Role[role.upper()], access.who()), Role.ADMIN)
    if role == "admin":
        return redirect_to(
            url_for("invite.keep_link", league_id=league_id),
            _("The link is changed. Keep this new one: the one you had no longer works."),
        )
    return redirect_to(
        url_for("invite.to_league", league_id=league_id, show=role),
        _("The link is changed. Phones that had the old one must scan again."),
    )
