"""The strings in the source. Run as a module, it updates the catalogues to match.

With a language's code, it starts a catalogue for that language too.
"""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import write_po

from referee.text.languages import TRANSLATED, catalogue, catalogue_path

ROOT = Path(__file__).parents[2]
SOURCES = {
    "referee": ("**.py", "python"),
    "templates": ("**.html", "jinja2.ext:babel_extract"),
    "static": ("**.js", "javascript"),
}
HEADER = {"project": "Kozel Referee", "header_comment": "", "fuzzy": False}
OPTIONS = {"**.js": {"parse_template_string": True}, "**.html": {"silent": "false"}}


def strings_in_source():
    found = Catalog(**HEADER)
    keywords = {**DEFAULT_KEYWORDS, "translatable": None}
    for folder, method in SOURCES.items():
        for path, _line, text, *_rest in extract_from_dir(
            ROOT / folder, [method], OPTIONS, keywords
        ):
            found.add(text, locations=[(f"{folder}/{path}", None)])
    return found


def update(code):
    path = catalogue_path(code)
    translated = catalogue(code) if path.exists() else Catalog(code, **HEADER)
    translated.update(strings_in_source(), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as target:
        write_po(target, translated, width=None, ignore_obsolete=True, sort_by_file=True)


if __name__ == "__main__":
    for code in {*TRANSLATED, *sys.argv[1:]}:
        update(code)
