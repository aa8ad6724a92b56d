"""The rows of a sheet that hold something, with their numbers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

Row = tuple[int, Sequence[Any]]

# The empty cells that stay at the end of a row, for a merged heading to cover.
SPARE_CELLS = 3


def filled_rows(rows: Iterable[Sequence[Any]], first: int) -> Iterator[Row]:
    for number, cells in enumerate(rows, first):
        if any(cell is not None and str(cell).strip() for cell in cells):
            end = len(cells)
            while cells[end - 1] is None:
                end -= 1
            yield number, cells[: end + SPARE_CELLS]
