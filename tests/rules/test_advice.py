import pytest

from referee.rules import DIAMONDS, cards
from referee.rules.advice import why_discard, why_lead


@pytest.mark.parametrize(
    ("hand", "to_partner", "reason", "other"),
    [
        ("7C 8S 10D AD", True, "only_trumps_score", "AD"),
        ("7C KS 10D", True, "gives", "10D"),
        ("7C AS 10D", True, "gives", ""),
        ("7C 8S 6D", True, "nothing_to_give", ""),
        ("AC 6D", False, "costly", "6D"),
        ("7C 6D", False, "fewest", ""),
    ],
)
def test_a_discard_has_a_true_reason_and_names_what_a_trump_would_do(
    hand, to_partner, reason, other
):
    assert why_discard(cards(hand), 1, DIAMONDS, to_partner=to_partner) == (reason, cards(other))


@pytest.mark.parametrize(
    ("hand", "reasons"),
    [
        ("7C 8S 10D AD", ["cheap", "keeps_trumps"]),
        ("AC 6D 7D", ["keeps_trumps"]),
        ("7C 8C AS", ["long"]),
        ("6D 7D", ["long"]),
        ("7C", []),
    ],
)
def test_a_lead_is_given_only_the_reasons_that_are_true_of_it(hand, reasons):
    assert why_lead(cards(hand), DIAMONDS) == reasons
