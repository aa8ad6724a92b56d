"""A long list that waits to be stored. As pickles it takes a tenth of the memory."""

import pickle
from collections.abc import Iterator
from typing import Generic, TypeVar

from more_itertools import constrained_batches

from referee.league.bulk import BATCH

Item = TypeVar("Item")

_BATCH_BYTES = 2**20


class Packed(Generic[Item]):
    def __init__(self) -> None:
        self._pickles: list[bytes] = []

    def append(self, item: Item) -> None:
        self._pickles.append(pickle.dumps(item))

    def __len__(self) -> int:
        return len(self._pickles)

    def __iter__(self) -> Iterator[Item]:
        return map(pickle.loads, self._pickles)

    def batches(self) -> Iterator[list[Item]]:
        for batch in constrained_batches(self._pickles, _BATCH_BYTES, BATCH, strict=False):
            yield list(map(pickle.loads, batch))
