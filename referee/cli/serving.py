"""`kozel serve`: listen, say how to get in, and serve."""

import errno
import io
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from dataclasses import replace

import click
import segno
from flask import Flask
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from referee import network
from referee.app import build_app
from referee.cli.connections import make_room_for_connections
from referee.league.club import keys, leagues, limits
from referee.settings import Settings, settings
from referee.store import backups
from referee.store.database import db
from referee.text.languages import _
from referee.text.refusals import Refusal

# The threads that waiting phones can never take.
_WORKING_THREADS = 16


@click.command()
@click.option("--host", default="0.0.0.0", help="Address to listen on. Default: all of them.")
@click.option("--port", default=network.DEFAULT_PORT, type=click.IntRange(0, 65535), metavar="N")
@click.option("--no-browser", is_flag=True, help="Do not open the host link.")
def serve(host: str, port: int, no_browser: bool) -> None:
    """Serve to the phones on this network."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    # A burst of phones queues for a moment; that is no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with _listen(host, port) as listener:
        port = listener.getsockname()[1]
        # Waitress finishes the requests in hand on SystemExit, but has no handler of its own.
        signal.signal(signal.SIGTERM, lambda _signal, _frame: sys.exit())
        app, server = _make_server(listener, host)
        with app.app_context():
            _print_links(host, port)
            # On this machine, by a name that outlasts a change of network.
            own = f"http://127.0.0.1:{port}" if host == "0.0.0.0" else None
            link = keys.host_link(settings().public_url or own)
        if not no_browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        with app.app_context(), backups.marked_as_running():
            app.extensions["chores"].start()
            server.run()
            db.engine.dispose()


def _make_server(
    listener: socket.socket, host: str
) -> tuple[Flask, BaseWSGIServer | MultiSocketServer]:
    connections, chosen = make_room_for_connections(), Settings.read()
    # A waiting phone takes a connection and a thread. A third of the connections stay for saves.
    most = connections * 2 // 3
    waiting = most if chosen.waiting is None else min(chosen.waiting, most)
    app = build_app(replace(chosen, waiting=waiting))
    return app, create_server(
        app,
        sockets=[listener],
        threads=waiting + _WORKING_THREADS,
        connection_limit=connections,
        # select() cannot watch more than 1,024 files.
        asyncore_use_poll=True,
        channel_timeout=30,
        # Above the app's own limit, so that the app words the refusal.
        max_request_body_size=limits.UPLOAD_BYTES * 2,
        ident="kozel",
        server_name=host,
        # The app decides whom to believe, alike under every server.
        clear_untrusted_proxy_headers=False,
    )


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            message = _(
                "Port %(port)s is in use. Kozel may be running already; if not, "
                "try “kozel serve --port %(other)s”.",
                port=port,
                other=port % 65535 + 1,
            )
        else:
            message = _(
                "Cannot listen on %(host)s, port %(port)s: %(cause)s",
                host=host,
                port=port,
                cause=error,
            )
        raise Refusal(message) from None


def _print_links(host: str, port: int) -> None:
    """Print the addresses, the links and a QR code, and remember the address for next time."""
    before, address = keys.last_address(), network.address_for_phones(host, port)
    keys.remember_address(address)
    public_url = settings().public_url
    lines = [
        _("Data folder: %(folder)s", folder=settings().data),
        _("Address for phones: %(address)s", address=public_url or address),
    ]
    if not public_url and network.is_loopback(address.removeprefix("http://").rpartition(":")[0]):
        lines.append(_("Only this machine can reach that address."))
    if not public_url and (others := network.addresses_for_phones(host, port)[1:]):
        lines.append(
            _(
                "This laptop is on several networks. If that address fails, try: %(addresses)s",
                addresses=", ".join(others),
            )
        )
    lines.append(_("Host link (keep it to yourself): %(link)s", link=keys.host_link()))
    if not public_url and before and before != address:
        lines.append(
            _(
                "The address has changed since the last run (it was %(before)s). "
                "Scan the code below once with each phone to get back in.",
                before=before,
            )
        )
        lines.append(
            _(
                "If a phone still holds unsent matches, do not close its old page. After scanning, "
                "go back to that page, tap “matches on this phone”, and type %(address)s.",
                address=address.removeprefix("http://"),
            )
        )
    # Friends scan whatever code they see, so the host's is shown only while it guards nothing.
    if league := leagues.last_played_league():
        link = keys.join_link(league, keys.Role.SCORE)
        lines.append(
            _("Scan to keep score in “%(league)s”: %(link)s", league=league.name, link=link)
        )
    else:
        link = keys.host_link()
        lines.append(_("Scan to start the first match:"))
    click.echo("\n".join(lines))
    click.echo(_qr_code(link))
    click.echo(_("Phone can't connect? See %(link)s", link=keys.base_url() + "/help"))
    click.echo(_("Press Ctrl+C to stop."))


def _qr_code(link: str) -> str:
    drawn = io.StringIO()
    segno.make_qr(link).terminal(drawn, compact=True, border=2)
    # Segno inks the light squares. Themes change the first 16 colours, but not these two.
    white, black = 231, 16
    return "\n".join(click.style(row, fg=white, bg=black) for row in drawn.getvalue().splitlines())


def _has_desktop() -> bool:
    if os.name == "nt" or sys.platform == "darwin":
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
