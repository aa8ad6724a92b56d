"""Fuzzing is short in `make test`, and long in `make test-long`."""

import pytest


def short_and_long(name, short, long):
    """Runs a test with each of two values for the argument that says how much it tries."""
    runs = [pytest.param(short, id="short"), pytest.param(long, id="long", marks=pytest.mark.long)]
    return pytest.mark.parametrize(name, runs)


def seeds(short, long):
    """Runs a test for each `seed`: so many in the short run, and so many others in the long."""
    others = [pytest.param(short + own, marks=pytest.mark.long) for own in range(long)]
    return pytest.mark.parametrize("seed", [*range(short), *others])
