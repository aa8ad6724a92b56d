import pytest

from tests.cast import cases


def check(app, language="en", **body):
    return app.test_client().post("/api/v1/check", json=body, headers={"Accept-Language": language})


def plays(*texts):
    return [{"cards": text.split()} for text in texts]


def test_the_right_answers_need_no_key(app):
    for case in cases("tricks.json"):
        asked = {name: case[name] for name in ("trump", "rules", "plays") if name in case}
        for language in ("en", "ru"):
            answer = check(app, language, **asked).json
            assert answer.pop("message")
            assert answer == case["expect"], case["why"]


@pytest.mark.parametrize(
    ("trick", "six", "words"),
    [
        (("KC 9C", "10C 7H"), False, "Player 2 holds the trick. 10♣ beats"),
        (("KC 9C", "10C 7H"), False, "14 points are showing."),
        (
            ("KC 9C", "10C 7H", "AC AD"),
            False,
            "A♣ beats 10♣. 7♥ is left unbeaten: it takes a higher trump.",
        ),
        (("KC", "QC"), True, "it takes a higher club, a trump or 6♠."),
        (("AC", "QC"), False, "it takes a trump."),
        (("AH", "QH"), False, "Nothing beats A♥."),
        (("6S", "AH"), True, "Nothing beats 6♠."),
    ],
)
def test_the_message_says_why(app, trick, six, words):
    answer = check(app, trump="H", rules={"six_of_spades": six}, plays=plays(*trick)).json
    assert all(sentence in answer["message"] for sentence in words.split(". "))


def test_a_russian_message_has_russian_cards(app):
    assert "Т♣ бьёт К♣" in check(app, "ru", trump="H", plays=plays("KC", "AC")).json["message"]


@pytest.mark.parametrize(
    "trick",
    [
        [],
        [{"down": 1}] * 10,
        [{}],
        [{"cards": []}],
        [{"down": 0}],
        plays("5H"),
        [{"cards": ["AH"], "down": 1}],
    ],
    ids=str,
)
def test_what_is_no_trick_is_refused(app, trick):
    assert check(app, trump="H", plays=trick).status_code == 422


@pytest.mark.parametrize(
    ("to_beat", "hand", "to_partner", "words"),
    [
        ("KH", "7C 8S 10D AD", True, ("Only your trumps carry points", "More points:")),
        ("AD", "AC 6D", False, ("It gives points away, but keeps your trumps.", "Fewer points:")),
    ],
)
def test_posted_advice_has_the_phones_reasons(app, to_beat, hand, to_partner, words):
    asked = {"mode": "help", "trump": "D", "plays": plays(to_beat), "hand": hand.split()}
    page = app.test_client().post("/check", json=asked | {"to_partner": to_partner}).text
    assert all(each in page for each in words)
