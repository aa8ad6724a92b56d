from datetime import date

import pytest

from referee.exchange.spreadsheet.dates import read_date, read_time
from referee.text.refusals import Invalid


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("7mar26", date(2026, 3, 7)),
        ("Thurs. 3rd of Sept '26", date(2026, 9, 3)),
        ("пн, 7-го сент. 2026 года", date(2026, 9, 7)),
        ("7 МАЙ 2026", date(2026, 5, 7)),
        ("7 мая 2026", date(2026, 5, 7)),
        ("2026-Mar-07", date(2026, 3, 7)),
        ("12 Mar 05", date(2005, 3, 12)),
        ("7 Mar 70", date(1970, 3, 7)),
        ("7 Mar 69", date(2069, 3, 7)),
        ("03.07.2026", date(2026, 7, 3)),
        ("2026/03/07", date(2026, 3, 7)),
    ],
)
def test_a_date_that_reads_one_way_ignores_the_columns_order(text, day):
    assert {read_date(text).resolved(order) for order in ("day_first", "month_first")} == {day}


@pytest.mark.parametrize(
    "text",
    [
        "March 2026",
        "7 March 21:30",
        "2026-03",
        "Saturday",
        "1 2 3",
        "070326",
        "32 Mar 26",
        "03.14.2026",
        "2026-14-03",
        "0026-03-07",
        "2026 3 h",
        "14-15 March",
        "2026-03-07 21:30 UTC+3",
        "2026-03-07 21:30 MSK",
        "2026-03-07 21:30+25",
    ],
)
def test_no_part_of_a_date_is_filled_in_or_moved(text):
    with pytest.raises(Invalid, match="is not a date"):
        read_date(text).resolved(None)


@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("12:05 a.m.", "00:05:00"),
        ("21:30 PM", "21:30:00"),
        ("21:30:07.250Z", "21:30:07+00:00"),
        ("9:30pm -0500", "21:30:00-05:00"),
        ("45 min", "None"),
        ("25:00", "None"),
    ],
)
def test_ways_of_writing_a_time(text, at):
    assert str(read_time(text)) == at
