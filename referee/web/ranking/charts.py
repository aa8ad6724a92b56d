"""The geometry of a line chart. templates/ranking/chart.html draws it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

WIDTH, HEIGHT = 320, 150
_LEFT, _RIGHT, _TOP, _BOTTOM = 28, 236, 10, 130
_LABEL_HEIGHT = 13


@dataclass
class Line:
    name: str
    points: str
    end: tuple[float, float]
    label_y: float


@dataclass(frozen=True)
class Chart:
    """A chart's figures and geometry. A short series is aligned with the last steps."""

    series: Mapping[str, Sequence[float]]
    steps: Sequence[str]
    lines: list[Line]
    levels: list[tuple[float, float]]
    left: int = _LEFT
    right: int = _RIGHT
    width: int = WIDTH
    height: int = HEIGHT


def line_chart(
    series: Mapping[str, Sequence[float]],
    steps: Sequence[str],
    marks: Sequence[float] = (),
    lower_is_better: bool = False,
) -> Chart:
    """Lays out a chart with better always up. `marks` are ruled; by default, the extremes."""
    values = [*marks, *(value for own in series.values() for value in own)]
    low, high = min(values), max(values)
    marks = marks or sorted({round(low, 1), round(high, 1)})

    def y(value: float) -> float:
        share = (value - low) / (high - low) if high - low > 0.2 else 0.5
        return round(_TOP + (_BOTTOM - _TOP) * (share if lower_is_better else 1 - share), 1)

    def x(from_end: int) -> float:
        return round(_RIGHT - (_RIGHT - _LEFT) * from_end / max(len(steps) - 1, 1), 1)

    lines = [
        Line(
            name,
            " ".join(f"{x(len(own) - 1 - at)},{y(value)}" for at, value in enumerate(own)),
            (x(0), y(own[-1])),
            y(own[-1]),
        )
        for name, own in series.items()
    ]
    _spread_labels(lines)
    return Chart(series, steps, lines, [(mark, y(mark)) for mark in marks])


def _spread_labels(lines: list[Line]) -> None:
    ordered = sorted(lines, key=lambda line: line.label_y)
    for above, line in pairwise(ordered):
        line.label_y = max(line.label_y, above.label_y + _LABEL_HEIGHT)
    floor = float(_BOTTOM)
    for line in reversed(ordered):
        line.label_y = min(line.label_y, floor)
        floor = line.label_y - _LABEL_HEIGHT
