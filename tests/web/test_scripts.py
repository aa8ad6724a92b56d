"""The layout of static/, and what its minifier needs."""

import re
from graphlib import TopologicalSorter

import pytest

from referee.settings import ASSETS
from referee.web.support.assets import PLAY_SCRIPTS, files

STATIC = ASSETS / "static"
LAYERS = ["rules", "sync", "lib", "screens"]
SCRIPTS = {path: path.read_text(encoding="utf-8") for path in STATIC.glob("*/**/*.js")}
IMPORTS = [
    (path, (path.parent / target).resolve())
    for path, text in SCRIPTS.items()
    for target in re.findall(r'(?:from |import\()"([^"]+)"', text)
]


def layer(path):
    return LAYERS.index(path.relative_to(STATIC).parts[0])


def test_imports_run_down_the_layers():
    assert len(IMPORTS) > 50
    assert [(path, target) for path, target in IMPORTS if layer(target) > layer(path)] == []


def test_no_two_folders_import_each_other():
    folders = TopologicalSorter()
    for path, target in IMPORTS:
        if path.parent != target.parent:
            folders.add(path.parent, target.parent)
    assert next(folders.static_order()) == STATIC / "rules"


@pytest.mark.parametrize("folder", ["rules", "sync"])
def test_the_lower_layers_leave_the_page_alone(folder):
    code = "".join(text for path, text in SCRIPTS.items() if path.parent.name == folder)
    assert re.findall(r"\b(?:document|window|history|location)\.\w+", code) == []


def test_no_template_string_is_inside_another():
    # rjsmin takes the inner one for code, and strips its spaces.
    strings = [string for text in SCRIPTS.values() for string in text.split("`")[1::2]]
    assert [string for string in strings if string.count("{") != string.count("}")] == []


def test_scripts_import_and_export_only_in_the_forms_that_can_be_joined():
    joined = [files()[name].decode() for name in PLAY_SCRIPTS]
    # What is left is the link between the two, and the second's own exports.
    assert [len(re.findall(r"\bimport[{*\" ]", text)) for text in joined] == [0, 1]
    assert len(re.findall(r"\bexport\b", joined[0])) == 1
    assert not any(re.search(r"^export (let|default|\{)", text, re.M) for text in SCRIPTS.values())
