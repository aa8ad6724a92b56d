"""Starts the image that .ci/image built, then backs it up and restores it as the manual says."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener


def buildah(*arguments):
    return subprocess.check_output(["buildah", *arguments], text=True).strip()


image = json.loads(buildah("inspect", "--type", "image", "kozel"))["Docker"]["config"]
container = buildah("from", "--pull-never", "kozel")
root = Path(buildah("mount", container))
scratch = Path(sys.argv[1])
(scratch / "disk").mkdir()
# As on some platforms, this disk belongs to root. Otherwise the data is in the image's own volume.
ON_ROOTS_DISK = [f"--volume={scratch / 'disk'}:/disk", "--env=KOZEL_DATA=/disk"]
with socket.create_server(("127.0.0.1", 0)) as probe:
    port = probe.getsockname()[1]
ENVIRONMENT = {
    "PORT": port,
    # This container shares the machine's network.
    "GUNICORN_CMD_ARGS": f"--bind 127.0.0.1:{port} --pid /tmp/gunicorn.pid",
    "KOZEL_PUBLIC_URL": "https://kozel.test",
    "KOZEL_TRUSTED_PROXY": "127.0.0.1",
}


def inside(command, options):
    environment = [f"--env={name}={value}" for name, value in ENVIRONMENT.items()]
    return [
        "buildah",
        "run",
        *environment,
        *options,
        container,
        "--",
        *image["Entrypoint"],
        *command,
    ]


def run(*command, options=(), stdin=subprocess.DEVNULL):
    line = inside(command, options)
    return subprocess.run(line, stdin=stdin, capture_output=True, text=True, timeout=120)


def said(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def healthy():
    return run(*image["Healthcheck"]["Test"][1:]).returncode == 0


@contextmanager
def serving(*options):
    with subprocess.Popen(inside(image["Cmd"], options), stdin=subprocess.DEVNULL) as server:
        deadline = time.monotonic() + 120
        while not healthy() and server.poll() is None and time.monotonic() < deadline:
            time.sleep(0.5)
        gunicorn = int((root / "tmp/gunicorn.pid").read_text())
        try:
            assert healthy()
            assert "Uid:\t1000\t1000" in Path(f"/proc/{gunicorn}/status").read_text()
            yield
        finally:
            os.kill(gunicorn, signal.SIGTERM)
    assert server.returncode == 0


def call(path, body=None):
    headers = {"Authorization": f"Bearer {league['keys']['score']}"}
    request = Request(
        f"http://127.0.0.1:{port}/api/v1{path}", body and json.dumps(body).encode(), headers
    )
    with build_opener(ProxyHandler({})).open(request, timeout=30) as reply:
        return json.load(reply)


RESTORE = "sh", "-c", "cat >/tmp/restore && kozel restore /tmp/restore"


assert not [name for name in ("cc", "gcc", "clang") if list(root.glob(f"usr/**/bin/{name}"))]
assert not [
    *root.glob("source"),
    *root.glob("opt/**/pytest"),
    *root.glob("opt/**/referee/**/test*"),
]
assert "cannot write to /disk" in run("kozel", "migrate", options=ON_ROOTS_DISK).stderr
with serving(*ON_ROOTS_DISK, "--user=0"):
    assert (scratch / "disk/kozel.sqlite3").stat().st_uid == 1000

with serving():
    assert "https://kozel.test/host/" in said("kozel", "host-link")
    league = json.loads(said("kozel", "league", "create", "Клуб", "--json"))
    match = call(f"/leagues/{league['id']}/matches", {"players": ["А", "Б"]})["id"]
    assert "1 league and 1 match" in said("kozel", "backup", "/tmp/kozel.backup")
    backup = (root / "tmp/kozel.backup").rename(scratch / "kozel.backup")
    os.chown(backup, 0, 0)
    deal = {"id": "d", "piles": [{"points": 73}, {"rest": True}]}
    assert call(f"/matches/{match}/deals", deal)["totals"] == [0, 2]
    with backup.open("rb") as file:
        assert "The server is running" in run(*RESTORE, stdin=file).stderr

assert not healthy()
with backup.open("rb") as file:
    assert "Restored." in said(*RESTORE, stdin=file)
with serving():
    assert call(f"/matches/{match}")["totals"] == [0, 0]
print("The image works.")
