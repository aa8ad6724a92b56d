"""Odd values, and JSON that is spoilt with them."""

import copy

ODD_TEXT = [
    "",
    " ",
    "\x00",
    "é" * 600,
    "9" * 30,
    "9" * 5000,
    "-1",
    "0",
    "1",
    "²",
    "%",
    "../..",
    "9999-12-31",
    "0001-01-01",
    "<b>",
    "\u202e",
]
ODD_JSON = [*ODD_TEXT, "\ud800", None, True, -1, 2**70, 1.5, [], {}, [[]], [None], {"\ud800": 1}]


def spoilings(value):
    """The value with each of its parts, in turn, replaced by each odd thing."""
    yield from ODD_JSON
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            for part in spoilings(value[key]):
                spoilt = copy.copy(value)
                spoilt[key] = part
                yield spoilt
