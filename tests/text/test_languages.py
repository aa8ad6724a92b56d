import re
from contextvars import copy_context

from referee.text.languages import catalogue, current, ngettext
from tests.text.catalogue import strings_in_source


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_catalogue_holds_the_strings_in_the_source():
    def listed(messages):
        return {each.id: {path for path, _line in each.locations} for each in messages if each.id}

    assert listed(catalogue("ru")) == listed(strings_in_source()), "run `make words`"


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
