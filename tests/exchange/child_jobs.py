"""Jobs for test_children.py, apart from it so that a child need not import pytest."""

import errno
import os
import sys
import time
from importlib import import_module

import referee


def look_around(modules, _tell):
    for name in modules:
        import_module(name)
    return referee.__file__, set(sys.modules)


def spin(_items, _tell):
    while True:
        pass


def answer_and_abort(_items, tell):
    tell(1, 2)
    yield "first"
    os._exit(1)


def hoard(_items, _tell):
    yield len(b"x" * 2**29)


def hoard_with_no_limit_of_its_own(_items, _tell):
    if sys.platform == "linux":
        import resource

        _soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        resource.setrlimit(resource.RLIMIT_AS, (hard, hard))
    held = b"x" * 2**27
    time.sleep(600)
    yield len(held)


def fill_the_disk(_items, _tell):
    raise OSError(errno.ENOSPC, "No space left on device")
