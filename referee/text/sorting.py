"""Alphabetical order, by the Unicode collation."""

from functools import cache, lru_cache

from pyuca import Collator

# Its table takes a fifth of a second to read, which most commands need not wait for.
_collator = cache(Collator)


@lru_cache(maxsize=4096)
def alphabetical(name: str) -> tuple[int, ...]:
    """The key by which names are sorted."""
    return tuple(_collator().sort_key(name))
