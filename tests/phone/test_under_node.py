"""Runs each of this folder's scripts of tests under `node --test`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.lengths import short_and_long

HERE = Path(__file__).parent


def passes(node, name, **variables):
    environ = os.environ | {"KOZEL_TEST_PYTHON": sys.executable} | variables
    command = [node, "--test", "--test-reporter=tap", HERE / name]
    done = subprocess.run(command, env=environ, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "# skipped 0" in done.stdout


@pytest.mark.parametrize(
    "name", sorted({path.name for path in HERE.glob("*.test.js")} - {"evenings.test.js"})
)
def test_the_script_passes(node, name):
    passes(node, name)


@short_and_long("seeds", "1-6", "7-100")
def test_the_evenings_end_with_the_true_sheets(node, seeds):
    passes(node, "evenings.test.js", KOZEL_TEST_EVENINGS=seeds)
