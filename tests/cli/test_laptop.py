"""The address, the code and the room for phones that a laptop offers."""

import re
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock, Mock

import pytest
import segno

from referee import network
from referee.cli import connections, serving
from referee.network import default_route_address

WIFI, VM, VPN, CABLE = "10.0.0.7", "192.168.64.1", "10.8.0.2", "192.168.1.9"
NAMES = {WIFI: "en0", VM: "bridge100", VPN: "utun3", CABLE: "en5", "127.0.0.1": "lo0"}


@pytest.fixture(autouse=True)
def _adapters(monkeypatch):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])
        for address, name in NAMES.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    ("routed", "order"),
    [
        (WIFI, [WIFI, CABLE, VM, VPN]),
        (VPN, [CABLE, WIFI, VM, VPN]),
        (None, [CABLE, WIFI, VM, VPN]),
    ],
)
def test_the_default_route_comes_first_unless_it_is_a_vpn(monkeypatch, routed, order):
    monkeypatch.setattr(network, "default_route_address", lambda: routed)
    assert network.own_addresses() == order


def test_finding_the_route_sends_nothing_and_needs_no_network(monkeypatch):
    sockets = MagicMock()
    probe = sockets.socket.return_value.__enter__.return_value
    probe.getsockname.return_value = (WIFI, 1)
    monkeypatch.setattr(network, "socket", sockets)
    assert default_route_address() == WIFI
    sockets.socket.assert_called_once_with(type=sockets.SOCK_DGRAM)
    assert [call[0] for call in probe.method_calls] == ["connect", "getsockname"]
    probe.connect.side_effect = OSError
    assert default_route_address() is None


def test_start_up_prints_the_other_addresses(app, monkeypatch, capsys):
    monkeypatch.setattr(network, "default_route_address", lambda: WIFI)
    with app.app_context():
        serving._print_links("0.0.0.0", 81)
    said = capsys.readouterr().out
    assert f"Address for phones: http://{WIFI}:81\n" in said
    assert f"try: http://{CABLE}:81, http://{VM}:81, http://{VPN}:81\n" in said


def test_the_code_is_black_on_white_whatever_the_terminals_colours():
    link, dark = "http://kozel.test/join/key", []
    for line in serving._qr_code(link).splitlines():
        white_on_black = re.fullmatch("\x1b\\[38;5;231m\x1b\\[48;5;16m(.+)\x1b\\[0m", line)[1]
        dark += [[each not in ink for each in white_on_black] for ink in ("█▀", "█▄")]
    assert dark[:-1] == [list(row) for row in segno.make_qr(link).matrix_iter(border=2)]


@pytest.mark.parametrize(
    ("soft", "hard", "raised", "fit"),
    [(256, -1, [2096], 1000), (256, 800, [800], 704), (256, 256, [256], 160), (-1, -1, [], 1000)],
)
def test_connections_fit_the_limit_on_open_files(monkeypatch, capsys, soft, hard, raised, fit):
    resource = Mock(RLIM_INFINITY=-1, getrlimit=lambda _kind: (soft, hard))
    monkeypatch.setitem(sys.modules, "resource", resource)
    monkeypatch.setattr(connections, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(connections, "CONNECTIONS", 1000)
    assert connections.make_room_for_connections() == fit
    assert [call.args[1][0] for call in resource.setrlimit.call_args_list] == raised
    assert ("ulimit" in capsys.readouterr().out) == (fit < 1000)
