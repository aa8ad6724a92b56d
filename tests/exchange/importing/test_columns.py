import pytest

from referee.exchange.spreadsheet.roles.columns import check_roles, format_columns, parse_columns
from referee.text.refusals import Invalid


@pytest.mark.parametrize(
    "text",
    [
        "date=A side1=B+C side2=D+E score1=F score2=G",
        "date=A players=B:G+J+AA",
        "match=A date=B player=C team=D score=E",
        "date=A winners=C losers=B score=D note=E",
    ],
)
def test_roles_are_written_back_as_they_were_given(text):
    roles = parse_columns(text)
    check_roles(roles)
    assert format_columns(roles) == text


def test_case_spaces_and_commas_do_not_matter():
    assert parse_columns(" Date = a,  players=c : b") == {0: "date", 1: "players", 2: "players"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "like date=A"),
        ("date", "like date=A"),
        ("day=A", "“day” is not a role"),
        ("date=1", "“1” is not a column"),
        ("date=А", "Latin letters"),
        ("date=ZZZ", "not a column"),
        ("players=B:", "not a column"),
        ("date=A players=A:C", "Column A is given twice"),
        ("date=A+B players=C:E", r"same role: A\+B"),
        ("date=A side1=B side2=C", "no scores"),
        ("players=B:E", "the date"),
        ("date=A players=B", "two sides"),
        ("date=A players=B:C score=D", "no column is a side or a score"),
        ("date=A match=B score=C", "needs one player"),
        ("date=A winners=B side2=C score=D", "sides 1 and 2"),
        ("date=A side1=B side2=C score1=D", "Give each side a score"),
    ],
)
def test_a_refusal_names_what_is_wrong(text, cause):
    with pytest.raises(Invalid, match=cause):
        check_roles(parse_columns(text))
