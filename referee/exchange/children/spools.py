"""A long list that a child leaves in a file, so that neither process holds all of it."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

Item = TypeVar("Item")

_BATCH_ITEMS, _BATCH_BYTES = 500, 2**20


@dataclass
class Spool(Generic[Item]):
    path: Path
    count: int = 0

    def append(self, item: Item) -> None:
        with self.path.open("ab") as file:
            pickle.dump(item, file)
        self.count += 1

    def batches(self) -> Iterator[list[Item]]:
        with self.path.open("a+b") as file:
            file.seek(0)
            while file.peek():
                batch: list[Item] = []
                end = file.tell() + _BATCH_BYTES
                while file.peek() and file.tell() < end and len(batch) < _BATCH_ITEMS:
                    batch.append(pickle.load(file))
                yield batch
