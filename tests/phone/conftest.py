"""Node runs the phone's scripts, with no browser."""

import json
import shutil
import subprocess

import pytest

from referee.settings import ASSETS

_RUN = """
import { text } from "node:stream/consumers";
const cases = JSON.parse(await text(process.stdin));
console.log(JSON.stringify(await (%s)(process.argv[1], cases)));
"""


@pytest.fixture(scope="session")
def node():
    return shutil.which("node") or pytest.skip("PHONE TESTS SKIPPED: they need Node 18 or later.")


@pytest.fixture
def run(node):
    """Calls a script's function with the address of static/ and the cases, and gives its result."""

    def call(script, cases):
        folder = f"{(ASSETS / 'static').as_uri()}/"
        command = [node, "--input-type=module", "--eval", _RUN % script, folder]
        return json.loads(
            subprocess.check_output(command, input=json.dumps(cases), encoding="utf-8")
        )

    return call
