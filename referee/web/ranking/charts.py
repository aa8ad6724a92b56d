"""The geometry of a line chart. templates/ranking/chart.html draws it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 320, 136
_LEFT, _RIGHT, _TOP, _BOTTOM = 32, 316, 10, 128


@dataclass(frozen=True)
class Chart:
    """A chart's figures and geometry. A short series is aligned with the last steps."""

    series: Mapping[str, Sequence[float]]
    steps: Sequence[str]
    lines: list[list[tuple[float, float]]]
    levels: list[tuple[float, float]]
    left: int = _LEFT
    right: int = _RIGHT
    width: int = WIDTH
    height: int = HEIGHT


def line_chart(
    series: Mapping[str, Sequence[float]], steps: Sequence[str], marks: Sequence[float] = ()
) -> Chart:
    """Lays out a chart. `marks` are ruled; by default, the extremes."""
    values = [*marks, *(value for own in series.values() for value in own)]
    low, high = min(values), max(values)
    marks = marks or sorted({round(low, 1), round(high, 1)})

    def y(value: float) -> float:
        share = (value - low) / (high - low) if high - low > 0.2 else 0.5
        return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)

    def x(from_end: int) -> float:
        return round(_RIGHT - (_RIGHT - _LEFT) * from_end / max(len(steps) - 1, 1), 1)

    lines = [
        [(x(len(own) - at), y(value)) for at, value in enumerate(own, 1)] for own in series.values()
    ]
    return Chart(series, steps, lines, [(mark, y(mark)) for mark in marks])
