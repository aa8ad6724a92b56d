"""Where things are kept, and what the environment says."""

from __future__ import annotations

import os
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path

from filelock import FileLock
from flask import current_app
from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from referee.text.languages import _
from referee.text.refusals import Invalid

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_IN_CHECKOUT = (_PACKAGE.parent / "pyproject.toml").exists() and not (_PACKAGE / "static").exists()
ASSETS = _PACKAGE.parent if _IN_CHECKOUT else _PACKAGE


@dataclass(frozen=True)
class Settings:
    data: Path
    database_url: URL
    secret_key: str | None = field(repr=False)
    public_url: str | None
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...]
    open_signup: bool
    contact: str
    # How many requests may wait for a change. None leaves that to `kozel serve`, or else means 0.
    waiting: int | None

    @classmethod
    def read(cls, environ: Mapping[str, str] | None = None) -> Settings:
        environ = os.environ if environ is None else environ
        usual = ASSETS / "instance" if _IN_CHECKOUT else user_data_path("kozel-referee", False)
        # Unlike Path.expanduser, this does not raise for an unknown user.
        data = Path(os.path.expanduser(environ.get("KOZEL_DATA") or usual)).resolve()  # noqa: PTH111
        return cls(
            data=data,
            database_url=_database_url(environ.get("KOZEL_DATABASE_URL"), data),
            secret_key=environ.get("KOZEL_SECRET_KEY") or None,
            public_url=_public_url(environ.get("KOZEL_PUBLIC_URL")),
            trusted_proxies=_networks(environ.get("KOZEL_TRUSTED_PROXY", "")),
            open_signup=environ.get("KOZEL_OPEN_SIGNUP") == "1",
            contact=environ.get("KOZEL_CONTACT", "").strip(),
            waiting=_waiting(environ.get("KOZEL_WAITING", "").strip()),
        )

    @property
    def sqlite_file(self) -> Path | None:
        if self.database_url.get_backend_name() != "sqlite":
            return None
        return Path(self.database_url.database or "")

    def make_folder(self) -> None:
        self.data.mkdir(mode=0o700, parents=True, exist_ok=True)

    def secret(self) -> str:
        if self.secret_key:
            return self.secret_key
        path = self.data / "secret-key"
        # Workers that start together must all end up with the same one.
        with FileLock(self.data / "secret-key.lock"):
            path.touch(mode=0o600)
            if not path.read_text().strip():
                path.write_text(secrets.token_hex(32))
            return path.read_text().strip()


def settings() -> Settings:
    found: Settings = current_app.config["KOZEL"]
    return found


def _database_url(text: str | None, data: Path) -> URL:
    if not text:
        return URL.create("sqlite", database=str(data / "kozel.sqlite3"))
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return URL.create("sqlite", database=str(data / url.database))
    raise Invalid(_("KOZEL_DATABASE_URL must name a PostgreSQL database or an SQLite file."))


def _public_url(text: str | None) -> str | None:
    if not text:
        return None
    site = re.fullmatch(r"(https?://(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d+)?)/*", text.strip().lower())
    if not site:
        raise Invalid(_("KOZEL_PUBLIC_URL must look like https://kozel.example.org, with no path."))
    return site[1]


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(word, strict=False) for word in text.replace(",", " ").split())
    except ValueError:
        raise Invalid(_("KOZEL_TRUSTED_PROXY must list IP addresses or networks.")) from None


def _waiting(text: str) -> int | None:
    if not re.fullmatch("[0-9]{0,5}", text):
        raise Invalid(_("KOZEL_WAITING must be a whole number from 0 to 99999."))
    return int(text) if text else None
