"""Scorekeeper and referee for the card game Kozel."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(environ: Mapping[str, str] | None = None) -> Flask:
    """The WSGI application, with its database migrated.

    The `KOZEL_*` variables are read from `environ`, or else from the process's environment.
    """
    # Imported late, so that `referee.rules` loads without the web stack.
    from referee.app import build_app
    from referee.settings import Settings

    return build_app(Settings.read(environ))
