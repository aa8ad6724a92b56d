"""Starts Debian's Firefox and WebKit, which Playwright cannot drive.

Each has the laptop as its proxy. That gives it an origin which is not secure, and keeps all its
traffic on loopback.
"""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
from marionette_driver.marionette import Marionette
from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

# Neither window goes much narrower.
WIDTH, HEIGHT = 500, 850
_FIREFOX_OFF = (
    *("app.update.auto", "app.normandy.enabled", "extensions.update.enabled"),
    *("datareporting.policy.dataSubmissionEnabled", "datareporting.healthreport.uploadEnabled"),
    *("network.captive-portal-service.enabled", "network.connectivity-service.enabled"),
    *("network.proxy.failover_direct", "network.proxy.allow_bypass", "dom.push.connection.enabled"),
    *("toolkit.telemetry.enabled", "dom.security.https_first", "dom.ipc.processPrelaunch.enabled"),
    "fission.autostart",
)


def wait_until(look, wanted=bool, seconds=20):
    """What `look` gives once that is `wanted`."""
    deadline = time.monotonic() + seconds
    while not wanted(seen := look()):
        assert time.monotonic() < deadline, f"Still {seen!r}"
        time.sleep(0.03)
    return seen


def _need(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed: see .ci/run.")


def _minibrowser():
    found = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    return str(found[-1]) if found else _need("MiniBrowser")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def _running(command, folder, **variables):
    """A program whose home is the folder. Whatever it started ends with it."""
    own = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    own |= {"HOME": str(folder), "TMPDIR": str(folder), "LANGUAGE": "en", **variables}
    with (folder / "log").open("ab") as log:
        process = subprocess.Popen(command, env=own, stdout=log, stderr=log, start_new_session=True)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def _on_a_screen(command, folder):
    screen = [_need("xvfb-run"), "--auto-servernum", _need("dbus-run-session"), "--"]
    return _running([*screen, *command], folder, NO_AT_BRIDGE="1")


@contextmanager
def firefox(folder, proxy_port):
    """Keeps its profile in the folder."""
    port = _free_port()
    preferences = dict.fromkeys(_FIREFOX_OFF, "false") | {
        "marionette.port": port,
        "network.proxy.type": 1,
        "network.trr.mode": 5,
        **{f"network.proxy.{kind}": '"127.0.0.1"' for kind in ("http", "ssl")},
        **{f"network.proxy.{kind}_port": proxy_port for kind in ("http", "ssl")},
    }
    lines = [f'user_pref("{name}", {value});\n' for name, value in preferences.items()]
    (folder / "user.js").write_text("".join(lines))
    command = [_need("firefox-esr"), "--headless", "--marionette", "--profile", folder]
    with _running(command, folder) as process:
        wait_until(lambda: _listens(port), seconds=60)
        driver = Marionette("127.0.0.1", port=port)
        driver.start_session()
        driver.set_window_rect(width=WIDTH, height=HEIGHT)
        driver.get, driver.back = driver.navigate, driver.go_back
        driver.run = lambda script, *given: driver.execute_script(script, given, sandbox=None)
        driver.picture = lambda: driver.screenshot(format="binary", full=False)
        try:
            yield driver
        finally:
            # A clean exit writes the cache and the storage out.
            driver._request_in_app_shutdown()
            driver.delete_session(send_request=False)
            process.wait(60)


@contextmanager
def webkit(folder, proxy_port):
    """Under its driver, WebKit is always a private window, with no cache on disk."""
    port = _free_port()
    options = WebKitGTKOptions()
    options.binary_location = _minibrowser()
    options.add_argument("--automation")
    options.proxy = Proxy({"httpProxy": f"127.0.0.1:{proxy_port}"})
    command = [_need("WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"]
    with _on_a_screen(command, folder), ExitStack() as stack:
        wait_until(lambda: _listens(port), seconds=60)
        address = f"http://127.0.0.1:{port}"
        direct = ClientConfig(address, Proxy({"proxyType": ProxyType.DIRECT}), timeout=60)
        driver = stack.enter_context(
            Remote(RemoteConnection(client_config=direct), options=options)
        )
        driver.set_window_size(WIDTH, HEIGHT)
        driver.run, driver.picture = driver.execute_script, driver.get_screenshot_as_png
        yield driver


def undriven_webkit(folder, proxy_port, address):
    """An ordinary window, which keeps its cache and its storage in the folder."""
    proxy = f"--proxy=http://127.0.0.1:{proxy_port}"
    return _on_a_screen([_minibrowser(), proxy, address], folder)
