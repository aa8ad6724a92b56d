"""Whatever `HouseRules` declares reaches the forms, the routes, the archive and the manual."""

import pytest

from referee.rules import KOZEL
from referee.rules.house import ALLOWED, Rising
from referee.settings import ASSETS
from referee.store.database import db, writing
from referee.store.models import Match
from tests.cast import match_form


@pytest.mark.parametrize("name", ALLOWED)
def test_a_rule_is_set_by_the_form_and_by_the_route_and_described(club, match, name):
    allowed, default = ALLOWED[name], KOZEL.as_dict()[name]
    values = [[*allowed.each[: allowed.length]]] if isinstance(allowed, Rising) else allowed
    value = next(each for each in reversed(values) if each != default)
    assert club.start(rules={name: value})["rules"] == KOZEL.as_dict() | {name: value}
    phone = club.phone()
    assert f'name="{name}"' in phone.read(f"{match['url']}/setup")
    phone.submit(f"{match['url']}/setup", match_form(**{name: value}))
    assert club.get(match)["rules"][name] == value
    assert "<del>" in phone.read(f"{match['url']}/history")
    schemas = phone.get("/api/v1/openapi.json").json["components"]["schemas"]
    assert schemas["RulesBody"]["properties"][name]["default"] == default
    assert f"| `{name}` |" in (ASSETS / "docs/api.md").read_text(encoding="utf-8")


def test_a_match_stored_before_a_rule_existed_is_given_with_its_default(app, club, match):
    with app.app_context(), writing(club.id):
        db.session.get_one(Match, match["id"]).rules = {"target": 20}
    assert club.get(match)["rules"] == KOZEL.as_dict() | {"target": 20}


@pytest.mark.parametrize(
    "scale", [[4, 2, 6], [2, 4], [0, 2, 4], [2, 4, 61], [2, 4, "x"], 2], ids=str
)
def test_a_scale_that_does_not_rise_is_refused_and_kept_in_the_form(club, match, scale):
    body = {"players": ["Anna", "Boris"], "rules": {"scale": scale}}
    assert club.call("POST", f"/leagues/{club.id}/matches", body).status_code == 422
    page = club.phone().post(f"{match['url']}/setup", match_form(scale=scale))
    assert (page.status_code, "none less than the one before" in page.text) == (422, True)


def test_the_rules_page_tells_of_each_rule_in_force(club):
    rules = {"scale": [1, 3, 7], "next_dealer": "winner", "combinations": True}
    match = club.start(rules=rules | {"first_lead": "last_taker"})
    page = club.phone().read(f"/rules?match={match['id']}")
    assert all(text in page for text in ("<td>7</td>", "paid least", "Moscow", "the deal before"))
