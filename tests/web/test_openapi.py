import json
import re

from pydantic import TypeAdapter

from referee.web.api.documents import MatchDocument


def test_every_json_route_is_described_and_every_reference_resolves(app):
    description = app.test_client().get("/api/v1/openapi.json").json
    routes = {
        (re.sub(r"<\w+:(\w+)>", r"{\1}", rule.rule).removeprefix("/api/v1"), method.lower())
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith("/api/") and "openapi.json" not in rule.rule
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert {
        (path, method) for path, own in description["paths"].items() for method in own
    } == routes
    references = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(description)))
    assert references <= description["components"]["schemas"].keys()


def test_a_match_is_what_its_description_says(club, match):
    match = club.deal(match, 70, None)
    assert TypeAdapter(MatchDocument).validate_python(match, strict=True) == match
