"""Jobs for test_children.py, apart from it so that a child need not import pytest."""

import errno
import sys
import time


def look_around(_items):
    import referee.exchange.spreadsheet.workbooks.reader
    import referee.exchange.spreadsheet.workbooks.writer

    return referee.__file__, set(sys.modules)


def sleep(_items):
    time.sleep(60)


def hoard(_items):
    return len(b"x" * 2**28)


def hoard_with_no_limit_of_its_own(_items):
    if sys.platform == "linux":
        import resource

        _soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        resource.setrlimit(resource.RLIMIT_AS, (hard, hard))
    held = b"x" * 2**27
    time.sleep(600)
    return len(held)


def fill_the_disk(_items):
    raise OSError(errno.ENOSPC, "No space left on device")
