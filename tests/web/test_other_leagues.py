"""Every route that names something of a league, taken from the route table, keeps others out."""

import re

import pytest
from sqlalchemy import select

from referee.store.database import db
from referee.store.models import Base
from tests.cast import Phone
from tests.web.world import World

# The variables of an address that name nothing of a league.
PUBLIC = {"key", "code", "build", "release", "name"}
OUTERMOST = ("league_id", "match_id", "event_id")


def guarded_routes(app):
    for rule in app.url_map.iter_rules():
        if rule.arguments - PUBLIC:
            for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
                yield method, rule


def everything_stored(app):
    with app.app_context():
        return [
            set(map(repr, db.session.execute(select(table))))
            for table in Base.metadata.sorted_tables
        ]


def send(phone, method, address, **headers):
    token = {"X-CSRFToken": phone.token()}
    body = {"json": {}} if address.startswith("/api/") else {"data": {"name": "x"}}
    return phone.client.open(address, method=method, headers=token | headers, **body)


def test_no_route_opens_to_another_leagues_key_or_to_none(app, club, make_club):
    world, other = World(club), make_club("Other")
    before = everything_stored(app)
    bearer = {"Authorization": f"Bearer {other.keys['admin']}"}
    forger = Phone(app)
    forger.client.set_cookie(f"kozel_key_{club.id}", other.keys["admin"])
    callers = [(other.phone("admin"), {}), (Phone(app), bearer), (forger, {}), (Phone(app), {})]
    routes = list(guarded_routes(app))
    assert len(routes) > 100
    for method, rule in routes:
        for phone, headers in callers:
            reply = send(phone, method, world.address(rule.rule), **headers)
            assert reply.status_code in (401, 404), (method, rule.rule)
            assert not re.search("Friday club|Anna|Winter cup", reply.text), (method, rule.rule)
    assert everything_stored(app) == before


def test_its_things_cannot_be_reached_under_the_other_leagues_own_address(app, club, make_club):
    world, other = World(club), World(make_club("Other"))
    before, tried = everything_stored(app), 0
    for method, rule in guarded_routes(app):
        ours, theirs = world.values(rule.rule), other.values(rule.rule)
        # Lines have the same ids in both leagues, since a phone chooses them.
        inner = [
            name for name in rule.arguments - {*OUTERMOST} if ours.get(name) != theirs.get(name)
        ]
        if inner:
            address = other.address(rule.rule).replace(theirs[inner[0]], ours[inner[0]])
            reply = send(other.phone, method, address)
            assert reply.status_code in (303, 404, 422), (method, rule.rule)
            tried += 1
    assert tried > 4
    assert everything_stored(app) == before


@pytest.mark.parametrize("bearer", [False, True])
def test_every_route_of_a_deleted_league_stops(app, club, bearer):
    world = World(club)
    world.phone.post(f"/l/{club.id}/delete", {"name": "Friday club"})
    before = everything_stored(app)
    headers = {"Authorization": f"Bearer {club.keys['admin']}"} if bearer else {}
    for method, rule in guarded_routes(app):
        if rule.endpoint != "deleting.bring_back" and not rule.endpoint.startswith("host."):
            reply = send(world.phone, method, world.address(rule.rule), **headers)
            assert (reply.status_code, "has been deleted" in reply.text) == (404, True), rule.rule
    assert everything_stored(app) == before
