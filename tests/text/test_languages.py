import re
from contextvars import copy_context

import pytest

from referee.text.languages import catalogue, current, ngettext, terminal_language
from tests.text.catalogue import ROOT, strings_in_source


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_catalogue_holds_the_strings_in_the_source():
    def listed(messages):
        return {each.id: {path for path, _line in each.locations} for each in messages if each.id}

    assert listed(catalogue("ru")) == listed(strings_in_source()), "run `make words`"


def test_no_string_in_a_script_hides_from_the_catalogue():
    # Babel does not see a call that stands among the arguments of another.
    known = {forms(message.id)[0] for message in strings_in_source()}
    scripts = "".join(path.read_text("utf-8") for path in (ROOT / "static").rglob("*.js"))
    called = re.findall(r'\b(?:_|ngettext)\(\s*"([^"\\]+)"', scripts)
    assert len(called) > 300
    assert set(called) - known == set()


def test_every_string_is_translated_with_its_placeholders():
    for message in catalogue("ru"):
        if message.id:
            wanted = set(re.findall(r"%\(\w+\)s", forms(message.id)[-1]))
            assert len(forms(message.string)) == (3 if message.pluralizable else 1)
            for text in forms(message.string):
                assert text, message.id
                assert set(re.findall(r"%\(\w+\)s", text)) == wanted, message.id


def test_russian_has_three_plural_forms():
    one, many = (f"These make %(sum)s: %(num)s {word} too many." for word in ("point", "points"))
    russian = copy_context()
    russian.run(current.set, "ru")
    said = [russian.run(ngettext, one, many, n, sum=0).split()[4] for n in (1, 2, 5, 21)]
    assert said == ["очко", "очка", "очков", "очко"]


@pytest.mark.parametrize(
    ("asked", "given"),
    [("ru-KZ, en", "ru"), ("en-GB, ru;q=0.9", "en"), ("fi, RU;q=0.5", "ru"), ("ru;q=0, fi", "en")],
)
def test_the_browser_gets_the_first_language_that_it_asks_for(app, asked, given):
    page = app.test_client().get("/rules", headers={"Accept-Language": asked}).text
    assert f'<html lang="{given}"' in page


@pytest.mark.parametrize(
    ("name", "given"), [("ru_UA.UTF-8", "ru"), ("Russian_Russia.1251", "ru"), ("C.UTF-8", "en")]
)
def test_the_terminal_follows_its_locale(monkeypatch, name, given):
    monkeypatch.setenv("LC_ALL", name)
    assert terminal_language() == given


def test_names_are_listed_in_the_order_of_their_alphabets(club):
    names = ["Émile", "zoe", "Елена", "Ёлкин", "Жанна", "Ия", "Йося", "Яна"]
    match = club.start(names[::-1], rules={"target": 2})
    club.deal(match, *[15] * 8)
    assert [row["player"] for row in club.standings()] == names
    for address in ("players", "standings?sort=player", "round", "new"):
        page = club.phone().read(f"/l/{club.id}/{address}")
        assert sorted(names, key=page.index) == names, address
