"""The strings in the source. Run as a module, it updates the Russian catalogue to match."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from referee.text.languages import catalogue_path

ROOT = Path(__file__).parents[2]
SOURCES = {
    "referee": ("**.py", "python"),
    "templates": ("**.html", "jinja2.ext:babel_extract"),
    "static": ("**.js", "javascript"),
}
OPTIONS = {"**.js": {"parse_template_string": True}, "**.html": {"silent": "false"}}


def strings_in_source():
    found = Catalog(locale="ru", project="Kozel Referee", header_comment="", fuzzy=False)
    keywords = {**DEFAULT_KEYWORDS, "translatable": None}
    for folder, method in SOURCES.items():
        for path, _line, text, *_rest in extract_from_dir(
            ROOT / folder, [method], OPTIONS, keywords
        ):
            found.add(text, locations=[(f"{folder}/{path}", None)])
    return found


def update():
    path = catalogue_path("ru")
    with path.open("rb") as source:
        translated = read_po(source)
    translated.update(strings_in_source(), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as target:
        write_po(target, translated, width=None, ignore_obsolete=True, sort_by_file=True)


if __name__ == "__main__":
    update()
