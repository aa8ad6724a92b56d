"""Every JSON route, given requests that schemathesis makes from the OpenAPI description.

KOZEL_TEST_EXAMPLES=300 makes it a long run, with a new seed.
"""

import os
from collections import Counter, defaultdict

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.cast import FOUR, NINE, Cup, piles
from tests.lengths import short_and_long

EXAMPLES = os.environ.get("KOZEL_TEST_EXAMPLES")
SEEN = {"after": "f", "setup": 1}
LINE = {"id": "p2", "kind": "penalty", "penalties": [0, 2]}
# What each route takes. Parts of a generated body are put into it, to get past the first checks.
TAKEN = {
    "start_match": {"players": FOUR},
    "hand_over": {"format": 1, "matches": [{"id": "m", "players": FOUR[:2], "lines": [LINE]}]},
    "note_trump": {"trump": "H", **SEEN},
    "record_deal": {"id": "n", "piles": piles(70, 50), **SEEN},
    "correct_deal": {"revision": 1, "piles": piles(60, 60)},
    "record_penalties": {"id": "n", "penalties": [0, 2], **SEEN},
    "correct_penalties": {"revision": 1, "penalties": [0, 4]},
    "record_fine": {"id": "n", "side": 0, "penalty": 1, **SEEN},
    "correct_fine": {"revision": 1, "side": 1, "penalty": 2},
    "end_match": {"id": "n", **SEEN},
    "record_substitute": {"id": "n", "seat": 0, "name": "Dima", **SEEN},
    "check_trick": {"trump": "H", "plays": [{"cards": ["AS"]}, {"down": 1}]},
    "set_refereeing": {"on": True, **SEEN},
    "deal_again": {"on": True, **SEEN},
    "add_play": {"seat": 2, "cards": ["AS"], **SEEN},
    "create_event": {"name": "Cup", "format": "swiss", "entrants": [[name] for name in NINE]},
    "start_round": {"number": 1},
    "add_entrant": {"players": ["Kim", "Lena"]},
    "change_entrant": {"withdrawn": True},
}


def real_ids(club, operation):
    """The variables of the route's address, for a match or an event that is made afresh."""
    ids, path = {"league_id": club.id}, operation.path
    if "{match_id}" in path:
        lines = [
            {"id": "d", "kind": "deal", "piles": piles(70, 50)},
            {**LINE, "id": "p"},
            {"id": "f", "kind": "fine", "side": 0, "penalty": 1},
        ]
        sent = {"id": os.urandom(8).hex(), "players": FOUR, "teams": True, "lines": lines}
        body = {"format": 1, "matches": [sent | {"in_play": {"trump": "H"}}]}
        match = club.ok("POST", f"/leagues/{club.id}/handover", body)["matches"][0]["match"]
        if "/plays/" in path or "/redeal" in path:
            club.ok("PUT", f"/matches/{match['id']}/refereeing", {"on": True, **SEEN})
        line = "f" if "/fines/" in path else "p" if "/penalties/" in path else "d"
        ids |= {"match_id": match["id"], "line_id": line, "number": 0}
    if "{event_id}" in path:
        cup = Cup(club, 5)
        if not path.endswith(("/draw", "/rounds")):
            cup.start()
        ids |= {"event_id": cup.id, "number": 1}
    return {name: value for name, value in ids.items() if f"{{{name}}}" in path}


def mixed(data, taken, generated):
    """The body that is taken, with some of its parts, at any depth, from the generated one."""
    if isinstance(taken, list) and isinstance(generated, list) and generated:
        if isinstance(taken[0], dict):
            return [mixed(data, taken[0], generated[0]), *taken[1:]]
    elif isinstance(taken, dict) and isinstance(generated, dict):
        chosen = [name for name in generated if data.draw(st.booleans())]
        return taken | {name: mixed(data, taken.get(name), generated[name]) for name in chosen}
    return generated


# Requests that break the description are slow to generate, so only the long run has them.
@short_and_long("run", (2, False), (10, True))
def test_no_request_gives_a_500_or_an_answer_that_is_not_described(app, make_club, run):
    # Imported here, since it takes seconds and only one worker needs it.
    import schemathesis
    from schemathesis.specs.openapi import checks

    examples, negative = run
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", app)
    described = [
        schemathesis.checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]
    statuses = defaultdict(list)

    def try_route(operation):
        club, name = make_club(), operation.definition.raw["operationId"]
        key = {"Authorization": f"Bearer {club.keys['admin']}", "Accept-Encoding": "identity"}
        ids = real_ids(club, operation)

        def send(case, *more_checks):
            case.path_parameters = {**case.path_parameters, **ids}
            reply = case.call_and_validate(headers=key, checks=[*described, *more_checks])
            statuses[name].append(reply.status_code)
            if case.method == "GET" and "etag" in reply.headers:
                again = key | {"If-None-Match": reply.headers["etag"][0]}
                assert case.call_and_validate(headers=again, checks=described).status_code == 304
            if reply.status_code < 300 and case.method != "GET":
                ids.update(real_ids(club, operation))

        query = {"revision": "1"} if "{line_id}" in operation.path else {"after": "f"}
        body = {"body": TAKEN[name], "media_type": "application/json"} if name in TAKEN else {}
        send(operation.Case(query=query, **body))
        modes = list(schemathesis.GenerationMode)[: 1 + (negative and name in TAKEN)]
        for mode in modes:

            @settings(
                max_examples=int(EXAMPLES or examples),
                derandomize=not EXAMPLES,
                phases=[Phase.generate],
            )
            @given(operation.as_strategy(mode, path_parameters=dict(ids), headers=key), st.data())
            def try_case(case, data):
                send(case, checks.negative_data_rejection)
                if name in TAKEN and case.media_type == "application/json":
                    mixture = body | {"body": mixed(data, TAKEN[name], case.body)}
                    if isinstance(mixture["body"], dict):
                        send(operation.Case(**mixture))

            try_case()

    for found in schema.get_all_operations():
        try_route(found.ok())
    print({name: dict(Counter(own)) for name, own in statuses.items()})
    assert len(statuses) >= 32
    assert {name: own[0] for name, own in statuses.items() if own[0] >= 300} == {}
