"""Whatever `HouseRules` declares reaches the forms, the routes, the archive and the manual."""

import pytest

from referee.rules import KOZEL
from referee.rules.house import ALLOWED
from referee.settings import ASSETS
from referee.store.database import db, writing
from referee.store.models import Match
from tests.cast import match_form


@pytest.mark.parametrize("name", ALLOWED)
def test_a_rule_is_set_by_the_form_and_by_the_route_and_described(club, match, name):
    value = next(each for each in reversed(ALLOWED[name]) if each != getattr(KOZEL, name))
    assert club.start(rules={name: value})["rules"] == KOZEL.as_dict() | {name: value}
    phone = club.phone()
    assert f'name="{name}"' in phone.read(f"{match['url']}/setup")
    phone.submit(f"{match['url']}/setup", match_form(**{name: value}))
    assert club.get(match)["rules"][name] == value
    assert "<del>" in phone.read(f"{match['url']}/history")
    schemas = phone.get("/api/v1/openapi.json").json["components"]["schemas"]
    assert schemas["RulesBody"]["properties"][name]["default"] == getattr(KOZEL, name)
    assert f"| `{name}` |" in (ASSETS / "docs/api.md").read_text(encoding="utf-8")


def test_a_match_stored_before_a_rule_existed_is_given_with_its_default(app, club, match):
    with app.app_context(), writing(club.id):
        db.session.get_one(Match, match["id"]).rules = {"target": 20}
    assert club.get(match)["rules"] == KOZEL.as_dict() | {"target": 20}
