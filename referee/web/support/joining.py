"""Serves a script or a stylesheet together with all that it imports, as one file.

Sent one by one, the Play tab's eighty modules would spend a quarter of their bytes on headers, and
each would be compressed alone. This knows only the forms that our scripts use: named or `*`
imports, and `export` before a declaration.
"""

import posixpath
import re
from collections.abc import Mapping
from graphlib import TopologicalSorter

_IMPORT = re.compile(r'^import (\{[^}]*\}|\* as \w+) from "([^"]+)";', re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|const|class) (\w+))", re.MULTILINE)


def join_modules(sources: Mapping[str, str], first: str, second: str) -> dict[str, str]:
    """Two scripts of one folder, each with its imports. The second gets the first's from it."""
    early, late = _imported_by(sources, first), _imported_by(sources, second)
    names = {path: f"${number}" for number, path in enumerate(dict.fromkeys([*early, *late]))}

    def linked(path: str) -> str:
        def binding(found: re.Match[str]) -> str:
            pattern = found[1].removeprefix("* as ").replace(" as ", ": ")
            return f"const {pattern} = {names[_resolve(path, found[2])]};"

        return _IMPORT.sub(binding, sources[path])

    def enclosed(path: str) -> str:
        exported = ", ".join(_EXPORT.findall(sources[path]))
        body = _EXPORT.sub("", linked(path))
        return f"const {names[path]} = (() => {{{body} return {{{exported}}};}})();"

    shared = ", ".join(names[path] for path in early)
    own = [enclosed(path) for path in late if path not in early]
    return {
        first: "\n".join([*map(enclosed, early), f"export {{{shared}}};", linked(first)]),
        second: "\n".join(
            [f'import {{{shared}}} from "./{posixpath.basename(first)}";', *own, linked(second)]
        ),
    }


def _imported_by(sources: Mapping[str, str], script: str) -> list[str]:
    """Every module that the script needs, each after those that it needs itself."""
    needs: dict[str, list[str]] = {}
    waiting = [script]
    while waiting:
        if (path := waiting.pop()) not in needs:
            needs[path] = [
                _resolve(path, target) for _names, target in _IMPORT.findall(sources[path])
            ]
            waiting += needs[path]
    return [path for path in TopologicalSorter(needs).static_order() if path != script]


def _resolve(importer: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), target))


def join_styles(sources: Mapping[str, str], path: str) -> str:
    """A stylesheet with those that it imports in their place."""
    return _STYLE_IMPORT.sub(lambda found: sources[_resolve(path, found[1])], sources[path])
